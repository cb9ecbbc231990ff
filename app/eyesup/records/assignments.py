"""What an instructor has set, and how far each pupil has come with it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, date, datetime
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from eyesup.practice.log import Name, Penalty, Text
from eyesup.practice.measures import Measures
from eyesup.records.classes import Id, pupils
from eyesup.records.store import Store

Share = Annotated[float, Meta(ge=0, le=1)]
Wpm = Annotated[float, Meta(ge=0, le=300)]
Few = Annotated[int, Meta(ge=1, le=100)]
Seconds = Annotated[int, Meta(ge=1, le=7200)]

TEXT, DRILL = "text", "drill"  # the lessons that are made of an assignment's own text or keys


class Adjustment(msgspec.Struct, frozen=True, omit_defaults=True):
    """What differs for one pupil. Each field that is set takes the place of the assignment's."""

    goal_wpm: Wpm | None = None
    goal_accuracy: Share | None = None
    due: date | None = None
    seconds: Seconds | None = None
    tries: Few | None = None
    excused: bool = False


class Assignment(msgspec.Struct, frozen=True, omit_defaults=True):
    id: Id
    class_id: Id
    title: Name
    lesson: Name = TEXT  # TEXT, DRILL or a kind of lesson
    text: Text = ""  # a test always has one, so that it is the same for everyone
    keys: Name = ""
    goal_wpm: Wpm = 0
    goal_accuracy: Share = 0
    goal_eyes_up: Share = 0  # counts only where looks were measured
    passes: Few = 1  # how many tries must meet the goals
    penalty: Penalty = "points"
    due: date | None = None
    seconds: Seconds | None = None
    test: bool = False
    tries: Few = 1  # of a test
    only: tuple[Id, ...] | None = None  # None is the whole class
    adjustments: dict[Id, Adjustment] = {}

    def is_for(self, learner_id: str) -> bool:
        return self.only is None or learner_id in self.only

    def excuses(self, learner_id: str) -> bool:
        return self.adjustments.get(learner_id, Adjustment()).excused

    def adjusted(self, learner_id: str) -> "Assignment":
        changes = msgspec.structs.asdict(self.adjustments.get(learner_id, Adjustment()))
        del changes["excused"]
        return replace(self, **{name: value for name, value in changes.items() if value is not None})


class Try(NamedTuple):
    attempt_id: str
    day: date  # where it was typed
    whole: bool  # typed to its end, at a speed that a person can reach
    measures: Measures

    def meets(self, assignment: Assignment) -> bool:
        # Rounded as it is shown, so that nobody sees their goal on the screen and yet misses it.
        found = self.measures
        return (
            self.whole
            and round(found.wpm or 0) >= assignment.goal_wpm
            and round(found.accuracy or 0, 2) >= assignment.goal_accuracy
            and (found.eyes_up is None or round(found.eyes_up, 2) >= assignment.goal_eyes_up)
        )


class Standing(NamedTuple):
    word: str  # finished, late, started, goal not met, not started or excused
    tries: int
    finished: bool
    late: bool
    wpm: float | None  # of the best try that counts
    accuracy: float | None


def put_assignment(store: Store, assignment: Assignment) -> None:
    store.db.execute(
        "INSERT INTO assignments VALUES (?1, ?2, ?3) "
        "ON CONFLICT (id) DO UPDATE SET body = ?3 WHERE class = ?2",
        (assignment.id, assignment.class_id, msgspec.json.encode(assignment)),
    )


def remove_assignment(store: Store, assignment_id: str) -> None:
    """The attempts that were made at it stay, as ordinary practice."""
    store.db.execute("DELETE FROM assignments WHERE id = ?", (assignment_id,))


def assignments_of(store: Store, class_id: str) -> list[Assignment]:
    """In the order in which they were set."""
    rows = store.db.execute("SELECT body FROM assignments WHERE class = ? ORDER BY rowid", (class_id,))
    return [msgspec.json.decode(body, type=Assignment) for (body,) in rows]


def reassign(store: Store, former_id: str, learner_id: str | None) -> None:
    """Hand what was set for one learner alone to another, or to nobody."""
    for (class_id,) in store.db.execute(
        "SELECT class FROM members WHERE learner = ?", (former_id,)
    ).fetchall():
        for found in assignments_of(store, class_id):
            adjustments = dict(found.adjustments)
            if (adjustment := adjustments.pop(former_id, None)) and learner_id:
                adjustments.setdefault(learner_id, adjustment)
            only = found.only and tuple(
                filter(None, (learner_id if i == former_id else i for i in found.only))
            )
            if only == ():
                remove_assignment(store, found.id)
            else:
                put_assignment(store, replace(found, only=only, adjustments=adjustments))


def tries_at(store: Store, assignment_id: str) -> dict[str, list[Try]]:
    """By learner, oldest first."""
    rows = store.db.execute(
        f"SELECT learner, id, started_s + utc_offset_s, unfinished, {', '.join(Measures.__struct_fields__)} "
        "FROM attempts WHERE assignment = ? ORDER BY started_s, number",
        (assignment_id,),
    )
    tries = defaultdict(list)
    for learner_id, attempt_id, local_s, unfinished, *counts in rows:
        measures, day = Measures(*counts), datetime.fromtimestamp(local_s, UTC).date()
        tries[learner_id].append(Try(attempt_id, day, not unfinished and measures.credible, measures))
    return tries


def standings(store: Store, assignment: Assignment) -> dict[str, Standing]:
    """By the id of each pupil for whom it is meant."""
    tries = tries_at(store, assignment.id)
    return {
        pupil.id: _standing(assignment.adjusted(pupil.id), tries[pupil.id], assignment.excuses(pupil.id))
        for pupil in pupils(store, assignment.class_id)
        if assignment.is_for(pupil.id)
    }


def _standing(assignment: Assignment, tries: Sequence[Try], excused: bool) -> Standing:
    counted = tries[: assignment.tries] if assignment.test else tries
    passing = [one for one in counted if one.meets(assignment)]
    finished = len(passing) >= assignment.passes
    late = bool(finished and assignment.due and passing[assignment.passes - 1].day > assignment.due)
    best = max(
        (one.measures for one in passing or counted if one.whole),
        key=lambda found: (found.wpm or 0) * (found.accuracy or 0),
        default=None,
    )
    if finished:
        word = "late" if late else "finished"
    elif excused:
        word = "excused"
    elif assignment.test and len(counted) >= assignment.tries:
        word = "goal not met"
    else:
        word = "started" if counted else "not started"
    return Standing(
        word, len(counted), finished, late, best.wpm if best else None, best.accuracy if best else None
    )
