import asyncio

import numpy as np
import pytest

from support.faces import needs_models
from support.sinks import run_until

pytest.importorskip("ai_edge_litert")
from PySide6.QtCore import QObject, Qt
from PySide6.QtMultimedia import QCamera

from eyesup.devices.camera import capture
from eyesup.devices.camera.device import Camera
from eyesup.devices.device import State
from eyesup.devices.replay import replay
from eyesup.errors import UserError
from support.webcam import FakeDevice

pytestmark = [needs_models, pytest.mark.usefixtures("qapp")]


@pytest.fixture
def cameras(monkeypatch):
    """Stands in for the system's cameras, none of which gives a frame."""

    class FakeCamera(QObject):
        Error, devices, fault, running = QCamera.Error, [FakeDevice("Side"), FakeDevice()], "", None

        def __init__(self, device, parent):
            super().__init__(parent)
            self.start = lambda: setattr(FakeCamera, "running", device.description())
            self.stop = lambda: setattr(FakeCamera, "running", None)
            self.error = lambda: self.Error.CameraError if self.fault else self.Error.NoError
            self.errorString, self.setCameraDevice = lambda: self.fault, lambda device: None

    monkeypatch.setattr(capture, "QCamera", FakeCamera)
    monkeypatch.setattr(capture.QMediaCaptureSession, "setCamera", lambda session, camera: None)
    monkeypatch.setattr(capture.QMediaDevices, "videoInputs", lambda: FakeCamera.devices)
    return FakeCamera


def fault_of(wanted=""):
    def failed(sink):
        return sink.statuses and sink.statuses[-1].state is State.DISCONNECTED

    return asyncio.run(run_until(Camera(wanted), failed)).statuses[-1].message


def test_a_video_plays_in_place_of_the_camera(data):
    sink = asyncio.run(run_until(replay(str(data / "clips/head-turn.mp4")), lambda sink: False))
    assert sink.block["yaw"].min() < -30 < 20 < sink.block["yaw"].max()
    assert (np.diff(sink.block.times) > 0).all()
    assert [status.state for status in sink.statuses] == [State.CONNECTED, State.STOPPED]
    assert (sink.previews[0].width, sink.previews[0].height) == (240, 135)


@pytest.mark.parametrize(("wanted", "title"), [("", "Front"), ("Side", "Side"), ("/fake/Side", "Side")])
def test_the_chosen_camera_runs_until_it_is_no_longer_needed(cameras, wanted, title):
    asyncio.run(run_until(Camera(wanted), lambda sink: cameras.running == title))
    assert cameras.running is None


@pytest.mark.parametrize(
    ("fault", "message"), [("Camera is in use", capture.BUSY), ("Permission denied", capture.DENIED)]
)
def test_a_camera_that_fails_is_explained_and_released(cameras, fault, message):
    cameras.fault = fault
    assert fault_of().startswith(message)
    assert cameras.running is None


def test_a_camera_that_the_system_denies_is_not_opened(cameras, qapp, monkeypatch):
    monkeypatch.setattr(type(qapp), "checkPermission", lambda *_: Qt.PermissionStatus.Denied)
    assert fault_of() == capture.DENIED


def test_a_camera_that_is_missing_or_pulled_out_is_explained(cameras, monkeypatch):
    assert fault_of("Rear") == capture.UNPLUGGED
    monkeypatch.setattr(capture, "FIRST_FRAME_S", -1)
    opened = capture.CameraCapture("")
    cameras.devices = []
    with pytest.raises(UserError, match=capture.UNPLUGGED):
        opened.poll()
    assert fault_of() == capture.ABSENT
