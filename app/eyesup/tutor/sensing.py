"""The window's side of the sensing process: who watches which device, and their events."""

import itertools
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from eyesup.devices.device import State, Status
from eyesup.recognition.recogniser import Recogniser
from eyesup.tutor.notice import Loop, Notice
from eyesup.tutor.processes import spawn
from eyesup.tutor.sensors import kind_of
from eyesup.tutor.writer import rethrow

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

RESTART_S = 2.0
GOODBYE_S = 2.0  # long enough to tell the glasses to stop
CAMERA_OFF = Status(State.STOPPED, "Your instructor has turned the camera off.")

Order = tuple[Any, ...]  # the name of a method of SensingHost, and its arguments


@dataclass(eq=False)
class Watch:
    """One recogniser on one device. The device is open for as long as anything watches it."""

    sensing: "Sensing"
    number: int
    spec: str
    make_recogniser: Callable[[], Recogniser]
    on_event: Callable[[Any], object]
    on_status: Callable[[Status], object] | None
    on_preview: Callable[[Any], object] | None

    def tell(self, message: object) -> None:
        """Let the recogniser hear it."""
        self.sensing.order("tell", self.number, message)

    def close(self) -> None:
        self.sensing.unwatch(self)


class Sensing:
    """Starts the process when first needed, and again if it dies. No call here waits for it."""

    def __init__(self, loop: Loop) -> None:
        self.statuses: dict[str, Status] = {}  # of each watched device, by spec
        self.changed: Notice[[]] = Notice()
        self.camera_allowed = True
        self._loop = loop
        self._watches: dict[int, Watch] = {}
        self._numbers = itertools.count()
        self._orders: queue.SimpleQueue[Order | None] | None = None
        self._link: threading.Thread | None = None

    def watch(
        self,
        spec: str,
        make_recogniser: Callable[[], Recogniser],
        on_event: Callable[[Any], object],
        on_status: Callable[[Status], object] | None = None,
        on_preview: Callable[[Any], object] | None = None,
    ) -> Watch:
        """`make_recogniser` is called in the other process, so it must pickle: a class, or a partial."""
        watch = Watch(self, next(self._numbers), spec, make_recogniser, on_event, on_status, on_preview)
        self._watches[watch.number] = watch
        self.statuses.setdefault(spec, Status(State.CONNECTING))
        self._open(watch)
        self.changed.emit()
        return watch

    def unwatch(self, watch: Watch) -> None:
        if self._watches.pop(watch.number, None):
            self.order("unwatch", watch.number)
            if not self._watching(watch.spec):
                del self.statuses[watch.spec]
                self.changed.emit()

    def broadcast(self, message: object) -> None:
        """Let every open device and every recogniser hear it."""
        if self._watches:
            self.order("broadcast", message)

    def order(self, *order: Any) -> None:
        if self._orders:
            self._orders.put(order)

    def allow_camera(self, allowed: bool) -> None:
        if allowed != self.camera_allowed:
            self.camera_allowed = allowed
            for watch in list(self._watches.values()):
                if kind_of(watch.spec) == "camera":
                    self.order("unwatch", watch.number)
                    self._open(watch)

    def close(self) -> None:
        self._watches.clear()
        if self._orders and self._link:
            self._orders.put(None)
            self._orders = None
            self._link.join(2 * GOODBYE_S)

    def _watching(self, spec: str) -> list[Watch]:
        return [watch for watch in self._watches.values() if watch.spec == spec]

    def _open(self, watch: Watch) -> None:
        if kind_of(watch.spec) == "camera" and not self.camera_allowed:
            self._loop.post(partial(self._take, [("status", watch.number, CAMERA_OFF)]))
            return
        if not self._orders:
            self._orders = queue.SimpleQueue()
            self._link = threading.Thread(target=self._send, args=(self._orders,), daemon=True)
            self._link.start()
        self.order("watch", watch.number, watch.spec, watch.make_recogniser, watch.on_preview is not None)

    def _send(self, orders: "queue.SimpleQueue[Order | None]") -> None:
        process, pipe = spawn(_serve)
        threading.Thread(target=self._receive, args=(pipe, orders), daemon=True).start()
        with suppress(OSError):  # the process has died, which `_receive` reports
            for order in iter(orders.get, None):
                pipe.send(order)
            pipe.send(None)
        process.join(GOODBYE_S)
        process.kill()

    def _receive(self, pipe: "Connection", orders: "queue.SimpleQueue[Order | None]") -> None:
        try:
            while True:
                self._loop.post(partial(self._take, pipe.recv()))
        except (EOFError, OSError):
            orders.put(None)
            self._loop.post(partial(self._lost, orders))

    def _take(self, news: list[tuple[str, int, Any]]) -> None:
        for kind, number, value in news:
            if not (watch := self._watches.get(number)):
                continue
            if kind == "event":
                watch.on_event(value)
            elif kind == "preview" and watch.on_preview:
                watch.on_preview(value)
            elif kind == "bug":
                self._loop.post(partial(rethrow, value))
            elif kind == "status":
                self.statuses[watch.spec] = value
                if watch.on_status:
                    watch.on_status(value)
                self.changed.emit()

    def _lost(self, orders: "queue.SimpleQueue[Order | None]") -> None:
        if orders is self._orders:
            self._orders = None
            lost = list(self._watches)
            status = Status(State.DISCONNECTED, "The sensors stopped, and are being started again.")
            self._take([("status", number, status) for number in lost])
            self._loop.later(RESTART_S, partial(self._reopen, lost))

    def _reopen(self, numbers: list[int]) -> None:
        for number in numbers:
            if watch := self._watches.get(number):
                self._open(watch)


def _serve(pipe: "Connection") -> None:
    from eyesup.tutor.sensing_host import serve  # asyncio and numpy load in that process alone

    serve(pipe)
