"""A recording: the samples of any sensor, with the keys, cues and taps that went with them."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eyesup.signals.block import Block

LONGEST_S = 24 * 3600


class RecordedKey(NamedTuple):
    time_s: float
    text: str  # what it committed, or "\b" for Backspace
    looked: bool | None = None
    cue: str = ""  # what the screen was asking for


class RecordedTap(NamedTuple):
    time_s: float
    label: str


@dataclass(frozen=True, slots=True, eq=False)
class Recording:
    block: Block
    keys: tuple[RecordedKey, ...] = ()
    # One for each sample: whether the person was known to face the screen. Left out, it is all false.
    reference: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(0, dtype=bool))
    taps: tuple[RecordedTap, ...] = ()

    def __post_init__(self) -> None:
        if not len(self.reference):
            object.__setattr__(self, "reference", np.zeros(len(self.block), dtype=bool))

    @property
    def duration_s(self) -> float:
        return float(self.block.times[-1] - self.block.times[0]) if len(self.block) else 0.0

    @property
    def rate_hz(self) -> float | None:
        """The usual rate of samples, which gaps do not lower. None with fewer than two."""
        steps = np.diff(self.block.times)
        if not (steps > 0).any():
            return None
        return 1 / float(steps[steps < 1.75 * np.median(steps[steps > 0])].mean())

    def shifted(self, by_s: float) -> "Recording":
        keys = tuple(key._replace(time_s=key.time_s + by_s) for key in self.keys)
        taps = tuple(tap._replace(time_s=tap.time_s + by_s) for tap in self.taps)
        return Recording(self.block.shifted(by_s), keys, self.reference, taps)

    def from_zero(self) -> "Recording":
        """The same, timed from its first sample."""
        return self.shifted(-float(self.block.times[0])) if len(self.block) else self
