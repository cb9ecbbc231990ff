"""The webcam as a device, and a video file in its place. What may not be installed loads on use."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from eyesup.devices.camera import models
from eyesup.devices.device import Device, Finding, Sink, State, Status, keep_connected

if TYPE_CHECKING:
    from eyesup.devices.camera.face import Tracker


class Camera(Device):
    def __init__(self, wanted: str) -> None:
        self._wanted = wanted

    async def run(self, sink: Sink) -> None:
        tracker = await asyncio.to_thread(_make_tracker)
        from eyesup.devices.camera.capture import CameraCapture
        from eyesup.devices.camera.live import stream

        await keep_connected(sink, lambda: stream(CameraCapture(self._wanted), tracker, sink))


class Video(Device):
    def __init__(self, path: Path) -> None:
        self._path = path

    async def run(self, sink: Sink) -> None:
        tracker = await asyncio.to_thread(_make_tracker)
        from eyesup.devices.camera.capture import VideoCapture
        from eyesup.devices.camera.live import stream

        await stream(VideoCapture(self._path), tracker, sink)
        sink.status(Status(State.STOPPED, f"{self._path.name} has ended."))


def _make_tracker() -> "Tracker":
    models.require_runtime()
    from eyesup.devices.camera.face import Tracker
    from eyesup.devices.camera.networks import Networks

    return Tracker(Networks())


def diagnose() -> list[Finding]:
    runtime, kept = models.has_runtime(), models.has_models()
    return [
        Finding("Camera extra", runtime, "installed" if runtime else "missing", models.INSTALL_EXTRA),
        Finding("Face models", kept, f"{'in' if kept else 'not in'} {models.folder()}", models.FETCH),
        _cameras(),
    ]


def _cameras() -> Finding:
    try:
        from eyesup.devices.camera.capture import ABSENT, list_cameras
    except ImportError as error:
        return Finding("Webcam", False, f"Qt Multimedia does not load: {error}", "Run `./run` again.")
    titles = [camera.title for camera in list_cameras()]
    return Finding("Webcam", bool(titles), ", ".join(titles) or "none", ABSENT)
