"""Reads the network's probabilities: the likeliest cluster sequences, and the probability of given ones."""

import heapq
from collections import defaultdict
from math import log

import numpy as np
from numpy.typing import NDArray

from eyesup.signals.block import Floats

BEAM = 24
NEGLIGIBLE = 1e-5
TINY = 1e-300


def beam_search(probabilities: Floats) -> dict[str, float]:
    """The likeliest cluster sequences with their log-probabilities, best first."""
    beam = {"": [1.0, 0.0]}  # each prefix's probability of ending in a blank, and in its last cluster
    for blank, *clusters in probabilities.tolist():
        likely = [(str(number), share) for number, share in enumerate(clusters, 1) if share > NEGLIGIBLE]
        grown: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for prefix, (closed, running) in beam.items():
            grown[prefix][0] += (closed + running) * blank
            for cluster, share in likely:
                if prefix.endswith(cluster):
                    grown[prefix][1] += running * share
                    grown[prefix + cluster][1] += closed * share
                else:
                    grown[prefix + cluster][1] += (closed + running) * share
        beam = dict(heapq.nlargest(BEAM, grown.items(), key=lambda item: sum(item[1])))
    return {prefix: log(sum(shares) + TINY) for prefix, shares in beam.items()}


def prefix_log_probabilities(probabilities: Floats, labels: NDArray[np.intp]) -> Floats:
    """For each column of cluster numbers, row n holds the log-probability of its first n + 1 as the whole."""
    blanks = np.zeros((len(labels) + 1, labels.shape[1]))  # row n is the blank before label n
    blanks[0] = 1
    running = np.zeros(labels.shape)
    differs = labels[1:] != labels[:-1]
    for frame in probabilities:
        entering = blanks[:-1] + running
        entering[1:] += running[:-1] * differs
        blanks[1:] += running
        blanks *= frame[0]
        running = entering * frame[labels]
    return np.log(blanks[1:] + running + TINY)
