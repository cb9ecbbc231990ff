"""Scripted practice with planted weak keys, for the tests of reports and their screens."""

from datetime import UTC, datetime, timedelta
from string import ascii_lowercase

from eyesup.practice.log import Attempt, Event
from eyesup.records.classes import enrol, find_or_add_class

PANGRAM = "the quick brown fox jumps over the lazy dog"
START = datetime(2026, 3, 2, 12, tzinfo=UTC)


def attempt(target=PANGRAM, *, misses="", looks=None, slow="", gap_ms=300, day=0, **fields):
    """Each key of `misses` is first typed as 1. With `looks` a sensor is on, and those keys are looked at."""
    events, now = [], 0
    for key in target:
        looked = None if looks is None else key in looks
        now += gap_ms * (5 if key in slow else 1)
        if key in misses:
            events += [Event(now, "1", looked=looked), Event(now + gap_ms, delete=1)]
            now += 2 * gap_ms
        events.append(Event(now, key, looked=looked))
    return Attempt(target, tuple(events), **{"started": START + timedelta(day), **fields})


def practise(store, name, times=12, *, first_day=0, **manner):
    """One attempt a day."""
    with store.transaction():
        learner = store.learners.find_or_add(name)
        for day in range(first_day, first_day + times):
            store.attempts.add(learner.id, attempt(day=day, **manner))
    return learner


def covered_test(misses="", day=20):
    return attempt(ascii_lowercase * 3, misses=misses, day=day, kind="covered")


def small_class(store, name="5B"):
    """Bo misses keys, Cy looks down, Di is slow, Ed never came, and Al and Flo are fine."""
    school_class = find_or_add_class(store, name)
    for learner in (
        practise(store, "Al", looks=""),
        practise(store, "Bo", misses="oeqx"),
        practise(store, "Cy", looks="oeurhqx", head_down_only=True, sensor="camera"),
        practise(store, "Di", gap_ms=900),
        store.learners.add("Ed"),
        practise(store, "Flo", gap_ms=250),
    ):
        enrol(store, school_class.id, learner.id)
    return school_class
