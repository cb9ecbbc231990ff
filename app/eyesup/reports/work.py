"""A learner's attempts over some dates, sorted into the tracks that keep their records apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone
from enum import StrEnum
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from eyesup.records.attempts import Summary
from eyesup.records.settings import Settings
from eyesup.records.store import Store

if TYPE_CHECKING:
    from eyesup.reports.groups import Strokes

COVERED = "covered"
DAY_S = 86_400


class Track(StrEnum):
    """Speeds on different tracks cannot be compared. The first three are the keyboard's."""

    LESSONS = "Lessons"
    OWN_TEXT = "Own texts"
    LETTERS = "Single letters"
    OTHER_LAYOUT = "Other layouts"
    AIR = "In the air"
    HEAD = "With the head"


KEYBOARD = (Track.LESSONS, Track.OWN_TEXT, Track.LETTERS)


class Period(NamedTuple):
    """Local dates, both included. None leaves that end open."""

    since: date | None = None
    until: date | None = None

    @property
    def title(self) -> str:
        if self.since and self.until:
            return f"{self.since} to {self.until}"
        return f"From {self.since}" if self.since else f"Up to {self.until}" if self.until else "All dates"

    def holds(self, day: date) -> bool:
        return (self.since or day) <= day <= (self.until or day)


class Figures(NamedTuple):
    """What some attempts add up to. None is a figure that they cannot give."""

    attempts: int
    minutes: float
    wpm: float | None
    accuracy: float | None
    eyes_up: float | None
    looks_a_minute: float | None


class Source(NamedTuple):
    """The sums of a track of practice here, or of another tutor's history."""

    title: str
    attempts: int
    minutes: float
    wpm: float | None
    best_wpm: float | None
    accuracy: float | None
    imported: bool = False

    @property
    def label(self) -> str:
        return f"{self.title} (imported)" if self.imported else self.title


def figures(attempts: Sequence[Summary]) -> Figures:
    seconds = timed_s = watched_s = 0.0
    timed = correct = entered = measured = looked = looks = 0
    for attempt in attempts:
        found = attempt.measures
        seconds += found.seconds
        correct += found.c
        entered += found.c + found.inf + found.fixed
        measured += found.measured
        looked += found.looked
        if found.wpm and found.credible:
            timed += found.timed
            timed_s += found.seconds
            if found.measured:  # time for which the sensor was lost is left out
                looks += found.looks or 0
                watched_s += found.seconds * min(found.measured / max(found.keys, 1), 1)
    return Figures(
        attempts=len(attempts),
        minutes=seconds / 60,
        wpm=timed / timed_s * 12 if timed_s else None,
        accuracy=correct / entered if entered else None,
        eyes_up=1 - looked / measured if measured else None,
        looks_a_minute=looks / watched_s * 60 if watched_s else None,
    )


def best_wpm(attempts: Sequence[Summary]) -> float | None:
    earned = (one.measures.wpm for one in attempts if one.measures.can_earn and not one.unfinished)
    return max(filter(None, earned), default=None)


def local_time(attempt: Summary) -> datetime:
    """When it began on the learner's clock. A time given in UTC is read on this computer's clock."""
    zone = timezone(timedelta(seconds=attempt.utc_offset_s)) if attempt.utc_offset_s else None
    return datetime.fromtimestamp(attempt.started_s, zone)


def local_day(attempt: Summary) -> date:
    return local_time(attempt).date()


@dataclass(frozen=True)
class Work:
    attempts: list[Summary]  # oldest first
    layout: str

    @cached_property
    def tracks(self) -> dict[Track, list[Summary]]:
        """Only those with work on them."""
        found: dict[Track, list[Summary]] = {track: [] for track in Track}
        for attempt, track in zip(self.attempts, self._track_of_each, strict=True):
            found[track].append(attempt)
        return {track: attempts for track, attempts in found.items() if attempts}

    @cached_property
    def layouts(self) -> list[str]:
        """All that were typed on."""
        return sorted({one.layout for one in self.attempts if one.layout and one.input == "keys"})

    @cached_property
    def main_track(self) -> Track:
        """The one that headline figures come from: lessons, unless there are none."""
        return next((track for track in KEYBOARD if track in self.tracks), Track.LESSONS)

    @property
    def main(self) -> list[Summary]:
        return self.tracks.get(self.main_track, [])

    @cached_property
    def typed(self) -> list[Summary]:
        """The attempts at the keyboard, on this layout."""
        both = zip(self.attempts, self._track_of_each, strict=True)
        return [attempt for attempt, track in both if track in KEYBOARD]

    @cached_property
    def strokes(self) -> "Strokes":
        """Those of `typed`, less the times that are inhuman or that are mostly a reaction to a prompt."""
        from eyesup.reports.groups import joined  # numpy, which a learner's first figures do without

        prompted = () if self.main_track is Track.LETTERS else self.tracks.get(Track.LETTERS, ())
        untimed = {one.id for one in prompted}
        timed = [one.id not in untimed and one.measures.credible for one in self.typed]
        return joined([one.strokes for one in self.typed], timed)

    @cached_property
    def _track_of_each(self) -> list[Track]:
        return [self._track(attempt) for attempt in self.attempts]

    def _track(self, attempt: Summary) -> Track:
        if attempt.input != "keys":
            return Track.AIR if attempt.input == "air" else Track.HEAD
        if attempt.layout and attempt.layout != self.layout:
            return Track.OTHER_LAYOUT
        if attempt.kind in ("letters", COVERED):
            return Track.LETTERS
        return Track.OWN_TEXT if attempt.kind == "text" and not attempt.assignment else Track.LESSONS


def read_work(store: Store, learner_id: str, period: Period, layout: str | None = None) -> Work:
    """With no layout named, it is the one last typed on."""
    since_s = _utc_midnight_s(period.since) - DAY_S if period.since else -inf
    until_s = _utc_midnight_s(period.until) + 2 * DAY_S if period.until else inf
    attempts = store.attempts.summaries(learner_id, since_s, until_s)  # wide enough for any time zone
    if any(period):
        attempts = [attempt for attempt in attempts if period.holds(local_day(attempt))]
    named = (one.layout for one in reversed(attempts) if one.layout and one.input == "keys")
    return Work(attempts, layout or next(named, "") or store.documents.read(learner_id, Settings).layout)


def _utc_midnight_s(day: date) -> float:
    return (datetime.combine(day, time()) - datetime(1970, 1, 1)).total_seconds()
