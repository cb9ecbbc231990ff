"""Qt's event loop, as the tutor sees it."""

import queue
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimerEvent, Signal

from eyesup.tutor.notice import Cancel


class QtLoop(QObject):
    _posted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._calls: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._timers: dict[int, Callable[[], object]] = {}
        self._stopped = False
        self._posted.connect(self._run_one, Qt.ConnectionType.QueuedConnection)

    def post(self, call: Callable[[], object]) -> None:
        if not self._stopped:
            self._calls.put(call)
            self._posted.emit()

    def later(self, seconds: float, call: Callable[[], object]) -> Cancel:
        def once() -> None:
            cancel()
            call()

        def cancel() -> None:
            if self._timers.get(number) is once:  # Qt gives a finished timer's number to the next
                del self._timers[number]
                self.killTimer(number)

        number = self.startTimer(max(round(seconds * 1000), 0), Qt.TimerType.PreciseTimer)
        self._timers[number] = once
        return cancel

    def stop(self) -> None:
        """Drop all that is still to run. A timer left behind would crash if another thread collected us."""
        self._stopped = True
        while self._timers:
            self.killTimer(self._timers.popitem()[0])

    def timerEvent(self, event: QTimerEvent) -> None:
        if not self._stopped:
            self._timers[event.timerId()]()

    def _run_one(self) -> None:
        if not self._stopped:
            self._calls.get()()
