"""Matches the marked taps of a recording with the impulses that the gate finds."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from eyesup.calibration.taps.cues import Cue
from eyesup.recognition.taps.gate import Motion, Rows, impulses, motions
from eyesup.recognition.taps.gestures import ECHO_S, MAX_GAP_S, MIN_GAP_S
from eyesup.recognition.taps.labels import X
from eyesup.signals.block import Block, Floats
from eyesup.signals.recording import RecordedTap

Mask = NDArray[np.bool_]

MATCH_S = 0.1  # how far a mark may lie from its tap
FAINTEST, ABOVE_BACKGROUND = 0.1, 5.0  # a cued tap reaches so many m/s², and so many times the usual change


def nearest(times_s: Floats, among_s: Floats) -> tuple[Rows, Floats]:
    """For each time, the index of the closest in a rising list, and its distance (infinite with none)."""
    padded = np.concatenate([[-np.inf], among_s, [np.inf]])
    after = np.searchsorted(padded, times_s)
    closest = after - (times_s - padded[after - 1] <= padded[after] - times_s)
    return closest - 1, np.abs(padded[closest] - times_s)


def peaks(motion: Motion, marks_s: Floats) -> Rows:
    """The row of each marked tap: its impulse's first major peak, or the mark where there is none."""
    rows, _ = impulses(motion)
    which, distance_s = nearest(marks_s, motion.times[rows])
    return np.where(distance_s <= MATCH_S, np.append(rows, 0)[which], np.searchsorted(motion.times, marks_s))


def earliest_of_each_kind(labels: Floats, how_many: Callable[[int], int]) -> Mask:
    """A split by time, since neighbouring taps are alike. `how_many` is given each kind's count."""
    kinds = np.unique(np.nan_to_num(labels[:, :X], nan=-1), axis=0, return_inverse=True)[1].ravel()
    earlier = np.zeros(len(labels), bool)
    for kind in np.unique(kinds):
        rows = np.flatnonzero(kinds == kind)
        earlier[rows[: how_many(len(rows))]] = True
    return earlier


def cued_taps(block: Block, cues: Iterable[tuple[float, Cue]]) -> tuple[RecordedTap, ...]:
    """Two marks for each cue to double-tap, given when it began. A missing tap is marked too, as a miss."""
    marks: list[RecordedTap] = []
    for start_s, (place, seconds) in cues:
        if place:
            found = _double_tap(block.between(start_s, start_s + seconds))
            marks += [
                RecordedTap(time_s, place)
                for time_s in found or (start_s + seconds / 3, start_s + seconds / 2)
            ]
    return tuple(marks)


def _double_tap(block: Block) -> tuple[float, float] | None:
    """The two impulses, a double tap apart, whose weaker one is strongest."""
    for motion in motions(block):
        rows, strengths = impulses(
            motion, max(FAINTEST, ABOVE_BACKGROUND * float(np.median(motion.strength)))
        )
        times = motion.times[rows]
        gaps_s = times - times[:, None]
        scores = np.minimum.outer(strengths, strengths) * ((gaps_s >= MIN_GAP_S) & (gaps_s <= 2 * MAX_GAP_S))
        scores *= np.minimum(gaps_s / ECHO_S, 1) ** 2  # a close second may be the first one's echo
        if scores.any():
            first, second = np.unravel_index(scores.argmax(), scores.shape)
            return float(times[first]), float(times[second])
    return None
