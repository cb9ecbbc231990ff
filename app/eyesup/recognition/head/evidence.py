"""What a sweep, or a run of dwells on clusters, says about each word: the word decoder's evidence."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eyesup.language.model import LogProbabilities
from eyesup.recognition.decoder import Evidence, Lexicon
from eyesup.recognition.head import ctc, geometry
from eyesup.recognition.head.clusters import SPACE, merged
from eyesup.recognition.head.geometry import AT_CLUSTERS, AT_LETTERS, Aim, Costs
from eyesup.recognition.head.index import CLUSTER_NUMBERS, Index, Shapes, index
from eyesup.recognition.head.network import cluster_probabilities
from eyesup.recognition.head.path import evenly_timed, find_knots
from eyesup.signals.block import Floats

NO_CONTEXT = "0"  # after an unknown word the prior is plain frequency, where "" would mean a sentence's start
UNSHOWN_REPEAT_COST = 1.0
UNFINISHED_COST = 5.0


@dataclass(frozen=True, slots=True)
class Blend:
    """The weights of the geometric decoder and of the network, for a path aimed at letters or at clusters."""

    letters: tuple[float, float]
    clusters: tuple[float, float] = (0.5, 0.8)  # the best on simulated paths, as no real ones are public


DEFAULT = Blend(letters=(1.0, 0.3))  # the best on real paths, by `eyesup evaluate head`


class _Guess(NamedTuple):
    picked: NDArray[np.intp]
    geometry: Costs
    network: Floats  # costs too


class Sweep:
    """One word's path, as rows of (seconds, x, y)."""

    def __init__(self, path: Floats) -> None:
        points = evenly_timed(path)
        self._knots, self.probabilities = find_knots(points), cluster_probabilities(points)
        self._guesses: dict[Lexicon, tuple[_Guess, _Guess]] = {}

    def evidence(self, blend: Blend = DEFAULT) -> Evidence:
        """Either way of aiming may explain the path, so their likelihoods add."""
        return partial(self._blended, blend)

    def paper_evidence(self, lexicon: Lexicon, prior: LogProbabilities) -> Floats:
        """The paper's way: the words that spell a sequence which the beam search finds."""
        scores = np.full(len(prior), -np.inf)
        for clusters, score in ctc.beam_search(self.probabilities).items():
            spelling = index(lexicon).sequences == clusters.removesuffix(SPACE).encode()
            scores[spelling] = np.logaddexp(scores[spelling], score)
        return scores

    def _blended(self, blend: Blend, lexicon: Lexicon, prior: LogProbabilities) -> Floats:
        if lexicon not in self._guesses:
            words = index(lexicon)
            self._guesses[lexicon] = (
                self._guess(words, words.letters, AT_LETTERS, prior),
                self._guess(words, words.clusters, AT_CLUSTERS, prior),
            )
        scores = np.full(len(prior), -np.inf)
        for guess, weights in zip(self._guesses[lexicon], (blend.letters, blend.clusters), strict=True):
            costs = weights[0] * guess.geometry + weights[1] * guess.network
            scores[guess.picked] = np.logaddexp(scores[guess.picked], -costs)
        return scores

    def _guess(self, words: Index, shapes: Shapes, aim: Aim, prior: LogProbabilities) -> _Guess:
        picked = shapes.pick(self._knots, prior)
        lengths, columns = words.lengths[picked], np.arange(len(picked))
        codes = words.codes[picked, : lengths.max(initial=1)].T
        labels = np.pad(CLUSTER_NUMBERS[codes], ((0, 1), (0, 0)))
        labels[lengths, columns] = int(SPACE)  # the path may or may not run on to the space bar
        found = ctc.prefix_log_probabilities(self.probabilities, labels)
        network = -np.logaddexp(found[lengths - 1, columns], found[lengths, columns])
        return _Guess(picked, geometry.costs(self._knots, shapes.places[codes], lengths, aim), network)


def dwelt(clusters: str) -> Evidence:
    """The evidence of clusters chosen one at a time. A repeat may be left out, and the word unfinished."""

    def evidence(lexicon: Lexicon, _prior: LogProbabilities) -> Floats:
        words, outline = index(lexicon), merged(clusters).encode()
        fits = (
            words.sequences == clusters.encode(),
            words.merged_sequences == outline,
            np.strings.startswith(words.merged_sequences, outline),
        )
        return np.select(fits, (0.0, -UNSHOWN_REPEAT_COST, -UNFINISHED_COST), -np.inf)

    return evidence
