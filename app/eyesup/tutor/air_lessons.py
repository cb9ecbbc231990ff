"""Air lessons: sentences written a word at a time, and a drill of which finger owns which letter."""

import re
from datetime import datetime
from random import Random
from string import ascii_lowercase

from rapidfuzz.distance import Prefix

from eyesup.keyboard.boards import HOME_POSITIONS
from eyesup.keyboard.layout import Layout
from eyesup.language.lists import lines
from eyesup.language.model import english
from eyesup.practice.log import Attempt, Event
from eyesup.practice.measures import Measures, measure
from eyesup.practice.sheet import Mark, Sheet
from eyesup.records.learners import new_id
from eyesup.signals.clock import now
from eyesup.tutor.desk import Desk


class AirLesson:
    """An attempt with `input` "air", which is kept as a draft while it grows."""

    def __init__(self, desk: Desk, kind: str, text: str, *, single: bool = False) -> None:
        self.sheet = Sheet.of(text, single=single)
        self.result: Measures | None = None
        self._desk, self._kind, self._text, self._id = desk, kind, text, new_id()
        self._events: list[Event] = []
        self._began: tuple[float, datetime] | None = None

    def pause(self) -> None:
        if self._events and not self.result:
            self._note(now(), pause=True)

    def give_up(self) -> None:
        """Keep the part that was reached."""
        if self.sheet.place and not self.result:
            self._desk.save_attempt(self._attempt())

    def _note(self, time_s: float, text: str = "", delete: int = 0, *, pause: bool = False) -> None:
        self._began = self._began or (time_s, datetime.now().astimezone())
        time_ms = max(round((time_s - self._began[0]) * 1000), self._events[-1].t if self._events else 0)
        self._events.append(Event(time_ms, text, delete, pause=pause))

    def _keep(self) -> None:
        attempt, learner_id = self._attempt(), self._desk.learner.id
        if not attempt.unfinished:
            self.result = measure(attempt)
            self._desk.save_attempt(attempt)
        elif self.sheet.place:
            self._desk.save(lambda store: store.drafts.put(learner_id, attempt))
        else:
            self._desk.save(lambda store: store.drafts.discard(attempt))

    def _attempt(self) -> Attempt:
        return Attempt(
            self._text[: self.sheet.place],
            tuple(self._events),
            id=self._id,
            started=self._began[1] if self._began else None,
            kind=self._kind,
            layout=self._desk.settings.layout,
            input="air",
            unfinished=self.sheet.place < len(self._text),
        )


class SentenceLesson(AirLesson):
    def __init__(self, desk: Desk, random: Random) -> None:
        plain = (line for line in lines("en-sentences") if "," not in line)  # lessons have no punctuation
        sentences = (re.findall(r"[\w']+", line.lower()) for line in plain)
        known = [words for words in sentences if all(word in english() for word in words)]
        super().__init__(desk, "sentences", " ".join(random.choice(known)))
        self._typed = ""
        self._word_began_s: float | None = None

    def note_stroke(self) -> None:
        self._word_began_s = self._word_began_s or now()

    def pause(self) -> None:
        super().pause()
        self._word_began_s = None

    def follow(self, written: str) -> None:
        """Log the change to the text. A word's letters are spread over the time since its first stroke."""
        targets, words = self._text.split(), written.lower().split()
        typed = " ".join(words) + " " * (0 < len(words) < len(targets))
        kept, end_s = Prefix.similarity(self._typed, typed), now()
        began_s, added = self._word_began_s or end_s, typed[kept:]
        if kept < len(self._typed):
            self._note(end_s, delete=len(self._typed) - kept)
        for place, character in enumerate(added):
            self._note(began_s + (end_s - began_s) * place / max(len(added) - 1, 1), character)
        self._typed, self._word_began_s = typed, None
        self.sheet.place, self.sheet.marks = 0, {}
        for word, target in zip(words, targets, strict=False):
            for index in self.sheet.word_at(self.sheet.place) if word != target else ():
                self.sheet.mark(index, Mark.WRONG)
            self.sheet.place = min(self.sheet.place + len(target) + 1, len(self._text))
        self._keep()


class LetterDrill(AirLesson):
    """Shows each letter of the alphabet once, and waits for its finger."""

    def __init__(self, desk: Desk, random: Random, layout: Layout) -> None:
        super().__init__(
            desk, "letters", "".join(random.sample(ascii_lowercase, len(ascii_lowercase))), single=True
        )
        self._layout = layout
        self._home_keys = {int(key.finger): key.levels[0][-1] for key in map(layout.key, HOME_POSITIONS)}

    @property
    def missed_letter(self) -> str:
        """The letter that is shown, once the wrong finger has been tried for it."""
        return self._text[self.sheet.place] if self.sheet.has(self.sheet.place, Mark.WRONG) else ""

    def strike(self, finger: int) -> None:
        letter = self._text[self.sheet.place]
        if finger == self._layout.finger(letter):
            self._note(now(), letter)
            self.sheet.place += 1
        else:
            self._note(now(), self._home_keys[finger])
            self._note(now(), delete=1)
            self.sheet.mark(self.sheet.place, Mark.WRONG)
        self._keep()
