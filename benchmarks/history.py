"""Fills a store with simulated attempts, quickly, for benchmarks and screenshots.

As a command it fills the store that EYESUP_HOME names: `history.py LEARNERS ATTEMPTS_EACH`.
"""

import os
import random
import sys
import time
from datetime import UTC, datetime

from eyesup.practice.log import Attempt, Event
from eyesup.records.classes import SchoolClass, enrol, find_or_add_class
from eyesup.records.learners import Learner, new_id
from eyesup.records.store import Store, open_store

TEXT = """the quick brown fox jumps over lazy dog and then we walk home with five dozen green boxes of paper
before school starts, my friend asks why zebras enjoy quiet music. You can make it very well"""
NEIGHBOURS = "qwertyuiopasdfghjklzxcvbnm"
WORDS_AN_ATTEMPT = 24
TYPED = 20  # attempts that are simulated key by key for each learner; the rest are copies of them
CLASS_SIZE = 30
DAY_S = 86_400


def simulate(person: int, skill: float, rng: random.Random) -> Attempt:
    """One attempt by a made-up learner with weak and looked-at keys of their own. Skill runs from 0 to 1."""
    traits = random.Random(person)
    weak, watched = (
        traits.sample(NEIGHBOURS, traits.randint(1, 4)),
        traits.sample(NEIGHBOURS, traits.randint(0, 6)),
    )
    usual_ms, sensed = traits.uniform(250, 700) * (1.3 - 0.6 * skill), person % 4 != 3
    target = " ".join(rng.choices(TEXT.split(), k=WORDS_AN_ATTEMPT))
    events, now = [], 0.0
    for key in target:
        looked = rng.random() < (0.6 - 0.35 * skill if key in watched else 0.005) if sensed else None
        now += usual_ms * rng.lognormvariate(0, 0.35) * (1.7 if key in weak or looked else 1)
        if not looked and rng.random() < (0.25 if key in weak else 0.04) * (1.2 - 0.7 * skill):
            slip = NEIGHBOURS[NEIGHBOURS.find(key) - 1]
            events += [Event(round(now), slip, looked=looked), Event(round(now + usual_ms), delete=1)]
            now += 2 * usual_ms
        events.append(Event(round(now), key, looked=looked))
    return Attempt(target, tuple(events), started=datetime.now(UTC), kind="words", layout="us")


def add_attempts(store: Store, learner: Learner, count: int, days: int = 90, person: int = 0) -> None:
    """Spread `count` attempts over the days up to now."""
    rng, typed = random.Random(person), min(count, TYPED)
    with store.transaction():
        for number in range(typed):
            store.attempts.add(learner.id, simulate(person, number / typed, rng))
        rows = store.db.execute(
            "SELECT number FROM attempts WHERE learner = ? ORDER BY number", (learner.id,)
        )
        models = [number for (number,) in rows][-typed:]
        _copy(store, learner, models, count, days)
        store.db.executemany("DELETE FROM attempts WHERE number = ?", [(number,) for number in models])


def add_school(store: Store, learners: int, attempts_each: int) -> list[SchoolClass]:
    """Classes of 30. Those after the first repeat its pupils' work under other names."""
    classes = [find_or_add_class(store, f"Class {n + 1}") for n in range(-(-learners // CLASS_SIZE))]
    first: list[list[int]] = []
    for number in range(learners):
        with store.transaction():
            learner = store.learners.add(f"Simulated {number + 1:02}")
            enrol(store, classes[number // CLASS_SIZE].id, learner.id)
            if number < CLASS_SIZE:
                add_attempts(store, learner, attempts_each, person=number)
                rows = store.db.execute("SELECT number FROM attempts WHERE learner = ?", (learner.id,))
                first.append([row[0] for row in rows])
            else:
                _copy(store, learner, first[number % CLASS_SIZE], attempts_each, days=90, logs=False)
    return classes


def _copy(
    store: Store, learner: Learner, models: list[int], count: int, days: int, logs: bool = True
) -> None:
    """Copy rows in SQL, which is a hundred times as fast as measuring each attempt."""
    names = [row[1] for row in store.db.execute("PRAGMA table_info(attempts)")]
    same = ", ".join(name for name in names if name not in ("number", "id", "learner", "started_s"))
    insert = f"""INSERT INTO attempts (id, learner, started_s, {same})
        SELECT ?, ?, ?, {same} FROM attempts WHERE number = ?"""
    for index in range(count):
        model, started_s = (
            models[index * len(models) // count],
            time.time() - days * DAY_S * (1 - (index + 1) / count),
        )
        made = store.db.execute(insert, (new_id(), learner.id, started_s, model)).lastrowid
        if logs:
            store.db.execute("INSERT INTO logs SELECT ?, log FROM logs WHERE attempt = ?", (made, model))


if __name__ == "__main__":
    if len(sys.argv) != 3 or not os.environ.get("EYESUP_HOME"):
        sys.exit(__doc__)
    with open_store() as opened:
        add_school(opened, int(sys.argv[1]), int(sys.argv[2]))
