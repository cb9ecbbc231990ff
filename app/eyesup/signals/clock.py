"""The one monotonic clock, and the mapping of other clocks onto it."""

import time
from collections import deque

# Shared by all processes on every system, and finer than `time.monotonic` on Windows.
now = time.perf_counter


class ClockLink:
    """Maps a source's own time to `now()`.

    Nothing arrives before it happens, so the smallest recent gap between arrival and source time is the
    best estimate of the offset. Forgetting old gaps follows a source whose clock runs fast or slow.
    """

    def __init__(self, memory_s: float = 10.0) -> None:
        self._memory_s = memory_s
        self._gaps: deque[tuple[float, float]] = deque()  # (arrival, gap), both rising

    def offset(self, source_s: float, arrival_s: float) -> float:
        """Note an arrival, and return what to add to the source's times."""
        gap = arrival_s - source_s
        while self._gaps and self._gaps[-1][1] >= gap:
            self._gaps.pop()
        self._gaps.append((arrival_s, gap))
        while self._gaps[0][0] < arrival_s - self._memory_s:
            self._gaps.popleft()
        return self._gaps[0][1]
