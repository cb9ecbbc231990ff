"""Trains TapNet as its paper does: ten epochs of the taps' properties, then one of tap or no tap."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eyesup.calibration.taps.gradients import gradients
from eyesup.recognition.layers import Weights
from eyesup.recognition.taps import network
from eyesup.recognition.taps.gate import Rows
from eyesup.recognition.taps.labels import ANY_TAP, HEADS
from eyesup.recognition.taps.vector import POINTS, SIDE_WIDTH, Inputs
from eyesup.signals.block import Floats

BATCH = 64
PROPERTY_EPOCHS = 10
MAX_SHIFT = 2  # points; the paper found that shifting windows helps and scaling them does not
FEATURES = math.ceil(6 * POINTS / network.STRIDE ** len(network.FILTERS)) * network.FILTERS[-1] + SIDE_WIDTH
# The two kinds of turn see different data, so the last rounds normalise by statistics of both.
FREEZE_AT = 0.6
STATISTICS_SAMPLES = 512


class Examples(NamedTuple):
    inputs: Inputs
    labels: Floats  # see `recognition.taps.labels`

    @property
    def size(self) -> int:
        return len(self.labels)

    def rows(self, which: Rows | NDArray[np.bool_]) -> "Examples":
        return Examples(self.inputs.rows(which), self.labels[which])

    @staticmethod
    def join(parts: "Sequence[Examples]") -> "Examples":
        labels = np.concatenate([np.zeros((0, len(ANY_TAP))), *(part.labels for part in parts)])
        return Examples(Inputs.join([part.inputs for part in parts]), labels)


@dataclass(frozen=True, slots=True)
class Schedule:
    rounds: int
    rate: float  # Adam's, at the start; it falls to nothing along a cosine
    dropout: float
    noise: float  # added to the signal


def new_weights(random: np.random.Generator) -> Weights:
    weights: Weights = {}

    def add(name: str, *shape: int, gain: float = 2.0) -> None:
        weights[f"{name}.kernel"] = random.normal(0, math.sqrt(gain / math.prod(shape[:-1])), shape)
        weights[f"{name}.bias"] = np.zeros(shape[-1])

    for layer, (channels, filters) in enumerate(zip((1, *network.FILTERS), network.FILTERS, strict=False)):
        add(f"conv{layer}", network.WIDTH, channels, filters)
        for part, value in {"scale": 1, "shift": 0, "mean": 0, "variance": 1}.items():
            weights[f"norm{layer}.{part}"] = np.full(filters, value)
    for head, outputs in HEADS.items():
        add(f"{head}.hidden", FEATURES, network.HIDDEN)
        add(f"{head}.output", network.HIDDEN, outputs, gain=0.0)  # a head without labels stays undecided
    weights["location.output.bias"] += 0.5
    return {name: array.astype(np.float32) for name, array in weights.items()}


def train(
    taps: Examples, events: Examples, heads: Sequence[str], schedule: Schedule, start: Weights | None = None
) -> Weights:
    """Train the property heads among `heads` on `taps` and the event head on `events`, in turn."""
    random = np.random.default_rng(0)
    weights = {name: array.copy() for name, array in (start or new_weights(random)).items()}
    properties = [head for head in heads if head != "event"]
    turns = [(taps, properties, PROPERTY_EPOCHS)] if properties else []
    turns += [(events, ["event"], 1)] if "event" in heads else []
    turns = [turn for turn in turns if turn[0].size]
    freeze = 0 if start else int(FREEZE_AT * schedule.rounds)
    adam = _Adam()
    for round_ in range(schedule.rounds):
        if round_ == freeze and turns:
            _note_statistics(weights, [examples for examples, _, _ in turns], random)
        rate = schedule.rate * (1 + math.cos(math.pi * (round_ + 0.5) / schedule.rounds)) / 2
        for examples, trained, epochs in turns:
            order = np.concatenate([random.permutation(examples.size) for _ in range(epochs)])
            for rows in np.array_split(order, math.ceil(len(order) / BATCH)):
                inputs = _varied(examples.inputs.rows(rows), schedule.noise, random)
                kept = random.random((len(rows), FEATURES), np.float32) >= schedule.dropout
                mask = kept / np.float32(1 - schedule.dropout)
                found = gradients(weights, inputs, examples.labels[rows], trained, mask, round_ >= freeze)
                adam.step(weights, found, rate)
    return weights


def _note_statistics(weights: Weights, sets: list[Examples], random: np.random.Generator) -> None:
    sample = [examples.inputs.rows(random.choice(examples.size, STATISTICS_SAMPLES)) for examples in sets]
    network.trunk(weights, Inputs.join(sample), seen=weights)


def _varied(inputs: Inputs, noise: float, random: np.random.Generator) -> Inputs:
    count = len(inputs.signal)
    points = (np.arange(POINTS) + random.integers(-MAX_SHIFT, MAX_SHIFT + 1, (count, 1, 1))).clip(
        0, POINTS - 1
    )
    signal = np.take_along_axis(inputs.signal.reshape(count, 6, POINTS), points, axis=2)
    # Neighbouring points come from the same samples, so they share their noise.
    jitter = random.standard_normal((count, 6, POINTS // 5), np.float32).repeat(5, axis=2)
    return Inputs((signal + noise * jitter).reshape(count, -1), inputs.side)


class _Adam:
    def __init__(self) -> None:
        self._moments: dict[str, tuple[int, Floats | float, Floats | float]] = {}

    def step(self, weights: Weights, found: Weights, rate: float) -> None:
        for name, slope in found.items():
            steps, mean, square = self._moments.get(name, (0, 0.0, 0.0))
            steps, mean, square = steps + 1, 0.9 * mean + 0.1 * slope, 0.999 * square + 0.001 * slope * slope
            self._moments[name] = steps, mean, square
            size = rate * math.sqrt(1 - 0.999**steps) / (1 - 0.9**steps)
            weights[name] -= size * mean / (np.sqrt(square) + 1e-8)
