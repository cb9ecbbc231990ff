"""The commands that hands give: strokes of the thumbs, flicks, and a palm turned up."""

import math
from collections import deque
from enum import Enum, auto

import numpy as np

from eyesup.recognition.air.strokes import GAP_S
from eyesup.signals.hands import SIDES, Hands

FLICK_MM = 70
FLICK_S = 0.7  # out and back; a hand that only leaves or arrives makes no flick
RETURNED = 0.3  # the share of the way out that may be left
FACING_DOWN = -0.5
FACING_UP = 0.6
HOLD_S = 0.7


class Gesture(Enum):
    ACCEPT = auto()
    NEXT = auto()
    DELETE_STROKE = auto()
    DELETE_WORD = auto()
    SPELL = auto()
    UNDO = auto()
    START_OR_STOP = auto()


THUMBS = {5: Gesture.NEXT, 6: Gesture.ACCEPT}
FLICKS = {
    ("right", -1): Gesture.DELETE_STROKE,
    ("right", 1): Gesture.SPELL,
    ("left", -1): Gesture.DELETE_WORD,
    ("left", 1): Gesture.UNDO,
}


class GestureDetector:
    def __init__(self) -> None:
        self._paths: list[deque[tuple[float, float, float]]] = [deque() for _ in SIDES]  # time, id, x
        self._up_since_s: float | None = None

    def feed(self, hands: Hands) -> list[tuple[float, Gesture]]:
        found = []
        columns = np.stack([hands.ids, hands.palm[..., 0], hands.normal[..., 1]], axis=-1).tolist()
        for time_s, sides in zip(hands.times.tolist(), columns, strict=True):
            found += [
                (time_s, flick)
                for side, hand in enumerate(sides)
                if (flick := self._flick(side, time_s, *hand))
            ]
            if self._held_up(time_s, any(normal_y > FACING_UP for _, _, normal_y in sides)):
                found.append((time_s, Gesture.START_OR_STOP))
        return found

    def _held_up(self, time_s: float, is_up: bool) -> bool:
        if not is_up:
            self._up_since_s = None
        elif self._up_since_s is None:
            self._up_since_s = time_s
        elif time_s - self._up_since_s > HOLD_S:
            self._up_since_s = math.inf  # once, however long it is held
            return True
        return False

    def _flick(self, side: int, time_s: float, hand_id: float, x: float, normal_y: float) -> Gesture | None:
        path = self._paths[side]
        if path and (path[-1][1] != hand_id or time_s - path[-1][0] > GAP_S or normal_y > FACING_DOWN):
            path.clear()
        path.append((time_s, hand_id, x))
        while path[0][0] < time_s - FLICK_S:
            path.popleft()
        xs = [x for _, _, x in path]
        for direction, farthest in ((-1, min(xs)), (1, max(xs))):
            out = (farthest - xs[0]) * direction
            if out > FLICK_MM and abs(x - xs[0]) < RETURNED * out:
                path.clear()
                return FLICKS[SIDES[side], direction]
        return None
