"""Hand frames, as a view of a block's channels: millimetres, x to the right, y up, z toward the user."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from eyesup.signals.block import Block, Floats

SIDES = ("left", "right")
DIGITS = ("thumb", "index", "middle", "ring", "pinky")
JOINTS = ("base", "knuckle", "middle", "last", "tip")
BASE, KNUCKLE, MIDDLE, LAST, TIP = range(len(JOINTS))
FINGERS = ((5, 4, 3, 2, 1), (6, 7, 8, 9, 10))  # the finger's number, by side and digit

_VECTORS = ("palm", "normal", "direction", *(f"{digit}_{joint}" for digit in DIGITS for joint in JOINTS))
_HAND = ("id", *(f"{vector}_{axis}" for vector in _VECTORS for axis in "xyz"))
HANDS = tuple(f"{side}_{name}" for side in SIDES for name in _HAND)


@dataclass(frozen=True, slots=True, eq=False)
class Hands:
    """Every array is indexed by frame and side first. A hand that is not seen is NaN."""

    times: Floats
    values: Floats

    @staticmethod
    def of(block: Block) -> "Hands":
        return Hands(block.times, block.pick(HANDS).reshape(len(block), len(SIDES), len(_HAND)))

    @staticmethod
    def unseen(times: Sequence[float] | Floats) -> "Hands":
        """Frames without hands, to be filled in."""
        return Hands(np.array(times, dtype=float), np.full((len(times), len(SIDES), len(_HAND)), np.nan))

    def block(self) -> Block:
        return Block(self.times, HANDS, self.values.reshape(len(self.times), len(HANDS)))

    @property
    def ids(self) -> Floats:
        """A hand that is lost and found again has a new id."""
        return self.values[..., 0]

    @property
    def palm(self) -> Floats:
        return self.values[..., 1:4]

    @property
    def normal(self) -> Floats:
        """The unit vector out of the palm."""
        return self.values[..., 4:7]

    @property
    def direction(self) -> Floats:
        """The unit vector from the palm toward the fingers."""
        return self.values[..., 7:10]

    @property
    def joints(self) -> Floats:
        """Positions by digit and joint. Old services give no `BASE`."""
        return self.values[..., 10:].reshape(*self.values.shape[:2], len(DIGITS), len(JOINTS), 3)
