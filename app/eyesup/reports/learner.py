"""The difficult-key report on one learner."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from eyesup.errors import UserError
from eyesup.keyboard.layout import Layout, layout_names, load_layout
from eyesup.practice import skill
from eyesup.practice.log import SIMULATED
from eyesup.records.learners import Learner
from eyesup.records.store import Store
from eyesup.reports import imported as histories
from eyesup.reports.covered import covered_typos
from eyesup.reports.imported import Imported, read_imported
from eyesup.reports.lines import Line, line, lines
from eyesup.reports.table import HEAD_DOWN_ONLY, NOT_MEASURED
from eyesup.reports.tally import Tally
from eyesup.reports.verdicts import Judgement, judge
from eyesup.reports.work import Figures, Period, Source, Work, best_wpm, figures, local_day, read_work

if TYPE_CHECKING:
    from eyesup.reports.groups import Groups

DIFFICULT_KEYS = 10
DRILL_KEYS = 5
SLOW_PAIRS = 20
RECENT_TRIES = 300  # a key is judged on this many of its latest tries, so that old trouble is forgotten
RECENT_STROKES = 50_000  # the same for pairs, over all of them
FEWEST_FOR_TREND = 6  # attempts


@dataclass(frozen=True)
class LearnerReport:
    """Holds what was read from the store. Each figure is worked out when first asked for."""

    learner: Learner
    period: Period
    work: Work
    covered: dict[str, int]
    calibration: str
    disputed_looks: int
    imported: list[Imported]
    history: Imported | None = None  # the other tutor's history that it is on, in place of work done here

    @property
    def source(self) -> str:
        return self.history.source.label if self.history else "Eyes Up"

    def of_source(self, title: str | None) -> "LearnerReport":
        """The report on this tutor's history. With none named, the fullest stands in for no work here."""
        named = [one for one in self.imported if not title or one.source.title.casefold() == title.casefold()]
        if title and not named:
            raise UserError(f"{self.learner.name} has no history from {title!r} on these dates")
        if not named or (self.work.attempts and not title):
            return self
        fullest = max(named, key=lambda one: (bool(one.lessons[-1].keys), one.source.minutes))
        return replace(self, work=Work([], self.work.layout), covered={}, history=fullest)

    @cached_property
    def headline(self) -> Figures:
        """Speed and accuracy are the main track's, looks the keyboard's, and the rest counts all work."""
        if self.history:
            return histories.figures(self.history.lessons)
        main, attempts = figures(self.work.main), self.work.attempts
        typed = main if len(self.work.typed) == main.attempts else figures(self.work.typed)
        minutes = sum(attempt.measures.seconds for attempt in attempts) / 60
        return Figures(len(attempts), minutes, main.wpm, main.accuracy, typed.eyes_up, typed.looks_a_minute)

    @cached_property
    def trend_wpm(self) -> float | None:
        """The speed of the later half of the attempts, less that of the earlier half."""
        main = self.work.main
        earlier, later = figures(main[: len(main) // 2]).wpm, figures(main[len(main) // 2 :]).wpm
        return later - earlier if earlier and later and len(main) >= FEWEST_FOR_TREND else None

    @property
    def last_seen(self) -> date | None:
        if self.history:
            return histories.local_day(self.history.lessons[-1])
        return local_day(self.work.attempts[-1]) if self.work.attempts else None

    @cached_property
    def head_down_only(self) -> bool:
        return any(attempt.head_down_only and attempt.measures.measured for attempt in self.work.typed)

    @property
    def looks_seen(self) -> str:
        """Which looks the figures can hold."""
        if self.headline.eyes_up is None:
            return NOT_MEASURED
        return HEAD_DOWN_ONLY if self.head_down_only else "all looks"

    @property
    def layout(self) -> Layout:
        return drawable(self.work.layout)

    @cached_property
    def recent(self) -> dict[str, Tally]:
        return (
            self.history.keys() if self.history else self._by_key.tallies(self._by_key.latest(RECENT_TRIES))
        )

    @cached_property
    def judgements(self) -> dict[str, Judgement]:
        """For every key that was met, the one most worth practising first."""
        whole = skill.overall(self.recent.values())
        return {
            key: judge(
                self.recent[key], skill.key_slowness(key, self.recent[key], whole), self.covered.get(key)
            )
            for key in self._ranking
        }

    @property
    def difficult_keys(self) -> list[str]:
        return [key for key in self._ranking if not key.isspace()][:DIFFICULT_KEYS]

    @cached_property
    def keys_to_work_on(self) -> list[str]:
        return [
            key for key, found in self.judgements.items() if found.verdict.needs_work and not key.isspace()
        ]

    @property
    def drill_keys(self) -> list[str]:
        return (self.keys_to_work_on or self.difficult_keys)[:DRILL_KEYS]

    @property
    def advice(self) -> dict[Judgement, list[str]]:
        """Each judgement that calls for work, with the keys that it is for."""
        found: dict[Judgement, list[str]] = {}
        for key in self.keys_to_work_on:
            found.setdefault(self.judgements[key], []).append(key)
        return found

    def mark(self, key: str) -> str:
        return self.judgements[key].verdict.mark if key in self.judgements else ""

    @cached_property
    def keys(self) -> list[Line]:
        """By the trouble to expect, worst first."""
        if self.history:
            return [line(key, self.recent[key]) for key in self._ranking]
        found = lines(self._by_key)
        return [found[key] for key in self._ranking]

    @property
    def keys_by_verdict(self) -> list[Line]:
        """The same, but those whose verdict calls for work come first."""
        return sorted(self.keys, key=lambda one: one.key not in self.keys_to_work_on)

    @cached_property
    def fingers(self) -> list[Line]:
        layout = self.layout
        owners = sorted((finger, key) for key in self._by_key.names if (finger := layout.finger(key)))
        return list(lines(self._by_key.merged({key: finger.title for finger, key in owners})).values())

    def weakest_of(self, finger_title: str) -> list[str]:
        layout = self.layout
        own = (
            key for key in self._ranking if (finger := layout.finger(key)) and finger.title == finger_title
        )
        return list(own)[:DRILL_KEYS]

    @cached_property
    def pairs(self) -> list[Line]:
        """The slowest pairs within words, slowest first."""
        from eyesup.reports.groups import by_pair

        groups = by_pair(self.work.strokes[-RECENT_STROKES:])
        within = {pair: found for pair, found in groups.tallies().items() if skill.is_pair(pair)}
        slowest = list(skill.slow_pairs(within))[:SLOW_PAIRS]
        return list(lines(groups.merged({pair: pair for pair in slowest})).values())

    @cached_property
    def sources(self) -> list[Source]:
        sums = [
            (track, figures(attempts), best_wpm(attempts)) for track, attempts in self.work.tracks.items()
        ]
        own = [Source(track, *found[:3], best, found.accuracy) for track, found, best in sums]
        return own + [history.source for history in self.imported]

    @cached_property
    def _by_key(self) -> "Groups":
        from eyesup.reports.groups import by_key

        return by_key(self.work.strokes)

    @cached_property
    def _ranking(self) -> list[str]:
        needs = skill.needs(self.recent)
        return [*needs, *(key for key in self.recent if key not in needs)]


def drawable(layout: str | None) -> Layout:
    """An imported log may name a layout that we cannot draw, or none."""
    return load_layout(layout if layout and layout in layout_names() else "us")


def learner_report(
    store: Store, learner: Learner, period: Period, layout: str | None = None, *, imported: bool = True
) -> LearnerReport:
    work = read_work(store, learner.id, period, layout)
    return LearnerReport(
        learner,
        period,
        work,
        covered=covered_typos(store, work),
        calibration=_calibration(store, learner.id, work),
        disputed_looks=store.attempts.disputed_looks(learner.id),
        imported=read_imported(store, learner.id, period) if imported else [],
    )


def _calibration(store: Store, learner_id: str, work: Work) -> str:
    if made := [one for one in store.calibrations.all(learner_id, "glances") if one.sensor != SIMULATED]:
        return "passed" if made[0].passed else "failed"
    # A calibration stays on the computer where it was made, but only a passed one gives verdicts.
    return (
        "passed elsewhere" if any(one.sensor and one.measures.measured for one in work.attempts) else "none"
    )
