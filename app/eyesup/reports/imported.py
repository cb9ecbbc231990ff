"""Other tutors' history, kept apart because each tutor measures in its own way."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from math import log
from typing import NamedTuple

from eyesup.records.history import Summary, history_of
from eyesup.records.store import Store
from eyesup.reports.tally import Tally
from eyesup.reports.work import Figures, Period, Source

RECENT_LESSONS = 500


class Imported(NamedTuple):
    source: Source
    lessons: list[Summary]  # oldest first

    def keys(self) -> dict[str, Tally]:
        """The totals of the latest lessons. Only keybr has any."""
        found: dict[str, Tally] = defaultdict(Tally)
        for key in (key for lesson in self.lessons[-RECENT_LESSONS:] for key in lesson.keys):
            totals = found[key.key]
            totals.samples += key.samples
            totals.misses += min(key.misses, key.samples)
            if key.time_ms and key.time_ms > 0:
                totals.timed += key.samples
                totals.log_ms += key.samples * log(key.time_ms)
        return {key: totals for key, totals in found.items() if totals.samples}


def read_imported(store: Store, learner_id: str, period: Period) -> list[Imported]:
    by_source = defaultdict(list)
    for lesson in history_of(store, learner_id):
        if period.holds(local_day(lesson)):
            by_source[lesson.source].append(lesson)
    return [Imported(_source(name, lessons), lessons) for name, lessons in by_source.items()]


def local_day(lesson: Summary) -> date:
    return date.fromtimestamp(lesson.started.timestamp())


def figures(lessons: Sequence[Summary]) -> Figures:
    wpm = _weighted((lesson.wpm, lesson.seconds) for lesson in lessons)
    accuracy = _weighted((lesson.accuracy, lesson.characters) for lesson in lessons)
    return Figures(len(lessons), sum(lesson.seconds for lesson in lessons) / 60, wpm, accuracy, None, None)


def _source(name: str, lessons: list[Summary]) -> Source:
    found, best = figures(lessons), max(filter(None, (lesson.wpm for lesson in lessons)), default=None)
    return Source(name, found.attempts, found.minutes, found.wpm, best, found.accuracy, imported=True)


def _weighted(pairs: Iterable[tuple[float | None, float]]) -> float | None:
    known = [(value, weight) for value, weight in pairs if value is not None and weight > 0]
    return (
        sum(value * weight for value, weight in known) / sum(weight for _, weight in known) if known else None
    )
