"""A learner's figures day by day, and their goal and streak in local time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import ClassVar, Literal, NamedTuple, TypeVar

import numpy as np

from eyesup.practice.strokes import PACKED
from eyesup.records.attempts import Summary
from eyesup.records.documents import Document
from eyesup.reports import imported
from eyesup.reports.learner import LearnerReport
from eyesup.reports.tally import Groups, Tally
from eyesup.reports.work import Figures, Work, figures, local_day

FEWEST_DAYS = 3  # with fewer, a chart has a point for each attempt
MOST_ATTEMPT_POINTS = 60
KEY_POINTS = 30
FEWEST_KEY_TRIES = 10  # for one point of a key's history


T = TypeVar("T")


class Goal(Document, frozen=True):
    name: ClassVar[str] = "goal"

    minutes: int = 10
    every: Literal["day", "week"] = "day"


class Streak(NamedTuple):
    minutes: float  # so far today, or this week
    length: int  # days or weeks in a row on which the goal was met; the present one cannot break it
    longest: int


class Chart(NamedTuple):
    daily: bool  # otherwise each point is a few attempts
    days: list[date]
    points: list[Figures]
    first_day: Figures


def minutes_by_day(attempts: Iterable[Summary]) -> dict[date, float]:
    days = _by_day(attempts, local_day)
    return {day: sum(one.measures.seconds for one in found) / 60 for day, found in days.items()}


def streak(minutes: Mapping[date, float], goal: Goal, today: date) -> Streak:
    def span(day: date) -> int:
        return day.toordinal() if goal.every == "day" else (day.toordinal() - 1) // 7  # day 1 is a Monday

    done: dict[int, float] = defaultdict(float)
    for day, amount in minutes.items():
        done[span(day)] += amount
    runs: dict[int, int] = {}
    for met in sorted(number for number, amount in done.items() if amount >= goal.minutes):
        runs[met] = runs.get(met - 1, 0) + 1
    now = span(today)
    return Streak(done[now], runs.get(now) or runs.get(now - 1, 0), max(runs.values(), default=0))


def chart(
    attempts: Sequence[T], day_of: Callable[[T], date], add_up: Callable[[Sequence[T]], Figures]
) -> Chart:
    """Of at least one attempt, ours or another tutor's."""
    days = _by_day(attempts, day_of)
    daily = [*map(add_up, days.values())]
    if len(days) >= FEWEST_DAYS:
        return Chart(True, list(days), daily, daily[0])
    size = len(attempts) // (MOST_ATTEMPT_POINTS + 1) + 1
    runs = [attempts[start : start + size] for start in range(0, len(attempts), size)]
    return Chart(False, [day_of(run[0]) for run in runs], [*map(add_up, runs)], daily[0])


def charts(report: LearnerReport) -> dict[str, Chart]:
    """One for each track and each other tutor, by its title."""
    own = {str(track): chart(found, local_day, figures) for track, found in report.work.tracks.items()}
    return own | {
        history.source.label: chart(history.lessons, imported.local_day, imported.figures)
        for history in report.imported
    }


def key_history(work: Work, key: str) -> list[tuple[date, Tally]]:
    """The key's tries in equal runs, oldest first, each with the day on which it ended."""
    places = np.flatnonzero(work.strokes["key"] == ord(key))
    if not len(places):
        return []
    count = min(max(len(places) // FEWEST_KEY_TRIES, 1), KEY_POINTS)
    member = np.arange(len(places)) * count // len(places)
    runs = Groups(work.strokes.take(places), member, [str(run) for run in range(count)])
    ends = np.cumsum([len(attempt.strokes) // PACKED.size for attempt in work.typed])
    closing = np.searchsorted(ends, places[runs.sizes.cumsum() - 1], side="right")
    days = [local_day(work.typed[index]) for index in closing]
    return list(zip(days, runs.tallies().values(), strict=True))


def _by_day(attempts: Iterable[T], day_of: Callable[[T], date]) -> dict[date, list[T]]:
    days = defaultdict(list)
    for attempt in attempts:
        days[day_of(attempt)].append(attempt)
    return dict(sorted(days.items()))
