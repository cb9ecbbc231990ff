"""The gradebook: a row a pupil and a column an assignment. Glances count only toward an eyes-up goal."""

from collections.abc import Callable
from functools import partial

from eyesup.records.assignments import Standing, assignments_of, standings
from eyesup.records.classes import pupils
from eyesup.records.learners import Learner
from eyesup.records.store import Store
from eyesup.reports.table import Column, Style, Table, Value, tabulate

Read = Callable[[Standing], Value]

_SHEETS: tuple[tuple[str, Read, Style], ...] = (
    ("Gradebook", lambda standing: _grade(standing), Style.TEXT),
    ("WPM", lambda standing: standing.wpm, Style.TENTHS),
    ("Accuracy", lambda standing: standing.accuracy, Style.SHARE),
    ("Tries", lambda standing: standing.tries, Style.WHOLE),
)


def gradebook(store: Store, class_id: str) -> list[Table]:
    """The first table tells all in words. The others hold one number a cell, to calculate with."""
    set_work = [(one.title, standings(store, one)) for one in assignments_of(store, class_id)]
    who = [
        Column("Learner", lambda pupil: pupil.name),
        Column("Id", lambda pupil: pupil.roster_id or pupil.id),
    ]
    learners = pupils(store, class_id)
    return [
        tabulate(
            sheet,
            who + [Column(title, partial(_cell, read, found), style) for title, found in set_work],
            learners,
        )
        for sheet, read, style in _SHEETS
    ]


def _cell(read: Read, found: dict[str, Standing], pupil: Learner) -> Value:
    return read(found[pupil.id]) if pupil.id in found else None


def _grade(standing: Standing) -> str:
    if standing.wpm is None or standing.accuracy is None:
        return standing.word
    return f"{standing.word}: {standing.wpm:.1f} WPM, {standing.accuracy:.1%}"
