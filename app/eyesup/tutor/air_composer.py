"""Turns finger strokes and gestures into text: the word under way, its candidates, and spelling."""

from collections.abc import Sequence

import numpy as np

from eyesup.keyboard.fingers import Finger
from eyesup.keyboard.layout import Layout
from eyesup.recognition.air.fingering import MOST_STROKES, air_candidates, certain, english_layout
from eyesup.recognition.air.gestures import Gesture
from eyesup.recognition.decoder import starting_with
from eyesup.signals.block import Floats
from eyesup.tutor.desk import Desk
from eyesup.tutor.writing import OwnWords, Writing, decoder_for

PAGE = 6
CANDIDATES = 2 * PAGE
PREDICTIONS = 3
MARKS = (".", ",", "?", "!", "\n", ":", ";")
BY_FREQUENCY = "etaoinsrhldcumfpgwybvkxjqz"


def letters_of(layout: Layout, finger: int) -> list[str]:
    """The letters that this finger types, commonest first."""
    return [c for c in dict.fromkeys(BY_FREQUENCY + layout.letters) if layout.finger(c) == finger]


class Composer:
    """Sees only the text that was written, so a lesson's target cannot sway the candidates."""

    def __init__(self, desk: Desk, writing: Writing, confusion: Floats, marks: Sequence[str] = MARKS) -> None:
        self.writing = writing
        self.strokes: list[Sequence[float]] = []  # each is a probability for every finger
        self.spelt: str | None = None  # the letters so far, while a word is being spelt
        self.candidates: list[str] = []
        self.chosen: int | None = None
        self.confusion = confusion
        self._desk, self._marks = desk, marks
        self.reload()

    @property
    def fingers(self) -> list[Finger]:
        return [Finger(int(np.argmax(stroke)) + 1) for stroke in self.strokes]

    @property
    def pending(self) -> str:
        """The word as it stands, which is not yet in the text."""
        chosen = "" if self.chosen is None else self.candidates[self.chosen].strip()
        return self.spelt + chosen if self.spelt is not None and self.strokes else chosen

    def reload(self) -> None:
        """Take up a change of layout or of the learner's own words."""
        self.layout = english_layout(self._desk.settings.layout)
        self._decoder = decoder_for(self._desk)
        self._words(certain([1]))  # builds the index now, so that the first stroke does not wait for it
        self._refresh()

    def strike(self, probabilities: Sequence[float]) -> None:
        if self.spelt is not None and self.strokes:
            self.accept(self.chosen)
        if len(self.strokes) < MOST_STROKES:
            self.strokes.append(probabilities)
        self._refresh()

    def act(self, gesture: Gesture) -> None:
        match gesture:
            case Gesture.NEXT:
                return self.move(1)
            case Gesture.ACCEPT:
                return self.accept(self.chosen)
            case Gesture.SPELL:
                self.strokes, self.spelt = [], "" if self.spelt is None else None
            case Gesture.DELETE_STROKE if self.strokes:
                self.strokes.pop()
            case Gesture.DELETE_STROKE if self.spelt is not None:
                self.spelt = self.spelt[:-1]
            case Gesture.DELETE_WORD | Gesture.UNDO if self.strokes or self.spelt is not None:
                self.strokes, self.spelt = [], None
            case Gesture.DELETE_STROKE | Gesture.DELETE_WORD:
                self.writing.delete_word()
            case Gesture.UNDO:
                self.writing.undo()
        return self._refresh()

    def move(self, step: int) -> None:
        if self.candidates:
            self.chosen = (min(step, 0) if self.chosen is None else self.chosen + step) % len(self.candidates)

    def accept(self, index: int | None) -> None:
        if index is None or index >= len(self.candidates):
            return
        candidate = self.candidates[index]
        if self.spelt is not None and self.strokes:
            self.spelt += candidate
        elif self.spelt is None and candidate in self._marks:
            self.writing.add(candidate)
        else:
            self.writing.add_word(candidate)
            self.spelt = None
            if not self._decoder.knows(candidate) and candidate.replace("'", "").isalpha():
                self._desk.write(self._desk.read(OwnWords).adding(candidate))
                self._decoder = decoder_for(self._desk)
        self.strokes = []
        self._refresh()

    def add_mark(self, mark: str) -> None:
        """End the word under way, and add punctuation or a line feed."""
        if mark in self._marks:
            while self.candidates and (self.strokes or self.spelt):
                self.accept(self.chosen)
            self.writing.add(mark)
            self._refresh()

    def _refresh(self) -> None:
        if self.spelt is None and self.strokes:
            self.candidates = self._words(np.array(self.strokes))
        elif self.spelt is None:
            self.candidates = [*self._completions("", PREDICTIONS if self._marks else PAGE), *self._marks]
        elif self.strokes:
            self.candidates = self._characters(self.fingers[0])
        else:
            forms = (self.spelt, self.spelt.capitalize(), self.spelt.upper())
            self.candidates = (
                [*dict.fromkeys([*forms, *self._completions(self.spelt, PREDICTIONS)])] if self.spelt else []
            )
        # Between words nothing is chosen, so that a stray thumb writes nothing.
        self.chosen = 0 if self.candidates and (self.strokes or self.spelt) else None

    def _words(self, strokes: Floats) -> list[str]:
        words = air_candidates(
            self._decoder, strokes, self.writing.text, self.layout, self.confusion, CANDIDATES
        )
        return [self._decoder.written(word) for word in words]

    def _completions(self, prefix: str, count: int) -> list[str]:
        words = self._decoder.candidates(starting_with(prefix), self.writing.text, count)
        return [self._decoder.written(word) for word in words]

    def _characters(self, finger: Finger) -> list[str]:
        others = (text for key in self.layout.keys if key.finger == finger for text in key.levels[:2])
        return [
            *letters_of(self.layout, finger),
            *(t for t in others if len(t.strip()) == 1 and not t.isalpha()),
        ]
