"""The paper's two classifiers: a random forest, and an SVM on greedily selected features."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import sklearn
from sklearn.ensemble import RandomForestClassifier
from sklearn.svm import SVC

from eyesup.calibration.folds import Indices, blocked_folds
from eyesup.calibration.tuning import Labels, greedy
from eyesup.recognition.glance.features import PAPER_STATISTICS, paper_features
from eyesup.signals.block import Block, Floats
from eyesup.signals.recording import Recording

TREES = 30
MOST_FEATURES = 10  # where the paper's accuracy levels off
MOST_SEARCHED = 400  # rows


def names(channels: Sequence[str]) -> list[str]:
    return [*(f"{channel}_{name}" for channel in channels for name in PAPER_STATISTICS), "interval"]


def examples(recording: Recording, channels: tuple[str, ...]) -> tuple[Floats, Labels]:
    """The features and the label of each labelled key."""
    block = Block(recording.block.times, channels, recording.block.pick(channels))
    table = paper_features(block, np.array([key.time_s for key in recording.keys]))
    rows = [row for row, key in enumerate(recording.keys) if key.looked is not None]
    return table[rows], np.array([recording.keys[row].looked for row in rows], dtype=bool)


def forest(train: Floats, labels: Labels, test: Floats) -> Labels:
    return _predict(RandomForestClassifier(TREES, random_state=0), train, labels, test)


def svm(train: Floats, labels: Labels, test: Floats, columns: Sequence[int]) -> Labels:
    return _predict(SVC(), train[:, columns], labels, test[:, columns])


def select(table: Floats, labels: Labels, blocks: Indices) -> list[int]:
    """The features for the SVM, by its errors on blocks of rows that are held out in turn."""
    some = np.unique(np.linspace(0, len(labels) - 1, MOST_SEARCHED).astype(int))
    table, labels = table[some], labels[some]
    folds = blocked_folds(blocks[some], labels, 2)

    def errors(columns: list[int]) -> float:
        wrong = (svm(table[fit], labels[fit], table[held], columns) != labels[held] for fit, held in folds)
        return float(sum(each.sum() for each in wrong))

    everything = range(table.shape[1])
    return greedy(errors, everything, everything, MOST_FEATURES, 0)


def _predict(classifier: Any, train: Floats, labels: Labels, test: Floats) -> Labels:
    """Features are standardised first, and a missing one takes the mean."""
    seen = train[np.isfinite(train).all(axis=1)]
    if labels.all() or not labels.any() or not len(seen):
        return np.full(len(test), labels.any())
    mean, spread = seen.mean(axis=0), np.maximum(seen.std(axis=0), 1e-9)
    train, test = (np.nan_to_num((rows - mean) / spread) for rows in (train, test))
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        said: Labels = classifier.fit(train, labels).predict(test)
    return said
