"""Plays an attempt back: how the text stood after each event, and where the glances were."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from eyesup.practice.alignment import Alignment
from eyesup.practice.characters import characters
from eyesup.practice.log import Attempt, apply
from eyesup.practice.looks import gaps_ms, looks, verdicts
from eyesup.practice.sheet import NO_MARK, Mark, Sheet


class Frame(NamedTuple):
    pressed: str  # the latest character that was typed, or "" after an erasure
    looking: bool


class Replay:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.sheet = Sheet(list(characters(attempt.target)))
        gaps = gaps_ms(attempt)
        self._verdicts = verdicts(attempt, gaps)
        self.times_ms = list(accumulate(gap or 0 for gap in gaps))  # pauses take no time
        self.duration_ms = self.times_ms[-1] if self.times_ms else 0
        # A look is made on the way to its first key, so it starts at the event before.
        self.looks_ms = [
            (self.times_ms[max(run[0] - 1, 0)], self.times_ms[run[-1]])
            for run in looks(attempt, self._verdicts)
        ]
        self._alignment = Alignment(self.sheet.target)
        self._played = self._reached = 0
        self._typed: list[str] = []
        self._notes: list[Mark] = []  # for each typed character

    def seek(self, time_ms: float) -> Frame:
        """Bring `sheet` to how it stood at this time."""
        wanted = bisect_right(self.times_ms, time_ms)
        if wanted != self._played:
            self._play_to(wanted)
            self._mark()
        return Frame(
            pressed=self.attempt.events[wanted - 1].text[-1:] if wanted else "",
            looking=any(start < time_ms <= end for start, end in self.looks_ms),
        )

    def _play_to(self, wanted: int) -> None:
        if wanted < self._played:
            self._played = self._reached = 0
            self._typed, self._notes = [], []
        for index in range(self._played, wanted):
            event, length = self.attempt.events[index], len(self._typed)
            erased = apply(event, self._typed)
            start = length - erased if event.at is None else event.at
            entered = len(self._typed) - length + erased
            self._notes[start : start + erased] = [self._note(index, start + n) for n in range(entered)]
            self._reached = max(self._reached, len(self._typed))
        self._played = wanted

    def _note(self, event: int, place: int) -> Mark:
        looked = Mark.LOOKED if self._verdicts[event] else NO_MARK
        return looked | Mark.MENDED if place < self._reached else looked

    def _mark(self) -> None:
        alignment = self._alignment
        shared = Prefix.similarity(alignment.typed, self._typed)
        alignment.pop(len(alignment.typed) - shared)
        for character in self._typed[shared:]:
            alignment.push(character)
        self.sheet.touched.update(self.sheet.marks)
        self.sheet.place, self.sheet.marks = alignment.place, {}
        for index, at, right in alignment.pairs(0):
            if not right:
                self.sheet.mark(index, Mark.WRONG)
            if at is not None and self._notes[at]:
                self.sheet.mark(index, self._notes[at])
