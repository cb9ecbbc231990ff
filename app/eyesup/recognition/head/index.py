"""A lexicon as arrays of places and clusters, and a quick first pick of the words that a path might be."""

from functools import lru_cache
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from eyesup.language.model import LogProbabilities
from eyesup.recognition.decoder import Lexicon
from eyesup.recognition.head.clusters import CENTRES, CLUSTER_OF, KEYS, merged
from eyesup.recognition.head.geometry import SPACE_EDGE, Places, miss_cost, squared
from eyesup.recognition.head.path import Knots

LONGEST = 24  # letters; a longer word is known by its beginning
LETTERS = len(ascii_lowercase)
CLUSTER_NUMBERS = np.array([int(CLUSTER_OF[letter]) for letter in ascii_lowercase])

PICKED = 250
LENGTH_WEIGHT = 8.0
UNCOVERED_COST = 4.0
COVER = 2.6


class Shapes:
    """The words' lines through one kind of target."""

    def __init__(
        self, words: "Index", places: list[tuple[float, float]], tolerance: tuple[float, float]
    ) -> None:
        self.places: Places = (np.array(places) @ (1, 1j)).astype(np.complex64)
        self._words = words
        self._scale = np.array([1, 1j]) / tolerance
        self._targets = np.array(places) @ self._scale
        steps = np.abs(self._targets[:, None] - self._targets).astype(np.float32)
        self._log_lengths = np.log(words.sum_over_pairs(steps) + 4)

    def pick(self, knots: Knots, prior: LogProbabilities) -> NDArray[np.intp]:
        """The words most worth a close look: right at the ends, in order, with a letter near each stop."""
        words, places, stays = self._words, knots.places @ self._scale, np.clip(1.5 * knots.stays - 0.5, 0, 1)
        misses = miss_cost(squared(places[:, None] - self._targets)).astype(np.float32)  # (knot, letter)
        doubled = np.repeat(places, 2)  # so that the points halfway between knots count too
        halves = miss_cost(squared((doubled[1:, None] + doubled[:-1, None]) / 2 - self._targets))
        pairs = (np.minimum.accumulate(halves)[:, :, None] + halves[:, None, :]).min(axis=0)
        # The first knot may be a lead-in and the last one the space bar, so neither has to be a letter.
        on_letters = knots.places[:, 1] < SPACE_EDGE
        inner = stays * on_letters
        inner[0] /= 2
        before, after = inner.cumsum() - inner, inner[::-1].cumsum()[::-1] - inner
        costs = words.sum_over_pairs(pairs.astype(np.float32) / 3) - prior
        costs += (misses + UNCOVERED_COST * before[:, None]).min(axis=0)[words.first]
        costs += (misses + UNCOVERED_COST * after[:, None]).min(axis=0)[words.last]
        covering = (np.abs(places[:, None] - self._targets) < COVER) @ (1 << np.arange(LETTERS))
        for letters, stay in zip(covering.tolist(), inner.tolist(), strict=True):
            costs += np.float32(UNCOVERED_COST * stay) * (words.letter_sets & letters == 0)
        steps = np.abs(np.diff(places)) * on_letters[1:]
        length = steps.sum() - steps[:1].sum() / 2
        costs += LENGTH_WEIGHT * (self._log_lengths - np.float32(np.log(0.9 * length + 4))) ** 2
        picked = np.argpartition(costs, min(PICKED, len(costs)) - 1)[:PICKED]
        return picked[words.lengths[picked] > 0]


class Index:
    def __init__(self, lexicon: Lexicon) -> None:
        spellings = np.array(
            ["".join(filter(str.isalpha, word)) for word in lexicon.spellings], dtype=f"S{LONGEST}"
        )
        self.lengths = np.strings.str_len(spellings)
        codes = np.maximum(spellings.view(np.int8).reshape(-1, LONGEST) - ord("a"), 0)
        real = np.arange(LONGEST) < np.maximum(self.lengths, 1)[:, None]
        self.first = codes[:, 0].astype(np.intp)
        self.last = codes[np.arange(len(codes)), self.lengths - 1].astype(np.intp)
        self.codes = np.where(real, codes, self.last[:, None].astype(np.int8))  # padded with the last letter
        self.letter_sets = np.bitwise_or.reduce(np.int32(1) << self.codes, axis=1)
        previous = np.column_stack([self.codes[:, :1], self.codes[:, :-1]])
        self._pairs = previous[real].astype(np.intp) * LETTERS + self.codes[real]
        self._starts = np.append(0, real.sum(axis=1).cumsum()[:-1])
        digits = "\n".join(lexicon.spellings).translate(str.maketrans(CLUSTER_OF))
        self.sequences = np.array(digits.split("\n"), dtype=np.bytes_)
        self.merged_sequences = np.array(merged(digits).split("\n"), dtype=np.bytes_)
        self.letters = Shapes(self, [KEYS[letter] for letter in ascii_lowercase], (0.6, 0.4))
        self.clusters = Shapes(self, [CENTRES[CLUSTER_OF[letter]] for letter in ascii_lowercase], (1.2, 0.4))

    def columns(self, picked: NDArray[np.intp]) -> tuple[NDArray[np.int8], NDArray[np.intp]]:
        """The letters of these words, a column each, and their lengths."""
        lengths = self.lengths[picked]
        return self.codes[picked, : lengths.max(initial=1)].T, lengths

    def sum_over_pairs(self, table: NDArray[np.float32]) -> NDArray[np.float32]:
        """Each word's sum of `table[a, b]` over neighbouring letters. The first pairs with itself."""
        return np.add.reduceat(table.ravel().take(self._pairs), self._starts)


@lru_cache(maxsize=4)
def index(lexicon: Lexicon) -> Index:
    return Index(lexicon)
