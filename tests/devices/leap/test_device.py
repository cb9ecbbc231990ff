import asyncio
import gzip
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from eyesup.devices.device import State
from eyesup.devices.leap import bindings, device, websocket
from eyesup.devices.leap.device import Leap, diagnose
from eyesup.devices.recordings import read_recording
from eyesup.errors import UserError
from eyesup.simulation.hands import simulate_hands
from support.leap import RESTART, LeapService, closed_port, fake_bindings
from support.sinks import run_until

HANDS = simulate_hands([4, 7])
FRAMES = len(HANDS.times)


@pytest.fixture(autouse=True)
def no_real_service(monkeypatch):
    monkeypatch.setitem(sys.modules, "leap", None)
    with closed_port() as port:
        monkeypatch.setattr(websocket, "PORT", port)
        yield


def seen(sink):
    return sum(not np.isnan(block.values).all() for block in sink.blocks)


def stream(leap, frames):
    sink = asyncio.run(run_until(leap, lambda sink: seen(sink) >= frames))
    return sink, sink.block.rows(~np.isnan(sink.block.values).all(axis=1))


def test_the_websocket_gives_a_real_recording_as_the_file_does(data):
    path = data / "leap/non-typing/confidence2.jsonl.gz"
    expected = read_recording(path).block
    with LeapService(silent=True) as service:
        service.send(*gzip.decompress(path.read_bytes()).splitlines())
        _, block = stream(Leap(str(service.port)), len(expected))
    np.testing.assert_array_equal(block.values, expected.values)
    np.testing.assert_allclose(block.times - block.times[0], expected.times, atol=1e-5)
    assert service.paths == ["/v6.json"]
    assert service.requests == ['{"background":true}', '{"focused":true}', '{"optimizeHMD":false}']


def test_malformed_messages_and_a_restart_lose_no_frame():
    with LeapService() as service:
        service.send("{", '{"hands":[]}', '{"timestamp":1,"hands":[{}]}', "", "[]", HANDS, RESTART, HANDS)
        sink, block = stream(Leap(str(service.port)), 2 * FRAMES)
    assert len(block) == 2 * FRAMES
    assert (np.diff(sink.block.times) > 0).all()
    assert [status.state for status in sink.statuses][-2:] == [State.DISCONNECTED, State.CONNECTED]
    assert service.requests[:3] == service.requests[3:6]


def test_a_bridge_that_insists_on_its_subprotocol_is_offered_it():
    with LeapService(subprotocols=["v6.json"]) as service:
        service.send(HANDS)
        assert len(stream(Leap(str(service.port)), FRAMES)[1]) == FRAMES


def test_the_bindings_give_the_same_frames_after_a_failed_connect(monkeypatch):
    monkeypatch.setitem(sys.modules, "leap", leap := fake_bindings(HANDS, failures=1))
    sink, block = stream(Leap(), FRAMES)
    np.testing.assert_array_equal(block.values[:FRAMES], HANDS.block().values)
    assert "does not answer" in sink.statuses[1].message
    assert not leap.connections[0].is_open
    assert leap.connections[1].mode is leap.TrackingMode.Desktop


def test_bindings_that_stall_are_connected_afresh(monkeypatch):
    monkeypatch.setitem(sys.modules, "leap", leap := fake_bindings(HANDS))
    monkeypatch.setattr(device, "SILENCE_S", 0.5)
    stream(Leap(), FRAMES + 1)
    assert len(leap.connections) > 1
    assert not leap.connections[0].is_open


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("raise Exception('no SDK')", "LEAPSDK_INSTALL_LOCATION"),
        ("import leapc_cffi._leapc_cffi", "leapc-cffi"),
        ("integrators = []", "unrelated library"),
    ],
)
def test_broken_bindings_are_explained(tmp_path, monkeypatch, source, advice):
    (tmp_path / "leap.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "leap")
    with pytest.raises(UserError, match=advice):
        bindings.load()


def test_the_doctor_says_what_to_install():
    [finding] = diagnose()
    assert not finding.ok
    assert "not installed" in finding.detail
    assert "leapc-python-bindings" in finding.remedy


def test_the_doctor_falls_back_to_the_websocket(monkeypatch):
    monkeypatch.setitem(sys.modules, "leap", SimpleNamespace())
    with LeapService() as service:
        monkeypatch.setattr(websocket, "PORT", service.port)
        assert diagnose()[0].detail == "Frames arrive through the service's WebSocket."


def test_a_service_without_a_sensor_is_told_from_no_service(monkeypatch):
    monkeypatch.setattr(device, "SILENCE_S", 0.3)
    with LeapService(silent=True) as service:
        monkeypatch.setattr(websocket, "PORT", service.port)
        assert "plugged in" in diagnose()[0].detail


@pytest.mark.parametrize("port", ["host:6437", "0", "70000", "-1"])
def test_only_a_port_can_be_chosen(port):
    with pytest.raises(UserError, match="port number"):
        Leap(port)
