import socket

import pytest

from support.calibrating import wait_until
from support.logger import F1, FULL, header, rows


@pytest.fixture
def panel(window):
    return window.show_screen("devices").sensor


def test_nothing_is_open_until_a_device_is_turned_on_and_after_it_is_turned_off(window, panel):
    assert not window.desk.sensing.statuses
    panel.chooser.select("simulated")
    panel.chooser.on_button.click()
    wait_until(lambda: panel.monitor.traces and panel.monitor.traces.curves)
    assert len(panel.monitor.traces.curves) == 10
    assert panel.calibrate.isEnabled()
    panel.chooser.off_button.click()
    assert not window.desk.sensing.statuses
    assert not panel.monitor.isVisible()


def test_no_traces_are_shown_while_another_device_connects(panel):
    monitor = panel.monitor
    panel.chooser.select("simulated")
    panel.chooser.turn_on()
    wait_until(lambda: monitor.traces and monitor.traces.isVisible())
    with socket.create_server(("127.0.0.1", 0)) as server:
        monitor.follow(f"tcp:127.0.0.1:{server.getsockname()[1]}")
        assert not monitor.traces.isVisible()
        monitor.follow("simulated")
        wait_until(monitor.traces.isVisible)


def test_the_logger_s_state_battery_and_losses_are_shown(panel):
    monitor = panel.monitor
    with socket.create_server(("127.0.0.1", 0)) as server:
        panel.chooser.select("tcp")
        panel.chooser.address.setText(f"127.0.0.1:{server.getsockname()[1]}")
        panel.chooser.turn_on()
        wait_until(lambda: "Start a measurement" in monitor.message.text())
        with server.accept()[0] as link:
            link.sendall((header(FULL + ",BattLv") + rows([1, 2, 6], F1 + ",4")).encode())
            wait_until(lambda: monitor.figures.text())
            assert monitor.figures.text() == "Battery 80%  ·  Lost packets: 3"
        wait_until(lambda: monitor.state.text() == "Reconnecting")
        assert not panel.calibrate.isEnabled()
        panel.chooser.off_button.click()


@pytest.mark.parametrize("spec", ["meme", "meme:standard", "meme:100,ESRG2_3", "meme:standard,100,AA:BB:CC"])
def test_the_glasses_options_are_their_spec(panel, spec):
    panel.chooser.set_spec(spec)
    assert panel.chooser.glasses.spec == spec
    assert not panel.chooser.on_button.isVisible()


def test_a_camera_that_the_instructor_forbids_is_not_turned_on(window):
    window.desk.sensing.allow_camera(False)
    screen = window.show_screen("devices")
    screen.offer_camera()
    assert "instructor" in screen.sensor.chooser.trouble.text.text()
    assert window.desk.sensor is None


def test_a_failed_download_offers_a_folder_of_models(window, monkeypatch, tmp_path):
    pytest.importorskip("ai_edge_litert")
    monkeypatch.delenv("EYESUP_MODELS", raising=False)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    screen = window.show_screen("devices")
    screen.offer_camera()
    wait_until(screen.sensor.chooser.trouble.isVisible)
    assert "could not be downloaded" in screen.sensor.chooser.trouble.text.text()
    assert window.desk.sensor is None
