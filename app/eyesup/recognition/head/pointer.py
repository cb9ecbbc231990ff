"""From a head pose to a smooth pointer within the user's own range, and the head shake that recentres it."""

from collections import deque
from math import exp

import msgspec

from eyesup.recognition.head.clusters import Point

SPEED_MEMORY_S = 0.15
BRISK = 0.6  # half-boards a second, at which the pointer lags half as much as at rest
SHAKE_TURNS = 5
SHAKE_WITHIN_S = 2.5
SHAKE_SWING = 0.35  # of the way from the middle to an edge


class Reach(msgspec.Struct, frozen=True):
    """Degrees from the centre that the user turns with comfort. A mirrored device gives other signs."""

    left: float = -15.0
    right: float = 15.0
    up: float = 10.0
    down: float = -10.0

    def place(self, right_deg: float, up_deg: float) -> Point:
        """Where these angles from the centre point: -1 to 1 across the board and down it."""
        x = right_deg / (self.right if right_deg * self.right > 0 else -self.left)
        y = up_deg / (self.down if up_deg * self.down > 0 else -self.up)
        return x, y


class Smoother:
    """Steady at rest and quick in motion, after Casiez, Roussel and Vogel's "1 € Filter"."""

    def __init__(self) -> None:
        self._last: tuple[float, complex] | None = None
        self._velocity = 0j

    def smooth(self, time_s: float, place: Point, lag_s: float) -> Point:
        now = complex(*place)
        if self._last and lag_s and (step_s := time_s - self._last[0]) > 0:
            gap = now - self._last[1]
            self._velocity += (gap / max(lag_s, step_s) - self._velocity) * (
                1 - exp(-step_s / SPEED_MEMORY_S)
            )
            now -= gap * exp(-step_s / lag_s * (1 + abs(self._velocity) / BRISK))
        self._last = time_s, now
        return now.real, now.imag


class Shake:
    """Notices quick turns from side to side. It needs no centre, so it works after any drift."""

    def __init__(self) -> None:
        self._turns: deque[float] = deque(maxlen=SHAKE_TURNS)
        self._furthest, self._direction = 0.0, 1

    def completes(self, time_s: float, x: float) -> bool:
        travel = (x - self._furthest) * self._direction
        if travel < -SHAKE_SWING:
            self._direction *= -1
            self._turns.append(time_s)
        if not -SHAKE_SWING <= travel <= 0:
            self._furthest = x
        if len(self._turns) == SHAKE_TURNS and time_s - self._turns[0] < SHAKE_WITHIN_S:
            self._turns.clear()
            return True
        return False
