"""Turns sweeps, dwells on clusters and spelt letters into text, with candidates to correct it."""

from collections import deque
from collections.abc import Callable
from enum import Enum
from math import dist

import numpy as np

from eyesup.recognition.decoder import Decoder, Evidence, starting_with
from eyesup.recognition.head.clusters import Point
from eyesup.recognition.head.evidence import Sweep, beginning_in, dwelt
from eyesup.recognition.head.geometry import SPACE_EDGE
from eyesup.tutor.desk import Desk
from eyesup.tutor.writing import OwnWords, Writing, decoder_for

CANDIDATES = 24
MOST_CLUSTERS = 24
LEAD_IN_S = 0.4  # of the dwell that starts a word, kept as the stop on its first letter
LONGEST_STOP_S = 1.2  # the rest of a stop is cut out, so that time to think costs nothing
STOP_KEYS = 0.5
MOST_POINTS = 3000
LONGEST_STEP_S = 0.1


class Capitals(Enum):
    OFF = "Shift"
    FIRST = "Abc"
    ALL = "ABC"


class Trail:
    """The path of a sweep in keys, without its gaps and long stops."""

    def __init__(self, cluster: str, place: Point) -> None:
        self._cluster = cluster
        self.points = deque([(0.0, *place), (LEAD_IN_S, *place)], maxlen=MOST_POINTS)
        self.sweep: Sweep | None = None  # once read, for as long as the pointer stays on the space bar
        self._stop, self._last_s = self.points[0], np.inf

    def extend(self, time_s: float, place: Point) -> None:
        point = (self.points[-1][0] + min(max(time_s - self._last_s, 0), LONGEST_STEP_S), *place)
        self._last_s = time_s
        if place[1] < SPACE_EDGE:
            self.sweep = None
        if dist(place, self._stop[1:]) > STOP_KEYS:
            self._stop = point
        if point[0] - self._stop[0] < LONGEST_STOP_S:
            self.points.append(point)

    def evidence(self) -> Evidence:
        self.sweep = self.sweep or Sweep(np.array(self.points))
        return beginning_in(self._cluster, self.sweep.evidence())


class Composer:
    """At most one word is in progress: as a `trail`, as `clusters` or as `spelt` letters."""

    def __init__(self, desk: Desk, writing: Writing) -> None:
        self.writing = writing
        self.capitals = Capitals.OFF
        self.trail: Trail | None = None
        self.clusters = ""
        self.spelt = ""
        self.candidates: list[str] = []
        self.written: str | None = None  # the candidate that ends the text, which another would replace
        self._desk = desk
        self.settle()

    @property
    def _decoder(self) -> Decoder:
        return decoder_for(self._desk)

    def settle(self) -> None:
        """Drop any word in progress, and offer the likeliest next ones."""
        self.trail, self.clusters, self.spelt, self.written = None, "", "", None
        self._offer(starting_with(""), self.writing.text)

    def edit(self, change: Callable[[Writing], object]) -> None:
        change(self.writing)
        self.settle()

    def shift(self) -> None:
        order = list(Capitals)
        self.capitals = order[(order.index(self.capitals) + 1) % len(order)]
        if self.clusters:
            self._offer(dwelt(self.clusters), self.writing.text)
        elif not self.spelt:
            self.settle()

    def begin_sweep(self, cluster: str, place: Point) -> None:
        self._finish_spelling()
        self.trail = Trail(cluster, place)

    def foresee(self) -> None:
        """Read the sweep while its end is still being held, so that its candidates then appear at once."""
        if self.trail and not self.trail.sweep:
            self._decoder.candidates(self.trail.evidence(), self.writing.text, 1)

    def end_word(self) -> None:
        """What the space bar does: write the best candidate, and keep the others on offer."""
        if self.trail:
            self._offer(self.trail.evidence(), self.writing.text)
        if self.spelt:
            self._finish_spelling()
        elif (self.trail or self.clusters) and self.candidates:
            self.trail, self.clusters, self.written = None, "", self.candidates[0]
            self.writing.add_word(self.written)
            self._release_shift()
        elif not self.clusters:
            self.edit(lambda writing: writing.add("" if writing.text.endswith(" ") else " "))

    def add_cluster(self, cluster: str) -> None:
        self._finish_spelling()
        self.clusters, self.written = (self.clusters + cluster)[:MOST_CLUSTERS], None
        self._offer(dwelt(self.clusters), self.writing.text)

    def add_letter(self, letter: str) -> None:
        """A spelt word enters the text letter by letter, so that a crash loses none of it."""
        letter = letter if self.capitals is Capitals.OFF else letter.upper()
        (self.writing.replace_last_word if self.spelt else self.writing.add_word)(self.spelt + letter)
        self._release_shift()
        self._spell(self.spelt + letter)

    def choose(self, word: str) -> None:
        replaces = self.written or self.spelt
        self._release_shift()
        self.edit(lambda writing: (writing.replace_last_word if replaces else writing.add_word)(word))

    def next_candidate(self) -> None:
        """Put the following candidate in place of the word just written."""
        if self.written:
            self.written = self.candidates[(self.candidates.index(self.written) + 1) % len(self.candidates)]
            self.writing.replace_last_word(self.written)

    def delete(self) -> None:
        """The last cluster or letter of a word in progress, or else the last word."""
        if len(self.clusters) > 1:
            last, self.clusters = self.clusters[-2], self.clusters[:-2]
            self.add_cluster(last)
        elif len(self.spelt) > 1:
            self.writing.replace_last_word(self.spelt[:-1])
            self._spell(self.spelt[:-1])
        elif self.clusters:
            self.settle()
        else:
            self.edit(Writing.delete_word)

    def _spell(self, letters: str) -> None:
        self.spelt, self.written = letters, None
        self._offer(starting_with(letters), self.writing.before_last_word)
        self.candidates = [
            word if letters.islower() else letters + word[len(letters) :] for word in self.candidates
        ]

    def _release_shift(self) -> None:
        self.capitals = Capitals.ALL if self.capitals is Capitals.ALL else Capitals.OFF

    def _finish_spelling(self) -> None:
        if self.spelt:
            if not self._decoder.knows(self.spelt):
                self._desk.write(self._desk.read(OwnWords).adding(self.spelt))
            self.settle()

    def _offer(self, evidence: Evidence, context: str) -> None:
        words = map(self._decoder.written, self._decoder.candidates(evidence, context, CANDIDATES))
        capitals = {Capitals.OFF: 0, Capitals.FIRST: 1, Capitals.ALL: None}[self.capitals]
        self.candidates = [word[:capitals].upper() + word[len(word[:capitals]) :] for word in words]
