"""The paper's recogniser in small: a bidirectional GRU that gives CTC probabilities of clusters."""

from types import ModuleType

import numpy as np

from eyesup.recognition import layers
from eyesup.recognition.head.clusters import MIDDLE
from eyesup.recognition.head.path import STRETCH
from eyesup.recognition.layers import Array, Scan, Weights
from eyesup.signals.block import Floats

WEIGHTS_FILE = "head.npz"
GRU_LAYERS = ("first", "second")
FEATURES = 5
SCALE = np.array([2.5, 0.8])  # about the spread of letters, in keys
FEWEST_FRAMES, MOST_FRAMES = 12, 256
FRAMES_A_KEY = 1.2
COARSE_STEP = 5  # samples; measuring a path's length this coarsely leaves out tremor


def frames(points: Floats) -> Floats:
    """The place, step and speed in each slice of time. Their count follows length, not pace."""
    length = np.hypot(*np.diff(points[::COARSE_STEP] * STRETCH, axis=0).T).sum()
    count = min(int(FEWEST_FRAMES + FRAMES_A_KEY * length), MOST_FRAMES)
    totals = np.vstack([[0, 0], ((points - MIDDLE) / SCALE).cumsum(axis=0)])
    edges = np.linspace(0, len(points), count + 1)
    sums = np.column_stack([np.diff(np.interp(edges, np.arange(len(totals)), axis)) for axis in totals.T])
    places = sums * count / len(points)
    steps = 2 * np.diff(places, axis=0, prepend=places[:1])
    return np.column_stack([places, steps, np.log(np.hypot(*steps.T) + 0.05) + 1.5])


def forward(
    xp: ModuleType,
    weights: Weights,
    x: Array,
    present: Array,
    scan: Scan = layers.loop,
    seen: Weights | None = None,
) -> Array:
    """Log-probabilities of the blank and clusters 1 to 9, from frames shaped (time, batch, features)."""
    x = layers.relu(xp, layers.dense(weights, "input", x))
    for name in GRU_LAYERS:
        x = x + layers.bidirectional_gru(xp, weights, name, x, present, scan)
    return layers.log_softmax(
        xp, layers.dense(weights, "output", layers.batch_norm(xp, weights, "norm", x, seen))
    )


def cluster_probabilities(points: Floats) -> Floats:
    """A row for each frame: the probability of the blank, then of clusters 1 to 9."""
    x = frames(points).astype(np.float32)[:, None]
    found = forward(np, layers.load_weights(WEIGHTS_FILE), x, np.ones(x.shape[:2], dtype=np.float32))
    probabilities: Floats = np.exp(found[:, 0], dtype=float)
    return probabilities
