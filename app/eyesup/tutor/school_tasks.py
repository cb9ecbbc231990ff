"""Assignments as a learner meets them: what is still to do, and the exercise for each."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import ClassVar, NamedTuple

import msgspec

from eyesup.errors import UserError
from eyesup.keyboard.layout import load_layout
from eyesup.language.cleaning import looks_like_code, tidy
from eyesup.lessons.books import typable
from eyesup.lessons.course import Course
from eyesup.lessons.place import Place
from eyesup.lessons.planner import Planner
from eyesup.practice.exercise import Exercise
from eyesup.records import assignments, classes
from eyesup.records.assignments import DRILL, TEXT, Assignment
from eyesup.records.documents import Document
from eyesup.records.store import Store
from eyesup.tutor.curriculum import Curriculum
from eyesup.tutor.desk import Desk

LONGEST_TEXT = 20_000
TEST_CHARACTERS_A_SECOND = 12  # 144 WPM, so that a made-up text outlasts the time
TEST_LESSONS = (TEXT, "words", "sentences", "pangrams", DRILL)  # the others differ with each pupil


class Tries(Document, frozen=True):
    """The ids of a learner's tries at each assignment, so that changing seats gives no extra try."""

    name: ClassVar[str] = "tries"

    made: dict[str, tuple[str, ...]] = {}  # noqa: RUF012
    passed: dict[str, tuple[str, ...]] = {}  # noqa: RUF012


class Task(NamedTuple):
    assignment: Assignment  # with this learner's adjustments
    made: int
    passed: int

    @property
    def finished(self) -> bool:
        return self.passed >= self.assignment.passes

    @property
    def tries_left(self) -> int | None:
        return max(self.assignment.tries - self.made, 0) if self.assignment.test else None

    @property
    def to_do(self) -> bool:
        return not self.finished and self.tries_left != 0


def all_tries(one: Tries, other: Tries) -> Tries:
    def union(a: dict[str, tuple[str, ...]], b: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        return {key: tuple(sorted({*a.get(key, ()), *b.get(key, ())})) for key in sorted(a | b)}

    return Tries(union(one.made, other.made), union(one.passed, other.passed))


def tries_of(store: Store, learner_id: str) -> Tries:
    """Those made here, and those that came with the learner from other computers."""
    made, passed = {}, {}
    for assignment in _set_for(store, learner_id):
        if here := assignments.tries_at(store, assignment.id)[learner_id]:
            if assignment.test:
                made[assignment.id] = tuple(one.attempt_id for one in here)
            passing = [one.attempt_id for one in here if one.meets(assignment)]
            passed[assignment.id] = tuple(passing[: assignment.passes])
    return all_tries(Tries(made, passed), store.documents.read(learner_id, Tries))


def tasks(store: Store, learner_id: str) -> list[Task]:
    """What is still to do comes first, the soonest due at the top."""
    tries = tries_of(store, learner_id)
    found = [
        Task(one, len(tries.made.get(one.id, ())), len(tries.passed.get(one.id, ())))
        for one in _set_for(store, learner_id)
    ]
    return sorted(found, key=lambda task: (not task.to_do, task.assignment.due or date.max))


def exercise_for(desk: Desk, curriculum: Curriculum, assignment_id: str) -> Exercise:
    task = next(
        (one for one in tasks(desk.store, desk.learner.id) if one.assignment.id == assignment_id), None
    )
    if task is None or task.tries_left == 0:
        raise UserError("That assignment has no tries left, or has been taken back.")
    assignment, layout = task.assignment, load_layout(desk.settings.layout)
    if not assignment.text:
        exercise = curriculum.exercise(_kind(assignment))
    elif text := typable(assignment.text, layout).strip():
        exercise = Exercise(text, TEXT, "", hide_keyboard=assignment.test)
    else:
        raise UserError(f"{layout.title} cannot type this assignment; choose another layout in Settings.")
    return replace(
        exercise,
        title=assignment.title,
        note=goals_of(assignment) or exercise.note,
        seconds=assignment.seconds or exercise.seconds,
        penalty=assignment.penalty,
        assignment=assignment.id,
        test=assignment.test,
    )


def goals_of(assignment: Assignment) -> str:
    goals = [
        assignment.goal_wpm and f"{assignment.goal_wpm:g} WPM",
        assignment.goal_accuracy and f"{assignment.goal_accuracy:.0%} accuracy",
        assignment.goal_eyes_up and f"{assignment.goal_eyes_up:.0%} eyes up",
        assignment.passes > 1 and f"{assignment.passes} times",
    ]
    return ", ".join(goal for goal in goals if isinstance(goal, str))


def blocked_words(store: Store, learner_id: str) -> tuple[str, ...]:
    return tuple(
        sorted({word for one in classes.classes_of(store, learner_id) for word in one.blocked_words})
    )


def ready_to_set(desk: Desk, draft: Assignment) -> Assignment:
    """Check an instructor's draft, and fix the text of a test so that it is the same for everyone."""
    text = tidy(draft.text, keep_lines=looks_like_code(draft.text))
    for fault, cause in (
        (not draft.title.strip(), "Give the assignment a title."),
        (draft.lesson == TEXT and not text, "Type or paste the text."),
        (len(text) > LONGEST_TEXT, f"The text is longer than the limit of {LONGEST_TEXT:,} characters."),
        (draft.lesson == DRILL and not draft.keys.strip(), "Name the keys to drill."),
        (draft.only == (), "Choose at least one pupil."),
        (
            draft.test and draft.passes > draft.tries,
            "A test cannot ask for more passes than it allows tries.",
        ),
        (
            draft.test and draft.lesson not in TEST_LESSONS,
            "This lesson differs for each pupil, so it cannot be a test.",
        ),
    ):
        if fault:
            raise UserError(cause)
    if draft.lesson != TEXT:
        _maker(desk, draft)  # which refuses keys that the layout lacks
    if draft.lesson != TEXT and not draft.test:
        text = ""
    elif not text:
        text = _test_text(desk, draft)
    return msgspec.structs.replace(draft, title=" ".join(draft.title.split()), text=text)


def _maker(desk: Desk, draft: Assignment) -> Callable[[], Exercise]:
    school_class = classes.get_class(desk.store, draft.class_id)
    course = Course(load_layout(desk.settings.layout), Place())
    return Planner(course, school_class.blocked_words if school_class else ()).maker(_kind(draft))


def _test_text(desk: Desk, draft: Assignment) -> str:
    make = _maker(desk, draft)
    text, length = make().text, min((draft.seconds or 0) * TEST_CHARACTERS_A_SECOND, LONGEST_TEXT // 2)
    while len(text) < length:
        text += " " + make().text
    return text


def _kind(assignment: Assignment) -> str:
    return f"{DRILL}:{assignment.keys}" if assignment.lesson == DRILL else assignment.lesson


def _set_for(store: Store, learner_id: str) -> list[Assignment]:
    return [
        one.adjusted(learner_id)
        for school_class in classes.classes_of(store, learner_id)
        for one in assignments.assignments_of(store, school_class.id)
        if one.is_for(learner_id) and not one.excuses(learner_id)
    ]
