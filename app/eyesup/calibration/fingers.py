"""Fits each finger's threshold, and which fingers are taken for which, from cued presses."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import msgspec
import numpy as np

from eyesup.keyboard.fingers import Finger
from eyesup.recognition.air.fingering import default_confusion
from eyesup.recognition.air.strokes import DEFAULT_FALLS_MM, FingerStroke, StrokeDetector
from eyesup.signals.block import Floats
from eyesup.signals.hands import Hands

if TYPE_CHECKING:
    from eyesup.records.store import Store

PURPOSE = "fingers"
PRESSES = 4  # asked of each finger
ENOUGH_PRESSES = 2
FAINT_FALLS_MM = (7.0,) * len(Finger)  # the lowest thresholds: well above the sensor's jitter
MOST_FALL_MM = 30.0
SHARE_OF_USUAL = 0.45  # a stroke counts from this share of the finger's usual fall
PRIOR_PRESSES = 8  # the default confusions weigh as much as this many presses, since four say little


class Cue(NamedTuple):
    finger: int
    start_s: float  # it lasts until the next cue


class FingerFit(msgspec.Struct, frozen=True):
    falls_mm: tuple[float, ...] = DEFAULT_FALLS_MM
    seen_as: tuple[tuple[float, ...], ...] = ()  # for each finger meant, the strokes seen of each finger
    unseen: tuple[int, ...] = ()  # fingers that pressed too little to be fitted, and keep the default

    @property
    def passed(self) -> bool:
        return len(self.unseen) <= len(Finger) // 2

    @property
    def confusion(self) -> Floats:
        counts = PRIOR_PRESSES * default_confusion() + np.array(self.seen_as or 0)
        return np.asarray(counts / counts.sum(axis=1, keepdims=True))


def fit_fingers(hands: Hands, cues: Sequence[Cue]) -> FingerFit:
    falls_mm, unseen = list(DEFAULT_FALLS_MM), set(Finger)
    for finger, strokes in _by_cue(hands, cues, FAINT_FALLS_MM):
        deepest = sorted(stroke.fall_mm for stroke in strokes if stroke.finger == finger)[-PRESSES:]
        if len(deepest) >= ENOUGH_PRESSES:
            unseen.discard(Finger(finger))
            falls_mm[finger - 1] = float(
                np.clip(SHARE_OF_USUAL * np.median(deepest), FAINT_FALLS_MM[0], MOST_FALL_MM)
            )
    seen_as = np.zeros((len(Finger), len(Finger)))
    for finger, strokes in _by_cue(hands, cues, falls_mm):
        np.add.at(seen_as[finger - 1], np.array([stroke.finger - 1 for stroke in strokes], int), 1)
    return FingerFit(tuple(falls_mm), tuple(map(tuple, seen_as.tolist())), tuple(sorted(map(int, unseen))))


def _by_cue(
    hands: Hands, cues: Sequence[Cue], falls_mm: Sequence[float]
) -> Iterator[tuple[int, list[FingerStroke]]]:
    strokes = StrokeDetector(falls_mm).feed(hands)
    previous = None
    for cue, end_s in zip(cues, [*(cue.start_s for cue in cues[1:]), math.inf], strict=False):
        cued = [stroke for stroke in strokes if cue.start_s < stroke.time_s <= end_s]
        while cued and cued[0].finger == previous:  # people go on pressing until they notice the new cue
            del cued[0]
        previous = cue.finger
        yield cue.finger, cued


def stored_fit(store: "Store", learner_id: str) -> FingerFit:
    """The learner's latest usable fit, or the defaults."""
    usable = [made for made in store.calibrations.all(learner_id, PURPOSE) if made.passed]
    return (
        msgspec.json.decode(store.calibrations.model(usable[0].number), type=FingerFit)
        if usable
        else FingerFit()
    )
