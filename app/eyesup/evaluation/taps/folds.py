"""Splits recordings by person, and holds what each experiment needs of a split."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from eyesup.calibration.taps.training import Examples
from eyesup.errors import UserError
from eyesup.evaluation.taps.corpus import Take
from eyesup.recognition.layers import Array, Weights
from eyesup.recognition.taps import network
from eyesup.recognition.taps.labels import classes
from eyesup.recognition.taps.model import likeliest
from eyesup.recognition.taps.vector import Inputs

MOST_FOLDS = 4


@dataclass(frozen=True, slots=True)
class Fold:
    seen: list[Take]
    unseen: list[Take]
    network: Weights  # of all heads, trained on `seen`
    alone: dict[str, Weights]  # a network for each head


def tappers(takes: Sequence[Take]) -> list[str]:
    return sorted({take.person for take in takes if len(take.marks) and not take.one_axis})


def splits(takes: Sequence[Take]) -> list[tuple[list[Take], list[Take]]]:
    """Each leaves out some tappers and a share of every no-tap set's people. The unseen phone is in none."""
    takes = [take for take in takes if not take.one_axis]
    if len(tappers(takes)) == 1:
        takes = [half for take in takes for half in _halves(take)]
    people = tappers(takes)
    count = min(MOST_FOLDS, len(people))
    if count < 2:
        raise UserError("the recordings hold too few marked taps: a `tap` column or a marks.csv gives them")
    others = sorted((take.source, take.person) for take in takes)  # one person may be in two sets
    order = list(dict.fromkeys([*people, *(person for _, person in others)]))
    folds = [order.index(take.person) % count for take in takes]
    return [
        (
            [take for take, its in zip(takes, folds, strict=True) if its != fold],
            [take for take, its in zip(takes, folds, strict=True) if its == fold],
        )
        for fold in range(count)
    ]


def _halves(take: Take) -> list[Take]:
    """With one tapper, their earlier and later taps stand in for two people."""
    if len(take.marks) < 2:
        return [take]
    halves = zip(("earlier", "later"), np.array_split(np.arange(len(take.marks)), 2), strict=True)
    return [
        replace(take, person=name, marks=take.marks[rows], labels=take.labels[rows]) for name, rows in halves
    ]


def answers(weights: Weights, head: str, taught: Examples, questions: Inputs) -> Array:
    """The network's answers in the head's columns, from among the classes that it was taught."""
    (found,) = network.predict(weights, questions, head)
    return found if head == "location" else likeliest(found, classes(taught.labels, head) or [0])[:, None]
