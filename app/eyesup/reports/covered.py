"""Reads the covered-keyboard test, which shows the keys that a learner cannot find by touch."""

from collections import Counter

from eyesup.practice.characters import characters
from eyesup.practice.log import Attempt, apply
from eyesup.practice.strokes import unpack
from eyesup.records.store import Store
from eyesup.reports.work import COVERED, DAY_S, Track, Work

ROUNDS = 3  # the paper asks for each letter this many times
FRESH_S = 60 * DAY_S  # after this much further practice, a test no longer describes the learner


def covered_typos(store: Store, work: Work) -> dict[str, int]:
    """The typos on each key in its latest three prompts. A key with fewer prompts is left out."""
    prompts: Counter[str] = Counter()
    typos: Counter[str] = Counter()
    for test in reversed(work.tracks.get(Track.LETTERS, [])):
        if test.kind != COVERED or work.typed[-1].started_s - test.started_s > FRESH_S:
            continue
        missed: list[str] = []
        for stroke in reversed(unpack(test.strokes)):
            prompts[stroke.key] += 1
            if stroke.missed and prompts[stroke.key] <= ROUNDS:
                missed.append(stroke.key)
        if missed and (attempt := store.attempts.get(test.id)):
            typos.update(missed + [key for key in _repeated_typos(attempt) if key in missed])
    return {key: typos[key] for key, count in prompts.items() if count >= ROUNDS}


def _repeated_typos(attempt: Attempt) -> list[str]:
    """The key of each wrong press after the first at one prompt, which the paper counts too."""
    target = characters(attempt.target)
    typed: list[str] = []
    wrong: Counter[int] = Counter()
    for event in attempt.events:
        apply(event, typed)
        if event.text and not event.repeat and 0 < len(typed) <= len(target):
            wrong[len(typed) - 1] += typed[-1] != target[len(typed) - 1]
    return [target[place] for place, count in wrong.items() for _ in range(count - 1)]
