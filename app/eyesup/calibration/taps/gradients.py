"""The gradient of TapNet's masked losses, in numpy, so that a learner's own fit needs no training library."""

from collections.abc import Sequence

import numpy as np

from eyesup.recognition.layers import VARIANCE_FLOOR, Array, Weights
from eyesup.recognition.taps import network
from eyesup.recognition.taps.labels import COLUMNS_OF
from eyesup.recognition.taps.vector import Inputs
from eyesup.signals.block import Floats

LOCATION_WEIGHT = 5.0  # brings a squared error of fractions near the size of a cross-entropy


def gradients(
    weights: Weights, inputs: Inputs, labels: Floats, heads: Sequence[str], kept: Array, frozen: bool
) -> Weights:
    """Of the mean loss of these heads; a missing label adds nothing.

    `kept` is the dropout mask of the shared features. `frozen` normalises by the stored statistics.
    """
    found: Weights = {}
    seen: Weights = {}
    traces: list[network.Trace] = []
    features = network.trunk(weights, inputs, None if frozen else seen, traces) * kept
    slope = np.zeros_like(features)
    for head in heads:
        units = network.hidden(weights, head, features)
        error = _error(head, network.answer(weights, head, units), labels[:, COLUMNS_OF[head]])
        error = _dense(weights, found, f"{head}.output", units, error) * (units > 0)
        slope += _dense(weights, found, f"{head}.hidden", features, error)
    slope = (slope * kept)[:, : traces[-1].active[0].size]
    for layer, (given, active) in reversed(list(enumerate(traces))):
        rows = active.reshape(-1, active.shape[-1])
        slope = _batch_norm(weights | seen, found, f"norm{layer}", rows, slope.reshape(rows.shape), frozen)
        slope = _convolution(weights, found, f"conv{layer}", given, slope * (rows > 0))
    return found


def _error(head: str, answers: Array, truth: Floats) -> Array:
    """The slope of squared error and that of cross-entropy after a softmax have this same form."""
    wanted = truth if head == "location" else truth == np.arange(answers.shape[1])
    error = np.where(np.isnan(truth[:, :1]), 0, answers - wanted) / len(answers)
    return (error * (LOCATION_WEIGHT if head == "location" else 1)).astype(answers.dtype)


def _total(rows: Array) -> Array:
    return np.ones(len(rows), rows.dtype) @ rows  # many times quicker than `sum` on so narrow an array


def _dense(weights: Weights, found: Weights, name: str, given: Array, slope: Array) -> Array:
    kernel = weights[f"{name}.kernel"]
    found[f"{name}.kernel"], found[f"{name}.bias"] = (given.T @ slope).reshape(kernel.shape), _total(slope)
    return slope @ kernel.reshape(-1, kernel.shape[-1]).T


def _batch_norm(
    weights: Weights, found: Weights, name: str, rows: Array, slope: Array, frozen: bool
) -> Array:
    spread = np.sqrt(weights[f"{name}.variance"] + VARIANCE_FLOOR)
    normal = (rows - weights[f"{name}.mean"]) / spread
    shift = found[f"{name}.shift"] = _total(slope)
    scale = found[f"{name}.scale"] = _total(slope * normal)
    if not frozen:
        slope = slope - shift / len(rows) - normal * (scale / len(rows))
    return slope * (weights[f"{name}.scale"] / spread)


def _convolution(weights: Weights, found: Weights, name: str, given: Array, slope: Array) -> Array:
    count, length, channels = given.shape
    steps = len(slope) // count
    span = (steps - 1) * network.STRIDE + 1
    start = (span - 1 + network.WIDTH - length) // 2
    padded = np.zeros((count, span - 1 + network.WIDTH, channels), given.dtype)
    padded[:, start : start + length] = given
    places = [np.s_[:, at : at + span : network.STRIDE] for at in range(network.WIDTH)]
    windows = np.stack([padded[place] for place in places], axis=2)
    spread = _dense(weights, found, name, windows.reshape(len(slope), -1), slope).reshape(windows.shape)
    padded[:] = 0
    for at, place in enumerate(places):
        padded[place] += spread[:, :, at]
    return padded[:, start : start + length]
