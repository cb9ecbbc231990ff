"""What the training tools share: fresh weights for each kind of layer, the optimiser's loop, and saving."""

import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import jax
import numpy as np
import optax

from eyesup.recognition.layers import Array, Weights

# Takes the weights, a batch, and the dictionary that `layers.batch_norm` notes its statistics in.
Loss = Callable[[Weights, Any, Weights], Array]

STATISTICS_MOMENTUM = 0.98
REPORT_EVERY = 200


def new_dense(random: np.random.Generator, name: str, *shape: int) -> Weights:
    """A dense layer of shape (inputs, outputs), or a convolution of shape (width, channels, filters)."""
    spread = np.sqrt(1 / np.prod(shape[:-1]))
    return {f"{name}.kernel": random.normal(0, spread, shape), f"{name}.bias": np.zeros(shape[-1])}


def new_batch_norm(name: str, features: int) -> Weights:
    starts = {"scale": 1.0, "shift": 0.0, "mean": 0.0, "variance": 1.0}
    return {f"{name}.{part}": np.full(features, start) for part, start in starts.items()}


def new_bidirectional_gru(random: np.random.Generator, name: str, inputs: int, hidden: int) -> Weights:
    return {
        **new_dense(random, f"{name}.forward", inputs, 3 * hidden),
        **new_dense(random, f"{name}.backward", inputs, 3 * hidden),
        f"{name}.recurrent": random.normal(0, hidden**-0.5, (2, hidden, 3 * hidden)),
    }


def adam(peak_rate: float, steps: int) -> optax.GradientTransformation:
    """Adam with clipped gradients, a short warm-up and a cosine decay."""
    rate = optax.warmup_cosine_decay_schedule(0, peak_rate, steps // 30 + 1, steps + 1, peak_rate / 100)
    return optax.chain(optax.clip_by_global_norm(1.0), optax.adam(rate))


def fit(
    weights: Weights, loss: Loss, batches: Iterable[Any], optimiser: optax.GradientTransformation
) -> Weights:
    """Take one step a batch. Each new shape of batch costs a compilation, so pad them to a few shapes."""

    def noted_loss(weights: Weights, batch: Any) -> tuple[Array, Weights]:
        seen: Weights = {}
        return loss(weights, batch, seen), seen

    @jax.jit
    def step(weights: Weights, state: Any, batch: Any) -> tuple[Weights, Any, Array]:
        (value, seen), gradients = jax.value_and_grad(noted_loss, has_aux=True)(weights, batch)
        updates, state = optimiser.update(gradients, state, weights)
        averaged = {name: seen[name] + STATISTICS_MOMENTUM * (weights[name] - seen[name]) for name in seen}
        return optax.apply_updates(weights, updates) | averaged, state, value

    weights = {name: np.asarray(array, dtype=np.float32) for name, array in weights.items()}
    state, recent = optimiser.init(weights), []
    for number, batch in enumerate(batches, 1):
        weights, state, value = step(weights, state, batch)
        recent.append(float(value))
        if number % REPORT_EVERY == 0:
            print(f"step {number}: loss {np.mean(recent):.4f}, {time.process_time():.0f} s", file=sys.stderr)
            recent.clear()
    return {name: np.asarray(array) for name, array in weights.items()}


def save(path: Path, weights: Weights) -> None:
    """Write the file that `layers.load_weights` reads."""
    np.savez_compressed(path, allow_pickle=False, **weights)
    print(f"{path}: {sum(array.size for array in weights.values())} numbers", file=sys.stderr)
