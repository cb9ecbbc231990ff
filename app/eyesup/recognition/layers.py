"""Network layers, written once over an array namespace `xp`: numpy in the product, jax.numpy in training.

A network's weights are one flat dictionary, and the layer called `name` owns the keys `name.*`.
"""

from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any

import numpy as np

from eyesup.files.folders import MODELS

Array = Any  # of numpy or of JAX, which share no type
Weights = dict[str, Array]
Step = Callable[[Array, tuple[Array, ...]], tuple[Array, Array]]
Scan = Callable[[Step, Array, tuple[Array, ...]], tuple[Array, Array]]

VARIANCE_FLOOR = 1e-5


@cache
def load_weights(file_name: str) -> Weights:
    """The arrays of a shipped .npz file."""
    with np.load(MODELS / file_name, allow_pickle=False) as arrays:
        return {name: arrays[name].astype(np.float32) for name in arrays.files}


def dense(weights: Weights, name: str, x: Array) -> Array:
    return x @ weights[f"{name}.kernel"] + weights[f"{name}.bias"]


def relu(xp: ModuleType, x: Array) -> Array:
    return xp.maximum(x, 0)


def log_softmax(xp: ModuleType, x: Array) -> Array:
    shifted = x - x.max(axis=-1, keepdims=True)
    return shifted - xp.log(xp.exp(shifted).sum(axis=-1, keepdims=True))


def convolve(xp: ModuleType, weights: Weights, name: str, x: Array, stride: int = 1) -> Array:
    """A 1-D convolution with "same" padding over (batch, length, channels).

    The kernel is (width, channels, filters), and the result (batch, ceil(length / stride), filters).
    """
    kernel = weights[f"{name}.kernel"]
    width, length = len(kernel), x.shape[1]
    span = (length - 1) // stride * stride + 1
    padding = max(span - 1 + width - length, 0)
    edge = xp.zeros((len(x), padding, x.shape[2]), dtype=x.dtype)  # numpy's own padding is slow
    padded = xp.concatenate([edge[:, : padding // 2], x, edge[:, padding // 2 :]], axis=1)
    windows = xp.concatenate([padded[:, tap : tap + span : stride] for tap in range(width)], axis=-1)
    return windows @ kernel.reshape(-1, kernel.shape[-1]) + weights[f"{name}.bias"]


def batch_norm(xp: ModuleType, weights: Weights, name: str, x: Array, seen: Weights | None = None) -> Array:
    """Normalise the last axis by the stored statistics.

    Training passes `seen`: the batch's own statistics are then used, and noted there for averaging.
    """
    if seen is None:
        mean, variance = weights[f"{name}.mean"], weights[f"{name}.variance"]
    else:
        rows = x.reshape(-1, x.shape[-1])
        mean = seen[f"{name}.mean"] = rows.mean(axis=0)
        variance = seen[f"{name}.variance"] = rows.var(axis=0)
    scale = weights[f"{name}.scale"] / xp.sqrt(variance + VARIANCE_FLOOR)
    return (x - mean) * scale + weights[f"{name}.shift"]


def loop(step: Step, state: Array, inputs: tuple[Array, ...]) -> tuple[Array, Array]:
    """What `jax.lax.scan` does, for numpy."""
    outputs = []
    for row in zip(*inputs, strict=True):
        state, output = step(state, row)
        outputs.append(output)
    return state, np.stack(outputs)


def bidirectional_gru(
    xp: ModuleType, weights: Weights, name: str, x: Array, present: Array, scan: Scan = loop
) -> Array:
    """A GRU in each direction over (time, batch, features), with the two outputs summed.

    `present` is (time, batch): 1 for a sample and 0 for the padding after it.
    """
    recurrent = weights[f"{name}.recurrent"]  # (direction, hidden, 3 * hidden)
    hidden = recurrent.shape[1]

    def step(state: Array, row: tuple[Array, ...]) -> tuple[Array, Array]:
        driven, mask = row
        carried = state @ recurrent
        gates = 0.5 + 0.5 * xp.tanh(0.5 * (driven[..., : 2 * hidden] + carried[..., : 2 * hidden]))
        fresh = xp.tanh(driven[..., 2 * hidden :] + gates[..., :hidden] * carried[..., 2 * hidden :])
        state = state + mask * gates[..., hidden:] * (fresh - state)
        return state, state

    # Both directions advance in one pass, the second over reversed time.
    driven = xp.stack([dense(weights, f"{name}.forward", x), dense(weights, f"{name}.backward", x[::-1])], 1)
    masks = xp.stack([present, present[::-1]], 1)[..., None]
    _, states = scan(step, xp.zeros((2, x.shape[1], hidden), dtype=x.dtype), (driven, masks))
    return states[:, 0] + states[::-1, 1]
