"""Turns a capture's frames into samples as they come."""

import asyncio
import math
from contextlib import closing

import numpy as np

from eyesup.devices.camera.capture import Capture, Frame
from eyesup.devices.camera.face import CHANNELS, NO_FACE, Tracker
from eyesup.devices.camera.preview import make_preview
from eyesup.devices.device import Sink, State, Status
from eyesup.signals.block import Block
from eyesup.signals.clock import now

POLL_S = 0.008  # a frame's time is late by about this at most
SHORTEST_FRAME_S = 0.02  # a faster camera's extra frames are skipped
PREVIEW_EVERY_S = 0.06


async def stream(capture: Capture, tracker: Tracker, sink: Sink) -> None:
    """Measure the newest frame, and drop any that came while the last was being measured."""
    measured_s = shown_s = -math.inf
    with closing(capture):
        while not capture.ended:
            await asyncio.sleep(max(POLL_S, measured_s + SHORTEST_FRAME_S - now()))
            capture.poll()
            if not capture.frames or capture.frames[-1][0] - measured_s < SHORTEST_FRAME_S:
                continue
            if measured_s == -math.inf:
                sink.status(Status(State.CONNECTED, capture.title))
            measured_s, frame = capture.frames.pop()
            capture.frames.clear()
            picture = Frame(frame)
            face = tracker.follow(picture, measured_s)
            sink.samples(
                Block(np.array([measured_s]), CHANNELS, np.array([face.values if face else NO_FACE]))
            )
            if sink.wants_preview and measured_s - shown_s >= PREVIEW_EVERY_S:
                shown_s = measured_s
                sink.preview(make_preview(picture, face.region if face else None))
