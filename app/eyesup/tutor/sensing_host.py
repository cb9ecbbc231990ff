"""The sensing process: one event loop that owns every device and recogniser."""

import asyncio
import threading
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

from eyesup.devices.device import Device, State, Status
from eyesup.errors import UserError
from eyesup.recognition.recogniser import Recogniser
from eyesup.signals.clock import now
from eyesup.signals.messages import Tick
from eyesup.tutor.processes import child_begins
from eyesup.tutor.sensors import make_device

if TYPE_CHECKING:
    from eyesup.signals.block import Block

TICK_S = 0.05
HANDOVER_S = 0.3  # a device stays open this long unwatched, so that one screen can pass it to the next


@dataclass
class OpenDevice:
    """A running device's sink, which feeds the recognisers that watch it."""

    host: "SensingHost"
    recognisers: dict[int, Recogniser] = field(default_factory=dict)
    previewers: set[int] = field(default_factory=set)
    latest: Status = field(default=Status(State.CONNECTING))
    device: Device | None = None
    task: asyncio.Task[None] | None = None

    @property
    def wants_preview(self) -> bool:
        return bool(self.previewers)

    def samples(self, block: "Block") -> None:
        self.each(self.recognisers, lambda recogniser: recogniser.feed(block))

    def status(self, status: Status) -> None:
        if status != self.latest:
            self.latest = status
            for number in self.recognisers:
                self.host.report("status", number, status)

    def preview(self, picture: object) -> None:
        for number in self.previewers:
            self.host.report("preview", number, picture)

    def hear(self, numbers: Iterable[int], message: object) -> None:
        self.each(numbers, lambda recogniser: recogniser.hear(message))

    def each(self, numbers: Iterable[int], step: Callable[[Recogniser], Iterable[object]]) -> None:
        for number in list(numbers):
            try:
                for event in step(self.recognisers[number]):
                    self.host.report("event", number, event)
            except Exception as error:  # one broken recogniser must not stop the others
                del self.recognisers[number]
                self.host.fail([number], error)

    async def run(self, spec: str) -> None:
        try:
            self.device = make_device(spec)
            await self.device.run(self)
            if self.latest.state is not State.STOPPED:
                self.status(Status(State.STOPPED))
        except Exception as error:
            self.latest = self.host.fail(self.recognisers, error)


class SensingHost:
    """The window's orders name the methods `watch`, `unwatch`, `tell` and `broadcast`."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._loop = asyncio.get_running_loop()
        self._devices: dict[str, OpenDevice] = {}
        self._news: list[tuple[str, int, object]] = []
        self._ticking = False

    def watch(self, number: int, spec: str, make_recogniser: Callable[[], Recogniser], preview: bool) -> None:
        try:
            recogniser = make_recogniser()
        except Exception as error:
            self.fail([number], error)
            return
        opened = self._devices.setdefault(spec, OpenDevice(self))
        if not opened.task or opened.task.done():
            opened.status(Status(State.CONNECTING))
            opened.task = self._loop.create_task(opened.run(spec))
        opened.recognisers[number] = recogniser
        if preview:
            opened.previewers.add(number)
        self.report("status", number, opened.latest)
        if not self._ticking:
            self._tick()

    def unwatch(self, number: int) -> None:
        for opened in self._devices.values():
            opened.recognisers.pop(number, None)
            opened.previewers.discard(number)
        self._loop.call_later(HANDOVER_S, self._release)

    def tell(self, number: int, message: object) -> None:
        for opened in self._devices.values():
            opened.hear({number} & opened.recognisers.keys(), message)

    def broadcast(self, message: object) -> None:
        for opened in self._devices.values():
            if opened.device:
                opened.device.hear(message)
            opened.hear(opened.recognisers, message)

    def report(self, kind: str, number: int, value: object) -> None:
        if not self._news:
            self._loop.call_soon(self._flush)
        self._news.append((kind, number, value))

    def fail(self, numbers: Iterable[int], error: Exception) -> Status:
        expected = isinstance(error, UserError)
        status = Status(
            State.STOPPED, str(error) if expected else "The sensor stopped on an unexpected error."
        )
        for number in numbers:
            self.report("status", number, status)
            if not expected:  # as a plain error, since a library's own may not pickle
                bug = RuntimeError(f"{type(error).__name__} in the sensing process: {error}")
                bug.add_note("".join(traceback.format_tb(error.__traceback__)))
                self.report("bug", number, bug)
        return status

    def _flush(self) -> None:
        news, self._news = self._news, []
        with suppress(OSError):  # the window has gone, and `serve` is about to end
            self._pipe.send(news)

    def _release(self) -> None:
        for spec, opened in list(self._devices.items()):
            if opened.task and not opened.recognisers:
                opened.task.cancel()
                del self._devices[spec]

    def _tick(self) -> None:
        self._ticking = bool(self._devices)
        if self._ticking:
            self._loop.call_later(TICK_S, self._tick)
            for opened in self._devices.values():
                opened.hear(opened.recognisers, Tick(now()))


def serve(pipe: Connection) -> None:
    child_begins()
    asyncio.run(_serve(pipe))  # on return it cancels the devices, and waits for them to let go


async def _serve(pipe: Connection) -> None:
    host, loop, done = SensingHost(pipe), asyncio.get_running_loop(), asyncio.Event()

    def listen() -> None:
        try:
            with suppress(EOFError, OSError):  # the window was killed
                for name, *arguments in iter(pipe.recv, None):
                    loop.call_soon_threadsafe(getattr(host, name), *arguments)
        finally:
            loop.call_soon_threadsafe(done.set)

    threading.Thread(target=listen, daemon=True).start()
    await done.wait()
