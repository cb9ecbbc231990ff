"""A learner's daily or weekly goal, and their streak."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from typing import ClassVar, Literal, NamedTuple

from eyesup.records.documents import Document


class Goal(Document, frozen=True):
    name: ClassVar[str] = "goal"

    minutes: int = 10
    every: Literal["day", "week"] = "day"


class Streak(NamedTuple):
    minutes: float  # so far today, or this week
    length: int  # days or weeks in a row on which the goal was met; the present one cannot break it
    longest: int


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
