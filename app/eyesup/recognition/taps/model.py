"""A tap detector's settings and weights: as shipped, or fitted to one learner."""

import io
from dataclasses import replace

import msgspec
import numpy as np

from eyesup.recognition.layers import Array, Weights
from eyesup.recognition.taps import network
from eyesup.recognition.taps.gestures import EXPECTED, Tap
from eyesup.recognition.taps.labels import CORNER_REGIONS, DIRECTIONS, FINGER_PARTS
from eyesup.recognition.taps.vector import Inputs
from eyesup.signals.block import Floats

VERSION = 1  # of the inputs and the shipped weights; a model of another version is fitted again


class TapModel(msgspec.Struct, frozen=True):
    gain: float = 1.0  # brings this learner's taps to the strength that the gate and the network expect
    event: bytes = b""  # packed arrays that take the place of shipped ones
    properties: bytes = b""  # a whole network, packed, for the heads in `classes`
    classes: dict[str, list[int]] = {}  # for each head that passed its check, the answers that it learnt
    version: int = VERSION


def pack(weights: Weights) -> bytes:
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **weights)
    return file.getvalue()


def _unpack(packed: bytes) -> Weights:
    return dict(np.load(io.BytesIO(packed), allow_pickle=False)) if packed else {}


def likeliest(probabilities: Array, classes: list[int]) -> Array:
    """The best of these classes for each row."""
    return np.asarray(classes)[probabilities[:, classes].argmax(axis=1)]


class Judge:
    """Says how likely each impulse is to be a tap, and what else is known of it."""

    def __init__(self, model: TapModel) -> None:
        self._event = network.shipped() | _unpack(model.event)
        self._properties, self._classes = _unpack(model.properties), model.classes

    def taps(self, inputs: Inputs, times_s: Floats, strengths: Floats) -> list[Tap]:
        confidences = network.predict(self._event, inputs, "event")[0][:, 1]
        taps = [Tap(*each) for each in np.column_stack([times_s, strengths, confidences]).tolist()]
        if self._classes and len(rows := np.flatnonzero(confidences >= EXPECTED)):
            *answers, locations = network.predict(
                self._properties, inputs.rows(rows), *self._classes, "location"
            )
            best = np.transpose(
                [likeliest(*pair) for pair in zip(answers, self._classes.values(), strict=True)]
            )
            for row, chosen, location in zip(rows, best.tolist(), locations.tolist(), strict=True):
                taps[row] = _described(taps[row], dict(zip(self._classes, chosen, strict=True)), location)
        return taps


def _described(tap: Tap, best: dict[str, int], location: list[float]) -> Tap:
    if "finger" in best:
        tap = replace(tap, finger=FINGER_PARTS[best["finger"]])
    if "direction" in best:
        tap = replace(tap, direction=DIRECTIONS[best["direction"]], place=DIRECTIONS[best["direction"]])
    if "region" in best:
        x, y = (min(max(round(share, 2), 0.0), 1.0) for share in location)
        tap = replace(
            tap, region=best["region"], location=(x, y), place=CORNER_REGIONS.get(best["region"], "")
        )
    return tap
