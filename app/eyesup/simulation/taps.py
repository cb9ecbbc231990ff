"""Splices real taps into other recordings, and plays a recording as another sensor would have felt it."""

from collections.abc import Iterable

import numpy as np

from eyesup.recognition.taps.gate import TO_SI, Motion
from eyesup.signals.block import ACC, GYRO, Block, Floats


def as_block(motion: Motion) -> Block:
    return Block(motion.times, ACC + GYRO, motion.values / TO_SI)


def _sampled(motion: Motion, times: Floats, outside: float | None = None) -> Floats:
    return np.column_stack(
        [np.interp(times, motion.times, axis, outside, outside) for axis in motion.values.T]
    )


def resampled(motion: Motion, rate_hz: float, phase: float = 0.0) -> Motion:
    """With no filter, as a sensor at that rate that does not average would give."""
    times = np.arange(motion.times[0] + phase / rate_hz, motion.times[-1], 1 / rate_hz)
    return Motion(times, _sampled(motion, times))


def averaged_in_pairs(motion: Motion) -> Motion:
    """At half the rate, as a sensor that averages would give."""
    end = len(motion.times) // 2 * 2
    return Motion(motion.times[:end].reshape(-1, 2).mean(1), motion.values[:end].reshape(-1, 2, 6).mean(1))


def turned(motion: Motion, matrix: Floats) -> Motion:
    """With both sensors' axes turned, stretched or dropped by a 3 by 3 matrix."""
    return Motion(motion.times, motion.values @ np.kron(np.eye(2), matrix))


def cut(motion: Motion, row: int, before_s: float, after_s: float, fade_s: float) -> Motion:
    """The tap at this row alone: timed from its peak, starting from nothing and fading to nothing."""
    rows = slice(max(0, row - motion.span(before_s)), row + motion.span(after_s) + 1)
    times, values = motion.times[rows] - motion.times[row], motion.values[rows]
    return Motion(times, (values - values[0]) * np.minimum((times[-1] - times) / fade_s, 1)[:, None])


def made_up(random: np.random.Generator) -> Motion:
    """A simulated tap on a stiffer thing than a phone in the hand: a short push, and the ringing after it."""
    times = np.arange(0, 0.15, 0.001)
    peak, push_s, ring_hz, decay_s = random.uniform((5, 0.008, 15, 0.008), (12, 0.03, 90, 0.035))
    push = np.sin(np.pi * np.arange(0, push_s, 0.001) / push_s)
    shape = np.convolve(push, np.cos(2 * np.pi * ring_hz * times) * np.exp(-times / decay_s))[: len(times)]
    axes = np.append(random.normal(0, 0.2, 2), [1, 0, 0, 0])
    return Motion(times - push_s / 2, np.outer(shape / np.abs(shape).max(), peak * axes))


def spliced(background: Motion, taps: Iterable[tuple[float, Motion]]) -> Motion:
    """The background with each tap added at its time."""
    values = background.values.copy()
    for time_s, tap in taps:
        rows = slice(*np.searchsorted(background.times, tap.times[[0, -1]] + time_s))
        values[rows] += _sampled(tap, background.times[rows] - time_s, outside=0.0)
    return Motion(background.times, values)
