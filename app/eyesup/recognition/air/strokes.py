"""Finds finger strokes from how each fingertip moves against its palm."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from eyesup.signals.block import Floats
from eyesup.signals.hands import DIGITS, FINGERS, TIP, Hands

# All of these were chosen on the development clips that docs/accuracy/air.md describes.
SMOOTHING_S = 0.02
STARTS_MM_S = 50  # a tip that sinks faster than this is falling
ENDS_SHARE = 0.35  # and has landed once its speed is this share of its peak
FALL_MM = 18.0
PEAK_PER_S = 9.7  # the least peak speed, in least falls a second: 175 mm/s for 18 mm
LONGEST_FALL_S = 0.4
DEAD_S = 0.1  # one finger cannot strike twice in this time
GAP_S = 0.15  # after a longer gap between frames, the hand starts afresh
SETTLE_S = 0.18
FACING_DOWN = -0.25  # the highest y of the palm's normal
STEADY_S = 0.6
MOST_TURN_DEG = 30
MOST_PALM_MM_S = 160
BEND_MM = (12, 3, 3, 3, 3)  # by digit: the least travel along the palm's normal, which a tilt does not give
IN_STEP = 0.9  # two fingers whose speeds have this cosine move as one
ROUGHLY_IN_STEP = 0.8
WHOLE_HAND = 0.45  # the other fingers' mean share of the movement, when the hand closes or drops
RIVAL = 0.9  # a digit that moved along is as likely as the cube of its share, which counts up to this

DEFAULT_FALLS_MM = (FALL_MM,) * 10
THUMB = 0


@dataclass(frozen=True, slots=True)
class FingerStroke:
    time_s: float
    finger: int
    fall_mm: float
    probabilities: tuple[float, ...]  # that each of the ten fingers made it


class _Sample(NamedTuple):
    time_s: float
    heights: Floats  # of the tips above the palm, smoothed
    speeds: Floats  # downward
    tips: Floats  # from the palm
    palm: Floats
    normal: Floats


@dataclass(slots=True)
class _Finger:
    """Raised, falling (it has `began_s`), or landed and not yet still."""

    raised: bool = False
    began_s: float | None = None
    peak_mm_s: float = 0.0
    struck_s: float = -math.inf

    def landed(self, before_s: float, speed: float) -> float | None:
        """Follow the tip's speed. If a fall ends here, return when it began."""
        if self.began_s is None:
            if speed < STARTS_MM_S:
                self.raised = True
            elif self.raised:
                self.raised, self.began_s, self.peak_mm_s = False, before_s, speed
        elif speed < ENDS_SHARE * self.peak_mm_s:
            began_s, self.began_s = self.began_s, None
            return began_s
        else:
            self.peak_mm_s = max(self.peak_mm_s, speed)
        return None


class _Hand:
    """One hand, from when it was found until it is lost."""

    def __init__(self, hand_id: float, side: int, first: _Sample, falls_mm: Sequence[float]) -> None:
        self.id = hand_id
        self.recent = deque([first])
        self._found_s = first.time_s
        self._numbers = FINGERS[side]
        self._falls_mm = [falls_mm[number - 1] for number in self._numbers]
        self._fingers = [_Finger(raised=True) for _ in DIGITS]

    def follow(self, raw: _Sample) -> Iterator[FingerStroke]:
        last = self.recent[-1]
        step_s = raw.time_s - last.time_s
        share = 1 - math.exp(-step_s / SMOOTHING_S)
        fall = share * (last.heights - raw.heights)
        speeds = last.speeds + share * (fall / step_s - last.speeds)
        self.recent.append(raw._replace(heights=last.heights - fall, speeds=speeds))
        while self.recent[0].time_s < raw.time_s - STEADY_S:
            self.recent.popleft()
        for digit, (finger, speed) in enumerate(zip(self._fingers, speeds.tolist(), strict=True)):
            began_s = finger.landed(last.time_s, speed)
            if began_s is None or finger.peak_mm_s < PEAK_PER_S * self._falls_mm[digit]:
                continue
            if raw.time_s - finger.struck_s > DEAD_S and (stroke := self._judge(digit, began_s)):
                finger.struck_s = raw.time_s
                yield stroke

    def _judge(self, digit: int, began_s: float) -> FingerStroke | None:
        fall = [sample for sample in self.recent if sample.time_s >= began_s]
        top, bottom = fall[0], fall[-1]
        fall_mm = float(top.heights[digit] - bottom.heights[digit])
        bend_mm = bottom.tips[digit] @ bottom.normal - top.tips[digit] @ top.normal
        if fall_mm < self._falls_mm[digit] or bend_mm < BEND_MM[digit] * self._falls_mm[digit] / FALL_MM:
            return None
        if bottom.time_s - began_s > LONGEST_FALL_S or not self._is_steady(fall):
            return None
        speeds = np.array([sample.speeds for sample in fall])
        moving = np.abs(speeds) if digit == THUMB else np.maximum(speeds, 0)
        shares = _shares(moving, digit, IN_STEP)
        dragged = digit != THUMB and np.delete(shares, [THUMB, digit]).max() > 1
        if dragged or np.delete(_shares(moving, digit, ROUGHLY_IN_STEP), [THUMB, digit]).mean() > WHOLE_HAND:
            return None
        weights = np.zeros(len(DEFAULT_FALLS_MM))
        weights[np.array(self._numbers) - 1] = np.minimum(shares, RIVAL) ** 3
        weights[self._numbers[digit] - 1] = 1
        return FingerStroke(
            bottom.time_s, self._numbers[digit], fall_mm, tuple((weights / weights.sum()).tolist())
        )

    def _is_steady(self, fall: Sequence[_Sample]) -> bool:
        top, bottom = fall[0], fall[-1]
        least_cosine = min(sample.normal @ bottom.normal for sample in self.recent)
        return bool(
            bottom.time_s - self._found_s > SETTLE_S
            and max(sample.normal[1] for sample in fall) < FACING_DOWN
            and least_cosine > math.cos(math.radians(MOST_TURN_DEG))
            and math.dist(top.palm, bottom.palm) < MOST_PALM_MM_S * (bottom.time_s - top.time_s)
        )


def _shares(speeds: Floats, digit: int, cosine: float) -> Floats:
    """How far each digit moved as one with this one, as a share of its movement. In a roll, none does."""
    products, lengths = speeds.T @ speeds[:, digit], np.linalg.norm(speeds, axis=0)
    return np.where(products > cosine * lengths * lengths[digit], products / products[digit], 0)


class StrokeDetector:
    def __init__(self, falls_mm: Sequence[float] = DEFAULT_FALLS_MM) -> None:
        """`falls_mm` is the least fall that counts, for each finger."""
        self._falls_mm = falls_mm
        self._hands: dict[int, _Hand] = {}

    def feed(self, hands: Hands) -> list[FingerStroke]:
        tips = hands.joints[..., TIP, :] - hands.palm[:, :, None]
        still = np.zeros(len(DIGITS))
        strokes: list[FingerStroke] = []
        for row, side in np.argwhere(np.isfinite(tips).all(axis=(2, 3))).tolist():
            at, time_s = (row, side), float(hands.times[row])
            sample = _Sample(time_s, tips[at][:, 1], still, tips[at], hands.palm[at], hands.normal[at])
            hand = self._hands.get(side)
            if hand and hand.id == hands.ids[at] and 0 < time_s - hand.recent[-1].time_s < GAP_S:
                strokes += hand.follow(sample)
            else:
                self._hands[side] = _Hand(hands.ids[at], side, sample, self._falls_mm)
        return strokes
