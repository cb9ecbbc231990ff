"""TapNet: four shared one-channel convolutions, joined by the device vector, under five heads."""

from typing import NamedTuple

import numpy as np

from eyesup.recognition.layers import (
    Array,
    Weights,
    batch_norm,
    convolve,
    dense,
    load_weights,
    log_softmax,
    relu,
)
from eyesup.recognition.taps.vector import Inputs

WEIGHTS_FILE = "tapnet.npz"
FILTERS, WIDTH, STRIDE = (8, 16, 16, 16), 5, 2
HIDDEN = 48


class Trace(NamedTuple):
    """What training needs to know of a pass through one convolution."""

    given: Array
    active: Array  # after the ReLU


def shipped() -> Weights:
    return load_weights(WEIGHTS_FILE)


def trunk(
    weights: Weights, inputs: Inputs, seen: Weights | None = None, traces: list[Trace] | None = None
) -> Array:
    """The features that all heads share."""
    x = inputs.signal[..., None]
    for layer in range(len(FILTERS)):
        active = relu(np, convolve(np, weights, f"conv{layer}", x, STRIDE))
        if traces is not None:
            traces.append(Trace(x, active))
        x = batch_norm(np, weights, f"norm{layer}", active, seen)
    return np.concatenate([x.reshape(len(x), x.shape[1] * x.shape[2]), inputs.side], axis=1)


def hidden(weights: Weights, head: str, features: Array) -> Array:
    return relu(np, dense(weights, f"{head}.hidden", features))


def answer(weights: Weights, head: str, units: Array) -> Array:
    """From a head's hidden units: x and y for the location, and each class's probability for the others."""
    output = dense(weights, f"{head}.output", units)
    return output if head == "location" else np.exp(log_softmax(np, output))


def predict(weights: Weights, inputs: Inputs, *heads: str) -> list[Array]:
    features = trunk(weights, inputs)
    return [answer(weights, head, hidden(weights, head, features)) for head in heads]
