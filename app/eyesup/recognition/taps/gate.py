"""The cheap first test for a tap: a sudden change in acceleration."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from eyesup.signals.block import ACC, GYRO, Block, Floats

Rows = NDArray[np.intp]

GRAVITY = 9.80665
TO_SI = np.repeat([GRAVITY, np.pi / 180], 3)
THRESHOLD = 1.0  # m/s²; 99% of BackTapBench's taps exceed it even at 50 Hz
STEP_S = 0.01  # change is measured across this long, so that one threshold suits every rate
IMPULSE_S = 0.08  # the paper's: peaks closer than this are one impulse
MAJOR = 0.6  # an impulse is timed at its first peak with this share of its strength
GAP_S = 0.25  # longer than the bunching of phones' timestamps; no difference is taken across it
MIN_RATE_HZ = 30.0  # slower than this, a tap falls between two samples


@dataclass(frozen=True, eq=False)
class Motion:
    """An unbroken run of samples. Phones bunch their timestamps, so rows count as evenly spaced."""

    times: Floats
    values: Floats  # acceleration in m/s² and rotation in rad/s; 0 on an axis that the sensor lacks

    @cached_property
    def rate_hz(self) -> float:
        return float((len(self.times) - 1) / (self.times[-1] - self.times[0]))

    def span(self, seconds: float) -> int:
        """So many seconds in rows, and at least one."""
        return max(1, round(seconds * self.rate_hz))

    @cached_property
    def strength(self) -> Floats:
        """How far the acceleration has just moved at each row, in any direction."""
        lag, acceleration = self.span(STEP_S), self.values[:, :3]
        strength = np.zeros(len(acceleration))
        strength[lag:] = np.linalg.norm(acceleration[lag:] - acceleration[:-lag], axis=1)
        return strength


def motions(block: Block) -> list[Motion]:
    """The block's runs of acceleration that are fast enough to show a tap."""
    values = block.pick(ACC + GYRO) * TO_SI
    felt = np.isfinite(values[:, :3]).any(axis=1)
    times, values = block.times[felt], values[felt]
    for axis in np.flatnonzero(~np.isfinite(values).all(axis=0)):
        known = np.isfinite(values[:, axis])
        values[:, axis] = np.interp(times, times[known], values[known, axis]) if known.any() else 0.0
    breaks = np.flatnonzero(np.diff(times) > GAP_S) + 1
    runs = map(Motion, np.split(times, breaks), np.split(values, breaks))
    return [run for run in runs if len(run.times) > 2 and np.ptp(run.times) and run.rate_hz >= MIN_RATE_HZ]


def impulses(motion: Motion, threshold: float = THRESHOLD) -> tuple[Rows, Floats]:
    """The row of each impulse's first major peak, and the impulse's strength."""
    strength, reach = motion.strength, motion.span(IMPULSE_S)
    rows = np.flatnonzero(strength >= threshold)
    if not len(rows):
        return rows, strength[rows]
    around = sliding_window_view(np.pad(strength, reach), 2 * reach + 1)[rows]
    highest = around.argmax(axis=1) == reach
    rows, around = rows[highest], around[highest]
    major = (around[:, :-1] >= MAJOR * around[:, [reach]]) & (around[:, :-1] >= around[:, 1:])
    return rows - reach + major.argmax(axis=1), strength[rows]
