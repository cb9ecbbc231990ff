"""Follows a phone's sensor buffers from one reading to the next, and puts their samples on our clock."""

import numpy as np

from eyesup.devices.phone.remote import Buffer
from eyesup.signals.block import ACC, GYRO, Block, Floats
from eyesup.signals.clock import ClockLink

GRAVITY = 9.80665
GYROSCOPE_HOLD_S = 0.1  # an older value is no signal


class Cursor:
    """One sensor's buffers, and the last time that was read from them."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        self.time_s: float | None = None

    def query(self) -> str:
        clock, *axes = self.names
        if self.time_s is None:
            return "&".join(f"{name}=full" for name in self.names)
        after = f"{self.time_s!r}".replace("+", "%2B")
        return "&".join([f"{clock}={after}", *(f"{name}={after}%7C{clock}" for name in axes)])

    def was_cleared(self, buffers: dict[str, Buffer]) -> bool:
        """Android says so by sending everything unasked."""
        return self.time_s is not None and buffers[self.names[0]].update_mode == "full"

    def take(self, buffers: dict[str, Buffer]) -> Floats:
        """The new whole samples, as rows of time, x, y and z."""
        columns = [buffers[name].numbers() for name in self.names]
        shortest = min(map(len, columns))
        rows: Floats = np.column_stack([column[:shortest] for column in columns])
        rows = rows[np.isfinite(rows).all(axis=1) & (rows[:, 0] >= 0)]  # a negative cursor breaks the phone
        latest = np.maximum.accumulate(np.append(-1 if self.time_s is None else self.time_s, rows[:, 0]))
        rows = rows[rows[:, 0] > latest[:-1]]
        if len(rows):
            self.time_s = float(rows[-1, 0])
        return rows


class Stream:
    """Makes blocks of one unbroken measurement."""

    def __init__(self, opens_s: float) -> None:
        """Samples from before this time on our clock are left out."""
        self._opens_s, self._last_s = opens_s, -np.inf
        self._clock = ClockLink()
        self._turning = np.full((1, 4), -np.inf)

    def block(self, moving: Floats, turning: Floats, arrived_s: float) -> Block:
        """Timed by the accelerometer, each sample with the gyroscope's latest value."""
        times = moving[:, 0] + self._clock.offset(moving[-1, 0], arrived_s)
        if times[0] <= self._last_s:  # the estimate of the delay has just fallen
            times = np.linspace(self._last_s, max(times[-1], self._last_s + 1e-3), len(times) + 1)[1:]
        self._last_s = float(times[-1])
        known = np.concatenate([self._turning, turning])
        latest = np.maximum(np.searchsorted(known[:, 0], moving[:, 0], side="right") - 1, 0)
        self._turning = known[latest[-1] :]
        fresh = moving[:, :1] - known[latest, :1] < GYROSCOPE_HOLD_S
        rotation = np.where(fresh, np.degrees(known[latest, 1:]), np.nan)
        block = Block(times, ACC + GYRO, np.column_stack([moving[:, 1:] / GRAVITY, rotation]))
        return block.between(self._opens_s, np.inf)
