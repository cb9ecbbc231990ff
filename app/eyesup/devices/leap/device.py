"""The Leap as a device: its bindings when they are installed and answer, else the service's WebSocket."""

import asyncio
import math
from collections.abc import AsyncGenerator
from contextlib import aclosing

from eyesup.devices.device import Device, Finding, Sink, State, Status, keep_connected
from eyesup.devices.leap import bindings, websocket
from eyesup.devices.leap.frames import Frame, to_hands
from eyesup.errors import UserError
from eyesup.signals.clock import now

SILENCE_S = 3.0  # a working sensor sends frames even when it sees no hands
CLOCK_JUMP_S = 10.0  # a longer step between frames, or a step back, is a new clock
RESUME_S = 0.001
REMEDY = (
    "For air typing with a Leap, install Ultraleap's tracking software and either its Python bindings "
    "(ultraleap/leapc-python-bindings on GitHub, not PyPI's `leap`) or its WebSocket bridge. "
    "With software version 2 to 4, switch on its web apps setting."
)

Frames = AsyncGenerator[Frame]


class Leap(Device):
    def __init__(self, port: str = "") -> None:
        """A port chooses the WebSocket on that port of this computer."""
        if port and not (port.isdecimal() and len(port) < 6 and 0 < int(port) < 2**16):
            raise UserError(f"leap:{port}: expected a port number, as in leap:{websocket.PORT}")
        self._port = int(port) if port else None
        self._latest_s = 0.0

    async def run(self, sink: Sink) -> None:
        await keep_connected(sink, lambda: self._stream(sink))

    async def open(self) -> tuple[str, Frames, Frame]:
        """The first route that gives a frame: its name, its later frames and that first one."""
        faults = []
        if self._port is None:
            try:
                frames = bindings.frames(await asyncio.to_thread(bindings.load))
                return "Ultraleap's bindings", frames, await _next(frames)
            except UserError as error:
                faults.append(str(error))
        try:
            frames = websocket.frames(self._port or websocket.PORT)
            return "the service's WebSocket", frames, await _next(frames)
        except UserError as error:
            raise UserError(" ".join([str(error), *faults])) from error

    async def _stream(self, sink: Sink) -> None:
        route, frames, frame = await self.open()
        # One offset for the whole connection: strokes are read from speeds, which a moving offset would bend.
        offset_s, latest_s = 0.0, math.inf
        async with aclosing(frames):
            sink.status(Status(State.CONNECTED, f"Leap Motion, through {route}"))
            while True:
                block = to_hands([frame]).block()
                time_s = block.times[0]
                if not 0 <= time_s - latest_s < CLOCK_JUMP_S:
                    offset_s = max(now(), self._latest_s + RESUME_S) - time_s
                if time_s != latest_s:
                    latest_s, self._latest_s = time_s, time_s + offset_s
                    sink.samples(block.shifted(offset_s))
                frame = await _next(frames)


async def _next(frames: Frames) -> Frame:
    try:
        async with asyncio.timeout(SILENCE_S):
            return await anext(frames)
    except StopAsyncIteration:
        raise UserError("The Leap service closed the connection.") from None
    except TimeoutError:
        raise UserError("The Leap service sends no frames. Is the sensor plugged in?") from None


def diagnose() -> list[Finding]:
    async def probe() -> str:
        route, frames, _ = await Leap().open()
        await frames.aclose()
        return route

    try:
        return [Finding("Leap Motion", True, f"Frames arrive through {asyncio.run(probe())}.")]
    except UserError as error:
        return [Finding("Leap Motion", False, str(error), REMEDY)]
