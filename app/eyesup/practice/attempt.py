"""An attempt while it is typed: keys and verdicts in, a sheet to draw and a log out."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from eyesup.language.cleaning import unaccented
from eyesup.language.romaji import spell
from eyesup.practice.alignment import Alignment
from eyesup.practice.characters import characters, continues
from eyesup.practice.exercise import Exercise
from eyesup.practice.log import Attempt, Event, Penalty
from eyesup.practice.looks import PAUSE_MS
from eyesup.practice.sheet import NO_MARK, Mark, Sheet

MOST_REPEATS = 2


class LiveAttempt:
    """Keys are known by the number of their press, since a verdict comes later than its key."""

    def __init__(
        self,
        exercise: Exercise,
        *,
        stop_on_mistake: bool = False,
        penalty: Penalty = "points",
        can_type: Callable[[str], bool] = lambda _: True,
    ) -> None:
        self.exercise, self.penalty = exercise, exercise.penalty or penalty
        self.sheet = Sheet.of(exercise.text, single=exercise.one_at_a_time)
        self.reading = exercise.kana.split()
        self.events: list[Event] = []
        self.presses: dict[int, int] = {}  # the number of the press that made each event, by its index
        self.awaited: dict[
            int, tuple[int, int, bool]
        ] = {}  # event, place, and whether hands were being placed
        self.done = False
        self._stops = stop_on_mistake or exercise.one_at_a_time or bool(exercise.kana)
        self._can_type = can_type
        self._alignment = Alignment(self.sheet.target)
        self._looking = self._stopped = False
        self._repeats: Counter[str] = Counter()
        self._repeated_at: int | None = None

    @property
    def due(self) -> str | None:
        sheet = self.sheet
        return sheet.target[sheet.place] if sheet.place < len(sheet.target) else None

    @property
    def paused(self) -> bool:
        return bool(self.events) and self.events[-1].pause

    @property
    def struggling(self) -> bool:
        """Whether the key that is due has been missed."""
        return self.sheet.has(self.sheet.place, Mark.WRONG) or self.sheet.has(self.sheet.place, Mark.MENDED)

    def type(self, time_ms: int, text: str, number: int = -1) -> None:
        if self.reading and not text.isascii():  # an input method has already made kana of the keys
            text = spell(text) or text
        for character in characters(text):
            if not self.done and not self._is_stray(character):
                (self._type_or_stop if self._stops else self._type_freely)(time_ms, character, number)

    def erase(self, time_ms: int, number: int = -1, *, word: bool = False) -> None:
        sheet, typed = self.sheet, self._alignment.typed
        if self._stops and sheet.has(sheet.place, Mark.WRONG):  # the wrong key was never entered
            sheet.mark(sheet.place, Mark.MENDED, Mark.WRONG)
        elif typed and not self.done and not sheet.single:
            count = _word_length(typed) if word else 1
            self._log(time_ms, number, delete=count)
            self._pop(count)

    def pause(self) -> None:
        if self.events and not self.paused and not self.done:
            self.events.append(Event(self.events[-1].t, pause=True))

    def stop(self) -> None:
        """End it here, as when the time is up."""
        self.done = self._stopped = True

    def judge(self, number: int, looked: bool | None) -> None:
        if number not in self.awaited:
            return
        index, place, placing = self.awaited.pop(number)
        if looked is None:
            return
        event, exercise = self.events[index], self.exercise
        spared = exercise.watched | exercise.hinted
        sought = "".join(self.sheet.target[place : place + 1])
        excused = looked and (bool(spared) if event.delete else sought in spared)
        self.events[index] = replace(event, looked=looked, excused=excused)
        begins = looked and not placing and not self._looking
        self._looking = looked and not placing
        if self._looking and event.text and sought not in exercise.watched:
            self.sheet.mark(place, Mark.LOOKED)
        if begins and not excused and self.penalty == "repeat" and not self._stopped:
            self._bring_back(place)

    def record(self, **facts: Any) -> Attempt:
        """The log so far. Text that was never reached is no part of it."""
        facts = {"unfinished": not self.done} | facts
        return Attempt(
            "".join(self.sheet.target[: self.sheet.place]),
            tuple(self.events),
            kind=self.exercise.kind,
            penalty=self.penalty,
            assignment=self.exercise.assignment,
            **facts,
        )

    def _is_stray(self, character: str) -> bool:
        """Enter or Space out of habit, where there is none to type."""
        if self.sheet.single:
            return character.isspace()
        return (
            character == "\n" and self.due is not None and (not self.events or "\n" not in self.exercise.text)
        )

    def _type_freely(self, time_ms: int, character: str, number: int) -> None:
        sheet, alignment = self.sheet, self._alignment
        if alignment.typed and continues(character):
            self._log(time_ms, number, text=character)
            character = characters(alignment.typed[-1] + character)[-1]
            self._pop(1, mending=False)
        elif self.due is None and character != sheet.target[-1]:  # leaves the last mistake as it is
            self.done = True
            return
        else:
            character = self._as_due(character)
            self._log(time_ms, number, text=character)
        self._push(character)
        self.done = self.due is None and character == sheet.target[-1]

    def _type_or_stop(self, time_ms: int, character: str, number: int) -> None:
        sheet, character = self.sheet, self._as_due(character)
        if self.reading:
            self._respell(character)
        self._log(time_ms, number, text=character)
        if character == self.due:
            if sheet.has(sheet.place, Mark.WRONG):
                sheet.mark(sheet.place, Mark.MENDED, Mark.WRONG)
            self._push(character)
            self.done = self.due is None
        else:
            self.events.append(Event(self.events[-1].t, delete=1))
            sheet.mark(sheet.place, Mark.WRONG)

    def _as_due(self, character: str) -> str:
        """A plain letter stands for an accented one that the layout cannot type."""
        due = self.due
        if due and due != character and unaccented(due) == character and not self._can_type(due):
            return due
        return character

    def _log(self, time_ms: int, number: int, text: str = "", delete: int = 0) -> None:
        last = self.events[-1] if self.events else None
        placing = last is None or last.pause or time_ms - last.t > PAUSE_MS
        self.presses[len(self.events)] = number
        self.awaited.setdefault(number, (len(self.events), self.sheet.place, placing))
        self.events.append(Event(max(time_ms, last.t) if last else time_ms, text, delete))

    def _push(self, character: str) -> None:
        alignment = self._alignment
        since = alignment.sure_length
        alignment.push(character)
        if (
            since == len(alignment.typed) - 1 == alignment.sure_length - 1
        ):  # the usual case: right, and in step
            self.sheet.place = alignment.place
        else:
            self._mark_from(since)

    def _pop(self, count: int, *, mending: bool = True) -> None:
        sheet, alignment = self.sheet, self._alignment
        alignment.pop(count)
        for index in range(alignment.place, sheet.place + 1):
            if mending and sheet.has(index, Mark.WRONG):
                sheet.mark(index, Mark.MENDED)
        self._mark_from(alignment.sure_length)

    def _mark_from(self, since: int) -> None:
        sheet, alignment = self.sheet, self._alignment
        wrong = {index for index, _, right in alignment.pairs(since) if not right}
        for index in range(alignment.place_after(since), max(sheet.place, alignment.place) + 1):
            if index in wrong:
                sheet.mark(index, Mark.WRONG)
            elif sheet.has(index, Mark.WRONG):
                sheet.mark(index, NO_MARK, Mark.WRONG)
        sheet.place = alignment.place

    def _respell(self, key: str) -> None:
        """Show the spelling that the learner has begun, if it is a valid one."""
        if key != self.due and (found := spell(" ".join(self.reading), "".join(self._alignment.typed) + key)):
            self.sheet.respell(list(found))

    def _bring_back(self, place: int) -> None:
        sheet = self.sheet
        unit = range(place, place + 1) if sheet.single else sheet.word_at(place)
        again = sheet.target[unit.start : unit.stop]
        name = "".join(again)
        if not again or unit.start == self._repeated_at or self._repeats[name] >= MOST_REPEATS:
            return
        self._repeats[name] += 1
        self._repeated_at = unit.start
        if sheet.single:  # after the letter that is already shown
            at = min(sheet.place + 1, len(sheet.target))
        else:
            at, again = max(sheet.word_at(sheet.place).stop, unit.stop), [" ", *again]
        if self.reading:
            word = self.reading[sheet.target[: unit.start].count(" ")]
            self.reading.insert(sheet.target[:at].count(" ") + 1, word)
        sheet.insert(at, again)
        for index in range(at + (not sheet.single), at + len(again)):
            sheet.mark(index, Mark.AGAIN)
        self.done = False


def _word_length(typed: list[str]) -> int:
    """How many characters make the last word and the spaces after it."""
    start = len(typed)
    while start and typed[start - 1].isspace():
        start -= 1
    while start and not typed[start - 1].isspace():
        start -= 1
    return len(typed) - start
