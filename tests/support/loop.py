"""An event loop for testing the tutor with no window."""

import queue
import time


class ManualLoop:
    """Posted calls run in `wait_until`. Timers run only when `advance` moves their clock."""

    def __init__(self):
        self._posted = queue.SimpleQueue()
        self._timers = []
        self._now = 0.0

    def post(self, call):
        self._posted.put(call)

    def later(self, seconds, call):
        timer = [self._now + seconds, call]
        self._timers.append(timer)
        return lambda: timer.__setitem__(1, lambda: None)

    def advance(self, seconds):
        end = self._now + seconds
        while due := [timer for timer in self._timers if timer[0] <= end]:
            timer = min(due, key=lambda timer: timer[0])
            self._timers = [other for other in self._timers if other is not timer]
            self._now = timer[0]
            timer[1]()
        self._now = end

    def wait_until(self, condition, timeout_s=60):
        deadline = time.monotonic() + timeout_s
        while not condition():
            assert time.monotonic() < deadline, "the condition never held"
            try:
                call = self._posted.get(timeout=0.02)
            except queue.Empty:
                continue
            call()
