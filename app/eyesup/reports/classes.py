"""The report on a class: its learners, who needs attention, and the keys that trouble most of them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from statistics import median
from typing import NamedTuple

from eyesup.practice.measures import RECORD_ACCURACY
from eyesup.practice.skill import FEWEST_SAMPLES
from eyesup.records.classes import SchoolClass, distinct_names, pupils
from eyesup.records.store import Store
from eyesup.reports.learner import DRILL_KEYS, LearnerReport, learner_report
from eyesup.reports.verdicts import Verdict
from eyesup.reports.work import Period

# When a learner needs attention. These are set by judgement.
AWAY_DAYS = 7  # behind the latest practice of anyone in the class, so that a holiday flags nobody
EYES_UP = 0.8
SLOW_SHARE = 0.6  # of the class's median speed
FALLING_SHARE = 0.15  # of their own speed
FEWEST_WEAK = 4  # keys that need work
WEAK_TIMES = 1.5  # the class's median number of them: what troubles everyone is for the whole class
FEWEST_TO_COMPARE = 5  # learners
COMMON_SHARE = 0.25  # of those who practised: a key that troubles so many is one to teach to all

MOST_MAP_KEYS = 40


class Reason(NamedTuple):
    why: str
    advice: str


class Attention(NamedTuple):
    report: LearnerReport
    reasons: list[Reason]  # the weightiest first

    @property
    def why(self) -> str:
        words = "; ".join(reason.why for reason in self.reasons)
        return words[0].upper() + words[1:]


@dataclass(frozen=True)
class ClassReport:
    school_class: SchoolClass
    period: Period
    learners: list[LearnerReport]

    @cached_property
    def names(self) -> dict[str, str]:
        """By id, with namesakes told apart."""
        return distinct_names([one.learner for one in self.learners])

    @property
    def head_down_only(self) -> bool:
        return any(one.head_down_only for one in self.learners)

    @cached_property
    def wpm(self) -> float | None:
        return _median(one.headline.wpm for one in self.learners)

    @property
    def accuracy(self) -> float | None:
        return _median(one.headline.accuracy for one in self.learners)

    @property
    def eyes_up(self) -> float | None:
        return _median(one.headline.eyes_up for one in self.learners)

    @property
    def active(self) -> int:
        return sum(bool(one.work.attempts) for one in self.learners)

    @cached_property
    def attention(self) -> list[Attention]:
        """Those with the most reasons first, and then the least accurate."""
        latest = max(filter(None, (one.last_seen for one in self.learners)), default=None)
        if not latest:
            return []
        found = [Attention(one, list(self._reasons(one, latest))) for one in self.learners]
        found.sort(key=lambda one: (-len(one.reasons), one.report.headline.accuracy or 1))
        return [one for one in found if one.reasons]

    @cached_property
    def troubled(self) -> dict[str, int]:
        """How many learners need work on each key, most first."""
        counts = Counter(key for one in self.learners for key in one.keys_to_work_on)
        return dict(counts.most_common())

    @property
    def common_keys(self) -> list[str]:
        fewest = max(COMMON_SHARE * self.active, 2)
        return [key for key, count in self.troubled.items() if count >= fewest][:DRILL_KEYS]

    @cached_property
    def map_keys(self) -> list[str]:
        """The columns of the heat map: small letters, then the other keys that most learners have met."""
        met = Counter(
            key
            for one in self.learners
            for key, found in one.recent.items()
            if not key.isspace() and (key.islower() or found.samples >= FEWEST_SAMPLES)
        )
        commonest = sorted(met, key=lambda key: (not key.islower(), -met[key], key))[:MOST_MAP_KEYS]
        return sorted(commonest, key=lambda key: (not key.islower(), key.isupper(), key))

    @cached_property
    def _usual_weak(self) -> float:
        counts = [len(one.keys_to_work_on) for one in self.learners if one.recent]
        return median(counts) if len(counts) >= FEWEST_TO_COMPARE else 0

    def _reasons(self, report: LearnerReport, latest: date) -> Iterator[Reason]:
        if not report.last_seen:
            yield Reason("no practice", "Check that they can find their name and start a lesson.")
            return
        _, _, wpm, accuracy, eyes_up, _ = report.headline
        verdicts = [report.judgements[key].verdict for key in report.keys_to_work_on]
        if eyes_up is not None and eyes_up < EYES_UP:
            habit = verdicts.count(Verdict.HABIT) > verdicts.count(Verdict.UNKNOWN)
            advice = "Mostly habit: turn penalties on." if habit else "Teach the reaches before any penalty."
            yield Reason(f"looks down for {1 - eyes_up:.0%} of keys", advice)
        if accuracy is not None and accuracy < RECORD_ACCURACY:
            yield Reason(f"accuracy {accuracy:.1%}", "Ask for accuracy before speed.")
        if len(verdicts) >= max(FEWEST_WEAK, WEAK_TIMES * self._usual_weak):
            yield Reason(f"{len(verdicts)} keys need work", "Assign a drill of the worst keys.")
        if wpm and self.wpm and wpm < SLOW_SHARE * self.wpm:
            yield Reason(f"slow at {wpm:.0f} WPM", "Check their hand position, and lower their goal.")
        if wpm and report.trend_wpm and report.trend_wpm < -FALLING_SHARE * wpm:
            advice = "Ask why. A dip is normal when someone stops looking."
            yield Reason(f"speed fell by {-report.trend_wpm:.0f} WPM", advice)
        if (away := (latest - report.last_seen).days) > AWAY_DAYS:
            yield Reason(f"last seen {away} days before the others", "Find them time to catch up.")
        if report.calibration == "failed":
            yield Reason("calibration failed", "Help them calibrate again; until then looks are not counted.")


def class_report(
    store: Store,
    school_class: SchoolClass,
    period: Period,
    layout: str | None = None,
    *,
    imported: bool = True,
) -> ClassReport:
    learners = [
        learner_report(store, pupil, period, layout, imported=imported)
        for pupil in pupils(store, school_class.id)
    ]
    return ClassReport(school_class, period, learners)


def _median(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return median(known) if known else None
