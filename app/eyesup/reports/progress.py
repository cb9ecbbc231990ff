"""A learner's figures day by day in local time, and the history of one key."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import NamedTuple, TypeVar

from eyesup.records.attempts import Summary
from eyesup.reports import imported
from eyesup.reports.learner import LearnerReport
from eyesup.reports.tally import Tally
from eyesup.reports.work import Figures, Work, figures, local_day

FEWEST_DAYS = 3  # with fewer, a chart has a point for each attempt
MOST_POINTS = 90  # beyond this, each is a run of attempts
KEY_POINTS = 30
FEWEST_KEY_TRIES = 10  # for one point of a key's history


T = TypeVar("T")


class Chart(NamedTuple):
    daily: bool  # the points lie by the calendar, and not evenly
    days: list[date]
    points: list[Figures]
    by_day: list[Figures]


def minutes_by_day(attempts: Iterable[Summary]) -> dict[date, float]:
    days = _by_day(attempts, local_day)
    return {day: sum(one.measures.seconds for one in found) / 60 for day, found in days.items()}


def chart(
    attempts: Sequence[T], day_of: Callable[[T], date], add_up: Callable[[Sequence[T]], Figures]
) -> Chart:
    """Of at least one attempt, ours or another tutor's."""
    days = _by_day(attempts, day_of)
    daily = [*map(add_up, days.values())]
    if FEWEST_DAYS <= len(days) <= MOST_POINTS:
        return Chart(True, list(days), daily, daily)
    size = -(-len(attempts) // MOST_POINTS)
    runs = [attempts[start : start + size] for start in range(0, len(attempts), size)]
    return Chart(len(days) > MOST_POINTS, [day_of(run[-1]) for run in runs], [*map(add_up, runs)], daily)


def charts(report: LearnerReport) -> dict[str, Chart]:
    """One for each track, by its title."""
    if report.history:
        return {report.source: chart(report.history.lessons, imported.local_day, imported.figures)}
    return {str(track): chart(found, local_day, figures) for track, found in report.work.tracks.items()}


def key_history(work: Work, key: str) -> list[tuple[date, Tally]]:
    """The key's tries in equal runs, oldest first, each with the day on which it ended."""
    from eyesup.reports.groups import runs

    found = runs(work.strokes, [one.strokes for one in work.typed], key, FEWEST_KEY_TRIES, KEY_POINTS)
    return [(local_day(work.typed[index]), tally) for index, tally in found]


def _by_day(attempts: Iterable[T], day_of: Callable[[T], date]) -> dict[date, list[T]]:
    days = defaultdict(list)
    for attempt in attempts:
        days[day_of(attempt)].append(attempt)
    return dict(sorted(days.items()))
