"""Fits the skill model's prior, and measures how well its ranking predicts later misses."""

from collections.abc import Callable, Sequence
from math import exp
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar
from sklearn.linear_model import PoissonRegressor

from eyesup.practice import skill
from eyesup.practice.skill import Prior, Totals
from eyesup.practice.strokes import Stroke

WORST = 5
LETTER_SPREAD = 0.25  # letters are taken to differ in log difficulty by about this much
RESAMPLES = 2000

Keys = dict[str, Totals]


class Person(NamedTuple):
    earlier: Keys
    later: Keys
    whole: Keys


class Lift(NamedTuple):
    """Later misses on the worst letters, over what each person's overall rate on letters predicts."""

    pooled: float
    low: float  # the 95% interval, from resampling people
    high: float
    mean: float  # of each person's own ratio


def halves(trials: Sequence[list[Stroke]]) -> Person:
    middle = len(trials) // 2
    parts = trials[:middle], trials[middle:], trials
    return Person(*(skill.by_key(stroke for trial in part for stroke in trial) for part in parts))


def fit_prior(people: Sequence[Keys]) -> Prior:
    """A Poisson regression of each person's misses on the letter and on their slowness at it."""
    wholes = [skill.overall(keys.values()) for keys in people]
    cells = [(key, keys[key], whole) for keys, whole in zip(people, wholes, strict=True) for key in keys]

    def usual(chosen: Callable[[str], bool]) -> float:
        found = [(skill.slowness(own, whole), own.timed) for key, own, whole in cells if chosen(key)]
        return sum(slow * timed for slow, timed in found) / max(sum(timed for _, timed in found), 1)

    slowness = {letter: usual(letter.__eq__) for letter in ascii_lowercase}
    letters = [(key, own, whole) for key, own, whole in cells if key in slowness and whole.misses]
    misses = np.array([own.misses for _, own, _ in letters])
    exposure = np.array([own.samples * whole.misses / whole.samples for _, own, whole in letters])
    # Scaled so that the one ridge penalty holds the letters together and leaves slowness all but free.
    which = np.array([[key == letter for letter in ascii_lowercase] for key, _, _ in letters]) * LETTER_SPREAD
    slow = np.array([skill.slowness(own, whole, slowness[key]) for key, own, whole in letters])
    features = np.column_stack([which, slow])
    model = PoissonRegressor(alpha=1 / exposure.sum(), solver="newton-cholesky")
    model.fit(features, misses / exposure, sample_weight=exposure)
    counts = list(zip(misses, model.predict(features) * exposure, strict=True))
    firmness = minimize_scalar(
        lambda value: -sum(skill.log_evidence(*count, value) for count in counts), bounds=(1, 100)
    ).x
    return Prior(
        difficulty={
            letter: round(exp(model.intercept_ + weight * LETTER_SPREAD), 3)
            for letter, weight in zip(ascii_lowercase, model.coef_, strict=False)
        },
        slowness={letter: round(value, 3) for letter, value in slowness.items()},
        reach_slowness=round(usual(lambda key: not (key.islower() or key.isspace())), 3),
        slowness_power=round(float(model.coef_[-1]), 3),
        firmness=round(float(firmness), 1),
    )


def lift(people: Sequence[Person], rankings: Sequence[Sequence[str]]) -> Lift:
    rows = []
    for person, ranking in zip(people, rankings, strict=True):
        letters = skill.overall(totals for key, totals in person.later.items() if key.islower())
        chosen = [key for key in ranking if key.islower()][:WORST]
        worst = skill.overall(person.later.get(key, Totals()) for key in chosen)
        if letters.misses and worst.samples:
            rows.append((worst.misses, worst.samples * letters.misses / letters.samples))
    seen, expected = np.array(rows).T
    drawn = np.random.default_rng(0).integers(len(rows), size=(RESAMPLES, len(rows)))
    low, high = np.percentile(seen[drawn].sum(1) / expected[drawn].sum(1), [2.5, 97.5])
    return Lift(*map(float, (seen.sum() / expected.sum(), low, high, np.mean(seen / expected))))


def held_out_rankings(people: Sequence[Person]) -> list[list[str]]:
    """Each person's ranking from their earlier half, with a prior fitted to everyone else."""
    return [
        list(skill.needs(person.earlier, fit_prior([other.whole for other in people if other is not person])))
        for person in people
    ]


def by_miss_rate(keys: Keys) -> list[str]:
    return sorted(keys, key=lambda key: (-keys[key].misses / keys[key].samples, key))


def by_time(keys: Keys) -> list[str]:
    return sorted(keys, key=lambda key: (-(keys[key].time_ms or 0), key))


BASELINES = {"raw miss rate": by_miss_rate, "time alone": by_time}
