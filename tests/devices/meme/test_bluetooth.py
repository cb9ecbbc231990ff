import asyncio
import itertools

import numpy as np
import pytest

from eyesup.devices.device import State
from eyesup.devices.meme import bluetooth
from eyesup.devices.meme.bluetooth import Glasses, diagnose
from eyesup.errors import UserError
from support.bluez import Radio, on_the_air
from support.es_r import EsR
from support.sinks import run_until


@pytest.fixture
def near():
    return EsR("ESRG2_1", rssi=-40)


@pytest.fixture
def radio(near, tmp_path, monkeypatch):
    monkeypatch.setattr(bluetooth, "NEIGHBOURS_S", 0.2)
    with on_the_air(Radio(EsR("ESRG2_4", -80), near, EsR("A speaker", -20)), tmp_path, monkeypatch) as opened:
        yield opened


def listen(argument, condition):
    return asyncio.run(run_until(Glasses(argument), condition))


def has_failed(sink):
    return any(status.state is State.DISCONNECTED for status in sink.statuses)


@pytest.mark.parametrize(
    ("argument", "channels", "rate_hz"),
    [("", 10, 50), ("100", 10, 100), ("standard", 7, 100), ("Standard, 100", 7, 200)],
)
def test_the_nearest_glasses_stream_in_each_mode_across_a_counter_wrap(
    radio, near, argument, channels, rate_hz
):
    sink = listen(argument, lambda sink: sink.count >= 50)
    block, status = sink.block, sink.statuses[-1]
    assert len(block.channels) == channels
    assert 1 / np.median(np.diff(block.times)) == pytest.approx(rate_hz, rel=0.02)
    assert np.linalg.norm(block.values[:, :3], axis=1) == pytest.approx(1, abs=0.05)
    assert (status.state, status.battery, status.lost_packets) == (State.CONNECTED, 0.8, 0)
    assert "ESRG2_1, firmware 1.2.3" in status.message
    assert not near.running
    assert set(near.heard) <= {0xA0, 0xA1, 0xA3, 0xA4, 0xA9, 0xAA}


def test_a_name_chooses_the_glasses(radio):
    assert "ESRG2_4" in listen("esrg2_4", lambda sink: sink.count).statuses[-1].message


def test_lost_packets_are_counted_and_short_joined_or_doubled_ones_do_no_harm(radio):
    numbers, held = itertools.count(), []

    def shape(packet):
        number = next(numbers)
        if number in (5, 6, 7, 10):
            held.append(packet)
            return [packet[:11]]
        return {11: [held[-1] + packet] if held else [], 13: [packet, packet]}.get(number, [packet])

    radio.shape = shape
    sink = listen("", lambda sink: sink.count >= 25)
    assert sink.statuses[-1].lost_packets == 3
    assert (np.diff(sink.block.times) > 0).all()


def test_it_reconnects_to_the_same_glasses_which_were_left_running(radio, near):
    def go_away_and_come_back(sink):
        if has_failed(sink):
            radio.out_of_reach.clear()
            near.rssi = -99
        elif sink.count:
            radio.vanish(near)
        return has_failed(sink) and sink.statuses[-1].state is State.CONNECTED

    assert "ESRG2_1" in listen("", go_away_and_come_back).statuses[-1].message


@pytest.mark.parametrize(("fault", "words"), [("refuses", "refused"), ("silent", "do not answer")])
def test_glasses_that_refuse_or_stay_silent_are_explained(radio, near, monkeypatch, fault, words):
    monkeypatch.setattr(bluetooth, "REPLY_S", 0.5 if fault == "silent" else 5)
    setattr(near, fault, True)
    assert words in listen("", has_failed).statuses[-1].message


def test_glasses_that_stop_sending_are_given_up(radio, monkeypatch):
    monkeypatch.setattr(bluetooth, "SILENCE_S", 0.3)
    radio.shape = lambda _: []
    assert "stopped sending" in listen("", has_failed).statuses[-1].message


def test_doctor_hears_the_glasses(radio):
    assert [(found.ok, found.detail) for found in diagnose()] == [(True, "ESRG2_1 answers")]


def test_a_computer_with_no_bluetooth_is_told_so(radio, tmp_path, monkeypatch):
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path / 'none'}")
    assert "no Bluetooth" in listen("", has_failed).statuses[-1].message


def test_an_unknown_rate_is_refused():
    with pytest.raises(UserError, match="50, 100"):
        Glasses("60")
