"""The SVM that TapNet must beat, with its plainer features and gate, and the scores of both."""

import numpy as np
from sklearn.metrics import f1_score
from sklearn.multioutput import MultiOutputRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from eyesup.evaluation.taps.corpus import Take
from eyesup.recognition.layers import Array
from eyesup.recognition.taps.gate import IMPULSE_S, Motion, Rows
from eyesup.signals.block import Floats
from eyesup.simulation.taps import resampled

WINDOW = np.arange(-3, 22)  # rows around the peak
PLACE_RATE_HZ, SEARCH = 208, np.arange(-8, 9)
EVENT_RATE_HZ, EVENT_THRESHOLD = 100, 2.0
Z = 2


def _differences(motion: Motion, rows: Rows) -> Floats:
    return np.diff(motion.values, axis=0).take(rows - 1, axis=0, mode="clip")


def place_features(take: Take) -> Floats:
    """120 ms of all six channels' differences, aligned on the largest in z near each mark."""
    near_enough = abs(take.motion.rate_hz / PLACE_RATE_HZ - 1) < 0.05
    motion = take.motion if near_enough else resampled(take.motion, PLACE_RATE_HZ)
    around = np.searchsorted(motion.times, take.motion.times[take.marks])[:, None] + SEARCH
    tops = around[:, 0] + np.abs(_differences(motion, around)[..., Z]).argmax(axis=1)
    return _differences(motion, tops[:, None] + WINDOW).reshape(len(tops), -1)


def event_impulses(motion: Motion) -> tuple[Rows, Floats]:
    """Large differences in z under 80 ms apart form one impulse: the row of its largest, and its features."""
    size = np.abs(np.diff(motion.values[:, Z], prepend=motion.values[0, Z]))
    loud = np.flatnonzero(size >= EVENT_THRESHOLD)
    chains = np.split(loud, np.flatnonzero(np.diff(loud) >= motion.span(IMPULSE_S)) + 1)
    rows = np.array([chain[size[chain].argmax()] for chain in chains if len(chain)], np.intp)
    return rows, _differences(motion, rows[:, None] + WINDOW)[..., Z]


def svm(head: str, features: Array, truth: Floats, questions: Array) -> Floats:
    """Fit on the rows that have a label, and answer the questions. `truth` is the head's columns."""
    known = np.isfinite(truth[:, 0])
    if len(np.unique(truth[known], axis=0)) < 2:
        return np.tile(truth[known.argmax()], (len(questions), 1))
    if head == "location":
        model, answers = MultiOutputRegressor(SVR(C=1, epsilon=0.05)), truth[known]
    else:
        model, answers = SVC(C=10, class_weight="balanced" if head == "event" else None), truth[known, 0]
    found = make_pipeline(StandardScaler(), model).fit(features[known], answers).predict(questions)
    return np.reshape(found, (len(questions), -1))


def score(head: str, truth: Floats, found: Array) -> float:
    """The mean distance for the location, F1 of "tap" for the event, and macro F1 for the others."""
    known = np.isfinite(truth[:, 0])
    if not known.any():
        return float("nan")
    if head == "location":
        return float(np.linalg.norm(truth[known] - found[known], axis=1).mean())
    average = "binary" if head == "event" else "macro"
    return float(f1_score(truth[known, 0], found[known, 0], average=average, zero_division=0))
