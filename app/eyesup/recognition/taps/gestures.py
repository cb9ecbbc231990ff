"""Counts taps into gestures, and vetoes those made while keys go up or down."""

import math
from bisect import bisect_left, insort
from collections import deque
from dataclasses import dataclass
from itertools import pairwise

MIN_GAP_S = 0.13  # a second impulse sooner than this is the finger lifting
MAX_GAP_S = 0.55  # quick knocks come 300 to 530 ms apart
FIRM = 1.8  # m/s²; taps make no gesture unless one of them has this strength
VETO_BEFORE_S = 0.4
COMMAND_COUNTS = (2, 3)  # too many bumps look like a single tap
ECHO_S = 0.26  # up to here an impulse may still be the lifting finger; any later is seldom anything but a tap
# These bars on the event head's confidence were chosen on spliced taps, typing and carried phones.
LIKELY = 0.25  # for a tap in general
EXPECTED = 0.02  # for one that comes when a further tap would
NO_ECHO = 0.6  # for one that could be the lifting finger, if the gesture has two taps without it
CONVINCING, SURE = 0.5, 0.9  # for a gesture's mean: after calm, and after a stir
# A stir is an impulse this soon before a gesture, with this share of its strength: the device is on the move.
STIR_S, STIR_SHARE = 1.2, 0.5
MOST_STIRS = 64  # more impulses than fit into that time and a triple tap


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
        self._impulses: deque[Tap] = deque(maxlen=MOST_STIRS)  # since the last gesture
        self._keys_s: list[float] = []

    def key(self, time_s: float) -> None:
        insort(self._keys_s, time_s)

    def forget_keys_before(self, time_s: float) -> None:
        """Keep only the keys that could veto the open gesture, or one that starts at this time."""
        start_s = self._taps[0].time_s if self._taps else time_s
        del self._keys_s[: bisect_left(self._keys_s, start_s - VETO_BEFORE_S)]

    def tap(self, tap: Tap) -> list[Tap | Gesture]:
        """Take any impulse. Returns the gesture that it comes too late to join, and itself if it counts."""
        events: list[Tap | Gesture] = [*self.advance(tap.time_s)]
        self._impulses.append(tap)
        gap_s = tap.time_s - self._taps[-1].time_s if self._taps else math.inf
        if gap_s >= MIN_GAP_S and tap.confidence >= (EXPECTED if ECHO_S <= gap_s <= MAX_GAP_S else LIKELY):
            self._taps.append(tap)
            events.append(tap)
        return events

    def advance(self, time_s: float) -> list[Gesture]:
        """Take note that there was no further tap up to this time."""
        return (
            self.close(cut_short=False) if self._taps and time_s > self._taps[-1].time_s + MAX_GAP_S else []
        )

    def close(self, cut_short: bool = True) -> list[Gesture]:
        taps, self._taps = tuple(self._taps), []
        if not taps or max(tap.strength for tap in taps) < FIRM:
            return []
        clear = [b for a, b in pairwise(taps) if b.confidence >= NO_ECHO or b.time_s - a.time_s >= ECHO_S]
        taps = (taps[0], *clear) if clear else taps
        if sum(tap.confidence for tap in taps) < len(taps) * (SURE if self._stirred(taps) else CONVINCING):
            return []
        self._impulses.clear()
        first = bisect_left(self._keys_s, taps[0].time_s - VETO_BEFORE_S)
        vetoed = first < bisect_left(self._keys_s, taps[-1].time_s + MAX_GAP_S)
        return [Gesture(taps, vetoed, cut_short)]

    def _stirred(self, taps: tuple[Tap, ...]) -> bool:
        least = STIR_SHARE * min(tap.strength for tap in taps)
        return any(
            MIN_GAP_S < taps[0].time_s - each.time_s < STIR_S and each.strength >= least
            for each in self._impulses
        )
