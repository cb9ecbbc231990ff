"""Plays a file as if its device were connected."""

import asyncio
from pathlib import Path

from eyesup.devices.camera.device import Video
from eyesup.devices.device import Device, Sink, State, Status
from eyesup.devices.recordings import is_video, read_recording
from eyesup.signals.clock import now

STEP_S = 0.02


def replay(name: str) -> Device:
    path = Path(name)
    return Video(path) if is_video(path) else Replay(path)


class Replay(Device):
    """Gives a recording's samples once, at their own pace. Its keys are left to the person typing."""

    def __init__(self, path: Path) -> None:
        self._path = path

    async def run(self, sink: Sink) -> None:
        sink.status(Status(State.CONNECTING))
        recording = await asyncio.to_thread(read_recording, self._path)
        sink.status(Status(State.CONNECTED, f"Replaying {self._path.name}"))
        sent_s = now()
        block = recording.block.shifted(sent_s)
        while sent_s <= block.times[-1]:
            await asyncio.sleep(STEP_S)
            due = block.between(sent_s, sent_s := now())
            if len(due):
                sink.samples(due)
        sink.status(Status(State.STOPPED, f"{self._path.name} has ended."))
