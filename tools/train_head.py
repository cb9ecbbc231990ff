"""Trains head typing's network on simulated paths. Needs the `train` dependency group."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from string import ascii_lowercase

import jax
import jax.numpy as jnp
import numpy as np
import optax
import training

from eyesup.files.folders import MODELS
from eyesup.language.model import english
from eyesup.recognition.decoder import shipped_lexicon
from eyesup.recognition.head import network
from eyesup.recognition.head.clusters import CLUSTERS, sequence
from eyesup.recognition.head.evidence import NO_CONTEXT
from eyesup.recognition.head.path import evenly_timed
from eyesup.recognition.layers import Array, Weights
from eyesup.signals.block import Floats
from eyesup.simulation.head import any_user, is_held_out, trace

SEED = 1
HIDDEN = 64
PEAK_RATE = 4e-3
BATCH_FRAMES = 1536
LENGTHS = (32, 48, 64, 96, 128)  # frames; a path is padded to the next of these
FLATTENING = 0.6  # the power of a word's frequency that it is drawn by


def texts(random: np.random.Generator) -> Iterator[str]:
    """Words, short phrases and some random letters, so that no sequence is out of the question."""
    words = shipped_lexicon().spellings
    shares = np.exp(FLATTENING * english().log_prior(NO_CONTEXT).astype(float))
    shares *= [not is_held_out(word) for word in words]
    while True:
        drawn = (words[i] for i in random.choice(len(words), 4000, p=shares / shares.sum()))
        for count in random.choice(5, 1000, p=[0.12, 0.63, 0.12, 0.08, 0.05]):
            letters = "".join(random.choice(list(ascii_lowercase), random.integers(1, 8)))
            if text := " ".join(islice(drawn, count)) if count else "" if is_held_out(letters) else letters:
                yield text + " " * (random.random() < 0.2)


def batches(random: np.random.Generator) -> Iterator[tuple[Array, ...]]:
    waiting: dict[int, list[tuple[Floats, str]]] = defaultdict(list)
    for text in texts(random):
        frames = network.frames(evenly_timed(trace(text, any_user(random), random)))
        length = next((length for length in LENGTHS if length >= len(frames)), 0)
        if length and 2 * len(text) <= len(frames):
            waiting[length].append((frames, sequence(text)))
            if len(waiting[length]) == BATCH_FRAMES // length:
                yield padded(waiting.pop(length), length)


def padded(examples: list[tuple[Floats, str]], length: int) -> tuple[Array, ...]:
    x = np.zeros((length, len(examples), network.FEATURES), dtype=np.float32)
    present = np.zeros(x.shape[:2], dtype=np.float32)
    labels = np.zeros((len(examples), length // 2), dtype=np.int32)
    for number, (frames, clusters) in enumerate(examples):
        x[: len(frames), number], present[: len(frames), number] = frames, 1
        labels[number, : len(clusters)] = list(map(int, clusters))
    return x, present, labels


def loss(weights: Weights, batch: tuple[Array, ...], seen: Weights) -> Array:
    x, present, labels = batch
    found = network.forward(jnp, weights, x, present, jax.lax.scan, seen)
    return optax.ctc_loss(found.swapaxes(0, 1), 1 - present.T, labels, (labels == 0).astype(float)).mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=20000)
    parser.add_argument("--output", type=Path, default=MODELS / network.WEIGHTS_FILE)
    arguments, random = parser.parse_args(), np.random.default_rng(SEED)
    weights = training.new_dense(random, "input", network.FEATURES, HIDDEN)
    for name in network.GRU_LAYERS:
        weights |= training.new_bidirectional_gru(random, name, HIDDEN, HIDDEN)
    weights |= training.new_batch_norm("norm", HIDDEN)
    weights |= training.new_dense(random, "output", HIDDEN, 1 + len(CLUSTERS))
    optimiser = training.adam(PEAK_RATE, arguments.steps)
    trained = training.fit(weights, loss, islice(batches(random), arguments.steps), optimiser)
    training.save(arguments.output, trained)


if __name__ == "__main__":
    main()
