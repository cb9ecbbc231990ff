"""Plays an attempt back: what had been typed after each event, and where the glances were."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from eyesup.practice.log import Attempt, apply
from eyesup.practice.looks import gaps_ms, looks, verdicts


class Frame(NamedTuple):
    typed: list[str]
    looked: list[bool]  # for each typed character
    looking: bool  # whether the latest key was typed during a look


class Replay:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        gaps = gaps_ms(attempt)
        self._verdicts = verdicts(attempt, gaps)
        self.times_ms = list(accumulate(gap or 0 for gap in gaps))  # pauses take no time
        self.duration_ms = self.times_ms[-1] if self.times_ms else 0
        # A look is made on the way to its first key, so it starts at the event before.
        self.looks_ms = [
            (self.times_ms[max(run[0] - 1, 0)], self.times_ms[run[-1]])
            for run in looks(attempt, self._verdicts)
        ]
        self._rewind()

    def at(self, time_ms: float) -> Frame:
        wanted = bisect_right(self.times_ms, time_ms)
        if wanted < self._played:
            self._rewind()
        for index in range(self._played, wanted):
            event, before = self.attempt.events[index], len(self._typed)
            erased = apply(event, self._typed)
            start = before - erased if event.at is None else event.at
            entered = len(self._typed) - before + erased
            self._looked[start : start + erased] = [bool(self._verdicts[index])] * entered
        self._played = wanted
        return Frame(self._typed[:], self._looked[:], bool(wanted and self._verdicts[wanted - 1]))

    def _rewind(self) -> None:
        self._played = 0
        self._typed: list[str] = []
        self._looked: list[bool] = []
