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
from eyesup.recognition.head.geometry import AT_CLUSTERS, AT_LETTERS, Costs
from eyesup.recognition.head.index import CLUSTER_NUMBERS, Index, index
from eyesup.recognition.head.network import cluster_probabilities
from eyesup.recognition.head.path import evenly_timed, find_knots
from eyesup.signals.block import Floats

NO_CONTEXT = "0"  # after an unknown word the prior is plain frequency, where "" would mean a sentence's start
DIP_EDGE = 2.2  # above the space bar's own edge, to allow for an offset
UNSHOWN_REPEAT_COST = 1.0
UNSWEPT_REPEAT_COST = 2.0  # dearer than in dwelling, since the network allows for it too
UNFINISHED_COST = 5.0
OTHER_START_COST = 6.0  # the user saw which cluster they held, so another is a rare slip
MEASURED = 60  # of the words picked by clusters, those that geometry is spent on
LETTERS_COST = 2.0  # without it, a path aimed at clusters is too often read as the letters in their middles


@dataclass(frozen=True, slots=True)
class Blend:
    """The weights of the geometric decoder and of the network, for a path aimed at letters or at clusters."""

    letters: tuple[float, float]
    clusters: tuple[float, float] = (1.3, 1.3)  # set on simulated paths, as no real ones are public


DEFAULT = Blend(letters=(1.3, 0.3))  # the best on real paths, by `eyesup evaluate head`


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

    @property
    def dips(self) -> bool:
        """Whether it stops or turns at the space bar between its ends."""
        return bool((self._knots.places[1:-1, 1] > DIP_EDGE).any())

    def evidence(self, blend: Blend = DEFAULT) -> Evidence:
        """Either way of aiming may explain the path, so their likelihoods add."""
        return partial(self._blended, blend)

    def paper_evidence(self, lexicon: Lexicon, prior: LogProbabilities) -> Floats:
        """The paper's way: the words that spell a sequence which the beam search finds."""
        scores = np.full(len(prior), -np.inf)
        for clusters, score in ctc.beam_search(self.probabilities).items():
            fits = index(lexicon).sequences == clusters.removesuffix(SPACE).encode()
            scores[fits] = np.logaddexp(scores[fits], score)
        return scores

    def _blended(self, blend: Blend, lexicon: Lexicon, prior: LogProbabilities) -> Floats:
        if lexicon not in self._guesses:
            words = index(lexicon)
            self._guesses[lexicon] = self._by_letters(words, prior), self._by_clusters(words, prior)
        scores = np.full(len(prior), -np.inf)
        ways = zip(self._guesses[lexicon], (blend.letters, blend.clusters), (LETTERS_COST, 0.0), strict=True)
        for guess, weights, cost in ways:
            costs = cost + weights[0] * guess.geometry + weights[1] * guess.network
            scores[guess.picked] = np.logaddexp(scores[guess.picked], -costs)
        return scores

    def _by_letters(self, words: Index, prior: LogProbabilities) -> _Guess:
        picked = words.letters.pick(self._knots, prior)
        codes, lengths = words.columns(picked)
        network = -self._log_probabilities(CLUSTER_NUMBERS[codes], lengths)
        return _Guess(
            picked, geometry.costs(self._knots, words.letters.places[codes], lengths, AT_LETTERS), network
        )

    def _by_clusters(self, words: Index, prior: LogProbabilities) -> _Guess:
        """Geometry's quick pick favours common words, so those that the network reads are added."""
        outline = merged("".join(str(number) for number in self.probabilities.argmax(axis=1) if number))
        read = np.flatnonzero(words.merged_sequences == outline.removesuffix(SPACE).encode())
        picked = np.union1d(words.clusters.pick(self._knots, prior), read[words.lengths[read] > 0])
        codes, lengths = words.columns(picked)
        labels = CLUSTER_NUMBERS[codes]
        network = self._log_probabilities(labels, lengths)
        repeats = np.diff(labels, axis=0, prepend=0) == 0  # a head cannot move to where it already points
        outlines = np.take_along_axis(labels, repeats.argsort(axis=0, kind="stable"), axis=0)
        counts = (~repeats).sum(axis=0)
        some = counts < lengths
        unshown = self._log_probabilities(outlines[:, some], counts[some]) - UNSWEPT_REPEAT_COST
        network[some] = np.logaddexp(network[some], unshown)
        best = np.argsort(-network - prior[picked])[:MEASURED]
        codes, lengths = words.columns(picked[best])
        places = words.clusters.places[codes]
        return _Guess(picked[best], geometry.costs(self._knots, places, lengths, AT_CLUSTERS), -network[best])

    def _log_probabilities(self, labels: NDArray[np.intp], lengths: NDArray[np.intp]) -> Floats:
        """Of each column of clusters. The path may or may not run on to the space bar."""
        labels, columns = np.pad(labels[: lengths.max(initial=1)], ((0, 1), (0, 0))), np.arange(len(lengths))
        labels[lengths, columns] = int(SPACE)
        found = ctc.prefix_log_probabilities(self.probabilities, labels)
        return np.logaddexp(found[lengths - 1, columns], found[lengths, columns])


def beginning_in(cluster: str, evidence: Evidence) -> Evidence:
    """The evidence of a sweep that was started by a dwell on this cluster, which is then no lead-in."""

    def with_start(lexicon: Lexicon, prior: LogProbabilities) -> Floats:
        fits = np.strings.startswith(index(lexicon).sequences, cluster.encode())
        return np.where(fits, 0.0, -OTHER_START_COST) + evidence(lexicon, prior)

    return with_start


def spelling(clusters: str) -> Evidence:
    """The evidence of a sequence that is known exactly."""
    return lambda lexicon, _prior: np.where(index(lexicon).sequences == clusters.encode(), 0.0, -np.inf)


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
