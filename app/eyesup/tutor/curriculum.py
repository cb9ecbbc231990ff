"""The lessons of the learner at the desk: what comes next, and what each attempt earns."""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from eyesup.errors import UserError
from eyesup.keyboard.layout import load_layout
from eyesup.lessons import books, remarks
from eyesup.lessons.books import Book, Bookmark, ImportedCourse, Shelf
from eyesup.lessons.course import Course
from eyesup.lessons.history import Result
from eyesup.lessons.place import Place, Rules, merged
from eyesup.lessons.placement import place_by
from eyesup.lessons.planner import Planner
from eyesup.lessons.resume import LATEST_ATTEMPTS, resume
from eyesup.practice.exercise import Exercise
from eyesup.practice.log import Attempt, as_evidence
from eyesup.practice.measures import Measures, measure
from eyesup.practice.strokes import strokes
from eyesup.records.documents import Document
from eyesup.tutor.desk import Desk

COURSE = "course"
BOOK_TYPES = {"text": Book, "imported": ImportedCourse}


class Choice(Document, frozen=True):
    name: ClassVar[str] = "lesson"

    kind: str = COURSE


class Curriculum:
    def __init__(self, desk: Desk, seed: int | None = None) -> None:
        self._desk, self._seed = desk, seed
        self._planner: Planner | None = None
        self._made_for: object = None
        self._passage: tuple[str, Exercise, Bookmark] | None = None  # the kind, and the bookmark after it
        self._warning = ""
        desk.learner_changed.connect(self.reload)

    @property
    def kind(self) -> str:
        return self._desk.read(Choice).kind

    @property
    def course(self) -> Course:
        return self._current_planner().course

    def reload(self) -> None:
        """Read the records afresh, as after an import."""
        self._planner = self._passage = None

    def choose(self, kind: str) -> None:
        if not self.book(kind):
            self._current_planner().maker(kind)
        self._desk.write(Choice(kind))

    def open_text(self, path: Path) -> list[str]:
        """Returns what to warn of, which is also the note of the first exercise."""
        book = books.read_book(path)
        warnings = books.warnings(book, self.course.layout)
        self.open_book(book, warnings)
        return warnings

    def open_book(self, book: Book, warnings: Sequence[str]) -> None:
        """Keep a text or course, and turn to the learner's place in it."""
        kind = books.kind_of(book)
        self._desk.write(book, kind.partition(":")[2])
        self.turn_to(kind, self._desk.read(Shelf).bookmarks.get(kind) or books.bookmark(book))
        self._warning = " ".join(warnings)
        self.choose(kind)

    def book(self, kind: str) -> Book | None:
        family, _, book_id = kind.partition(":")
        book = self._desk.read(BOOK_TYPES[family], book_id) if family in BOOK_TYPES else None
        return book if book and book.sections else None

    def shelf(self) -> dict[str, Bookmark]:
        """The learner's texts and this computer's imported courses, by kind, the latest first."""
        marks = dict(reversed(self._desk.read(Shelf).bookmarks.items()))
        for book_id in self._desk.store.documents.parts(None, ImportedCourse):
            if (kind := f"imported:{book_id}") not in marks and (book := self.book(kind)):
                marks[kind] = books.bookmark(book)
        return {kind: mark for kind, mark in marks.items() if kind.startswith("text:") or self.book(kind)}

    def turn_to(self, kind: str, mark: Bookmark | None) -> None:
        """Move a bookmark, or with None take it away."""
        marks = {other: kept for other, kept in self._desk.read(Shelf).bookmarks.items() if other != kind}
        self._desk.write(Shelf(marks | ({kind: mark} if mark else {})))

    def forget(self, kind: str) -> None:
        """Remove a text or an imported course. Attempts at it stay."""
        family, _, book_id = kind.partition(":")
        self._desk.write(BOOK_TYPES[family](), book_id)
        self.turn_to(kind, None)
        if self.kind == kind:
            self.choose(COURSE)

    def skip(self) -> None:
        self.course.unlock_next()
        self._keep_place()

    def next(self) -> Exercise:
        try:
            if book := self.book(self.kind):
                return self._next_passage(book)
            if self.kind.partition(":")[0] in BOOK_TYPES:
                raise UserError("That text has been removed")
            return self._current_planner().exercise(self.kind)
        except UserError as error:  # a drill or text that this layout cannot type
            self.choose(COURSE)
            return replace(
                self._current_planner().exercise(COURSE), note=f"{error}. Here is the course instead."
            )

    def exercise(self, kind: str, seed: int | None = None) -> Exercise:
        """An exercise of a built-in kind, leaving the learner's own lesson as it is."""
        planner = self._current_planner()
        return (planner if seed is None else Planner(planner.course, planner.blocked, seed)).exercise(kind)

    def finished(self, exercise: Exercise, attempt: Attempt) -> list[str]:
        """Count the attempt, and return what to tell the learner."""
        course, result = self.course, _result(attempt)
        if attempt.layout not in (None, course.layout.name):  # it is counted when that layout is back
            return []
        before, is_placing = course.place, exercise.kind == "placement" and not attempt.unfinished
        if is_placing:
            place_by(course, [result])
        course.take(result)
        self._keep_place()
        found = remarks.earned(before, course)
        if exercise.kind in ("placement", "covered") and not attempt.unfinished:
            if self.kind.startswith(exercise.kind):  # a test is taken once
                self.choose(COURSE)
            return [remarks.placed(course, result.measures) if is_placing else remarks.AFTER_COVERED, *found]
        if exercise.kind == COURSE and len(course.place.unlocked) == len(before.unlocked):
            found += remarks.still_needed(course, result.measures)
        if self._passage and exercise.text == self._passage[1].text and not attempt.unfinished:
            found += self._finish_passage(self._passage[0], self._passage[2], result.measures)
        return found

    def _next_passage(self, book: Book) -> Exercise:
        planner = self._current_planner()
        mark = self._desk.read(Shelf).bookmarks.get(self.kind) or books.bookmark(book)
        exercise, after = books.exercise(book, mark, planner.course.layout, planner.blocked, self._warning)
        self._passage, self._warning = (self.kind, exercise, after), ""
        return exercise

    def _finish_passage(self, kind: str, after: Bookmark, measures: Measures) -> list[str]:
        book, mark = self.book(kind), self._desk.read(Shelf).bookmarks.get(kind, Bookmark())
        most_errors = book.sections[mark.section].most_errors if book else None
        if most_errors is not None and (measures.total_error_rate or 0) > most_errors:
            return [f"This lesson asks for at most {most_errors * 100:g}% errors, so it comes again."]
        self.turn_to(kind, after)
        return ["That was the end. It now starts again from the beginning."] if after.share_done == 1 else []

    def _current_planner(self) -> Planner:
        desk = self._desk
        layout, rules = load_layout(desk.settings.layout), desk.read(Rules)
        place = desk.read(Place, layout.name)
        if self._planner is None or self._made_for != (layout, rules):
            summaries = desk.store.attempts.summaries(desk.learner.id, latest=LATEST_ATTEMPTS)
            course = resume(layout, place, rules.goal_wpm, summaries)
            self._planner, self._made_for = Planner(course, rules.blocked_words, self._seed), (layout, rules)
            desk.write(course.place, layout.name)
        elif place != self._planner.course.place:  # it has come from another computer
            self._planner.course.place = merged(place, self._planner.course.place)
        return self._planner

    def _keep_place(self) -> None:
        if self._planner:
            self._desk.write(self._planner.course.place, self._planner.course.layout.name)


def prepare(
    source: Path | str, is_course: bool, layout: str, blocked: Sequence[str], _progress: object = None
) -> tuple[Book, list[str]]:
    """The arguments of `open_book` for a file or a pasted text. A long one is worth a job."""
    from eyesup.lessons.course_files import read_course

    if isinstance(source, str):
        book = books.book_of(source)
    else:
        book = read_course(source) if is_course else books.read_book(source)
    return book, books.warnings(book, load_layout(layout), blocked, for_pupil=True)


def _result(attempt: Attempt) -> Result:
    attempt = as_evidence(attempt)
    started_s = attempt.started.timestamp() if attempt.started else time.time()
    return Result(attempt.kind, started_s, measure(attempt), strokes(attempt))
