"""Fits an RBF SVM to one person: greedy feature selection, a grid search, and a cautious threshold."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import numpy as np
import sklearn
from msgspec.structs import replace
from numpy.typing import NDArray
from sklearn.svm import SVC

from eyesup.calibration.folds import Indices, blocked_folds
from eyesup.recognition.svm import Svm
from eyesup.signals.block import Floats

Labels = NDArray[np.bool_]

GRID = tuple(product((3.0, 1.0, 10.0), (0.15, 0.05, 0.5)))  # C and gamma; selection uses the first
INNER_FOLDS = 3
MOST_FEATURES = 5
LEAST_GAIN = 0.03  # in hinge loss; a feature that gains less is fitting noise
MOST_SEARCHED = 450  # rows; more only slow the search
ACCUSATION_COST = 2.0  # against a missed look
FLAGGED_SHARE = 0.005  # of the negative class may score above the threshold
HIGHEST_THRESHOLD = 0.7  # the positive class lies at 1, and one wrong label must not put it out of reach


def greedy(
    loss: Callable[[list[int]], float], first: Sequence[int], offered: Sequence[int], most: int, gain: float
) -> list[int]:
    """Forward selection: the best of `first`, then whichever feature lowers the loss most, by over `gain`."""
    chosen: list[int] = []
    best, choices = np.inf, first
    while choices and len(chosen) < most:
        found, column = min((loss([*chosen, column]), column) for column in choices)
        if found >= best - gain:
            break
        best, chosen = found, [*chosen, column]
        choices = [column for column in offered if column not in chosen]
    return chosen


def tune(features: Floats, labels: Labels, blocks: Indices, leading: Sequence[int]) -> Svm | None:
    """The best SVM by time-blocked cross-validation, or None if there is nothing to learn from."""
    scale = features.std(axis=0)
    offered = np.flatnonzero(scale > 1e-6).tolist()
    first = [column for column in leading if column in offered]
    points = features / np.where(scale > 1e-6, scale, 1)
    some = np.unique(np.linspace(0, len(labels) - 1, MOST_SEARCHED).astype(int))
    folds = [
        (some[train], some[test]) for train, test in blocked_folds(blocks[some], labels[some], INNER_FOLDS)
    ]
    if not first or not all(0 < labels[train].sum() < len(train) for train, _ in folds):
        return None
    weights = np.where(labels, 1 / labels.mean(), ACCUSATION_COST / (1 - labels.mean())) / (
        1 + ACCUSATION_COST
    )

    def fit(rows: Indices, columns: list[int], c: float, gamma: float) -> Svm:
        chosen = points[rows][:, columns]
        svc: Any = SVC(C=c, gamma=gamma).fit(chosen, labels[rows], sample_weight=weights[rows])
        seen = features[rows][:, columns]
        return Svm(
            columns, seen.min(axis=0).tolist(), seen.max(axis=0).tolist(), scale[columns].tolist(), gamma,
            svc.support_vectors_.tolist(), svc.dual_coef_[0].tolist(), float(svc.intercept_[0]),
        )  # fmt: skip

    def held_out(columns: list[int], setting: tuple[float, float]) -> Floats:
        scores = np.zeros(len(labels))
        for train, test in folds:
            scores[test] = fit(train, columns, *setting).scores(features[test])
        return scores.take(some)

    def loss(columns: list[int], setting: tuple[float, float] = GRID[0]) -> float:
        margins = held_out(columns, setting) * np.where(labels[some], 1, -1)
        unusual = (columns[0] != first[0]) + (setting != GRID[0]) / 2  # must earn its place
        return float(np.mean(weights[some] * np.clip(1 - margins, 0, 2))) + LEAST_GAIN * unusual

    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        columns = greedy(loss, first, offered, MOST_FEATURES, LEAST_GAIN)
        setting = min(GRID, key=lambda each: loss(columns, each))
        negatives = held_out(columns, setting)[~labels[some]]
        svm = fit(np.arange(len(labels)), columns, *setting)
    threshold = float(np.clip(np.quantile(negatives, 1 - FLAGGED_SHARE), 0, HIGHEST_THRESHOLD))
    return replace(svm, bias=svm.bias - threshold)
