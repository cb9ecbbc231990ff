"""The recogniser of air typing: hand frames in; strokes, gestures and a picture of the hands out."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from eyesup.recognition.air.gestures import Gesture, GestureDetector
from eyesup.recognition.air.strokes import DEFAULT_FALLS_MM, FingerStroke, StrokeDetector
from eyesup.signals.block import Block
from eyesup.signals.hands import KNUCKLE, Hands

PICTURE_S = 1 / 30
# The sensor sees from about 25 to 600 mm in a wide cone, and follows fingers well in the middle of that.
LOWEST_MM = 90
HIGHEST_MM = 400
WIDEST = 1.2  # distance from the axis, in heights

Point = tuple[float, float, float]


@dataclass(frozen=True, slots=True)
class HandShape:
    palm: Point
    digits: tuple[tuple[Point, ...], ...]  # thumb to pinky, each from knuckle to tip

    @property
    def advice(self) -> str:
        """Which way the hand should move to stay in range: "raise", "lower", "centre" or nothing."""
        x, y, z = self.palm
        if not LOWEST_MM < y < HIGHEST_MM:
            return "raise" if y <= LOWEST_MM else "lower"
        return "centre" if math.hypot(x, z) > WIDEST * y else ""


@dataclass(frozen=True, slots=True)
class HandsPicture:
    hands: tuple[HandShape | None, ...] = (None, None)  # left and right


class AirRecogniser:
    def __init__(self, falls_mm: Sequence[float] = DEFAULT_FALLS_MM) -> None:
        self._strokes, self._gestures = StrokeDetector(falls_mm), GestureDetector()
        self._picture: HandsPicture | None = None
        self._pictured_s = -math.inf

    def feed(self, block: Block) -> Iterator[FingerStroke | Gesture | HandsPicture]:
        hands = Hands.of(block)
        timed: list[tuple[float, FingerStroke | Gesture]] = [
            *((stroke.time_s, stroke) for stroke in self._strokes.feed(hands)),
            *self._gestures.feed(hands),
        ]
        yield from (event for _, event in sorted(timed, key=lambda pair: pair[0]))
        if len(block) and abs(block.times[-1] - self._pictured_s) >= PICTURE_S:
            self._pictured_s = block.times[-1]
            if (picture := picture_of(hands)) != self._picture:
                self._picture = picture
                yield picture

    def hear(self, message: object) -> tuple[()]:
        return ()


def picture_of(hands: Hands) -> HandsPicture:
    """The hands of the last frame."""
    return HandsPicture(
        tuple(
            None
            if np.isnan(joints).any()
            else HandShape(tuple(palm), tuple(tuple(map(tuple, digit)) for digit in joints.tolist()))
            for palm, joints in zip(hands.palm[-1].tolist(), hands.joints[-1, :, :, KNUCKLE:], strict=True)
        )
    )
