"""Counts taps into gestures, and vetoes those made while keys go up or down."""

import math
from bisect import bisect_left, insort
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

MIN_GAP_S = 0.13  # a second impulse sooner than this is the finger lifting
MAX_GAP_S = 0.55  # quick knocks come 300 to 530 ms apart
FIRM = 1.8  # m/s²; taps make no gesture unless one of them has this strength
VETO_BEFORE_S = 0.4
COMMAND_COUNTS = (2, 3)  # too many bumps look like a single tap
ECHO_S = 0.26  # up to here an impulse may still be the lifting finger; any later is seldom anything but a tap
# The confidence that a tap needs: in general, where a second one is expected, and to make a double a triple
# when it could be an echo. A gesture needs the last as its mean.
LIKELY, EXPECTED, SURE, CONVINCING = 0.25, 0.02, 0.9, 0.55


@dataclass(frozen=True, slots=True)
class Tap:
    time_s: float
    strength: float  # m/s²
    confidence: float  # the event head's
    # Each is known only once the learner's own taps have passed a check for it.
    direction: str | None = None
    finger: str | None = None
    region: int | None = None
    location: tuple[float, float] | None = None
    place: str = ""  # the name of its corner, or else its direction


@dataclass(frozen=True, slots=True)
class Gesture:
    taps: tuple[Tap, ...]
    vetoed: bool  # a key was pressed or released about then
    cut_short: bool = False  # the signal ended before another tap could be ruled out

    @property
    def time_s(self) -> float:
        return self.taps[0].time_s

    @property
    def count(self) -> int:
        return len(self.taps)

    @property
    def place(self) -> str:
        """Where all its taps landed, or nothing if they differ."""
        return self.taps[0].place if len({tap.place for tap in self.taps}) == 1 else ""

    @property
    def is_command(self) -> bool:
        return self.count in COMMAND_COUNTS and not self.vetoed and not self.cut_short


class Counter:
    def __init__(self) -> None:
        self._taps: list[Tap] = []
        self._keys_s: list[float] = []

    def key(self, time_s: float) -> None:
        insort(self._keys_s, time_s)

    def forget_keys_before(self, time_s: float) -> None:
        """Keep only the keys that could veto the open gesture, or one that starts at this time."""
        start_s = self._taps[0].time_s if self._taps else time_s
        del self._keys_s[: bisect_left(self._keys_s, start_s - VETO_BEFORE_S)]

    def tap(self, tap: Tap) -> list[Tap | Gesture]:
        """The gesture that this tap comes too late to join, if any, and the tap if it counts."""
        gap_s = tap.time_s - self._taps[-1].time_s if self._taps else math.inf
        if gap_s < MIN_GAP_S or tap.confidence < (EXPECTED if ECHO_S <= gap_s <= MAX_GAP_S else LIKELY):
            return []
        ended = self.advance(tap.time_s)
        self._taps.append(tap)
        return [*ended, tap]

    def advance(self, time_s: float) -> list[Gesture]:
        """Take note that there was no further tap up to this time."""
        return (
            self.close(cut_short=False) if self._taps and time_s > self._taps[-1].time_s + MAX_GAP_S else []
        )

    def close(self, cut_short: bool = True) -> list[Gesture]:
        taps, self._taps = tuple(self._taps), []
        if not taps or max(tap.strength for tap in taps) < FIRM:
            return []
        clear = [b for a, b in pairwise(taps) if b.confidence >= SURE or b.time_s - a.time_s >= ECHO_S]
        taps = (taps[0], *clear) if clear else taps
        if fmean(tap.confidence for tap in taps) < CONVINCING:
            return []
        first = bisect_left(self._keys_s, taps[0].time_s - VETO_BEFORE_S)
        vetoed = first < bisect_left(self._keys_s, taps[-1].time_s + MAX_GAP_S)
        return [Gesture(taps, vetoed, cut_short)]
