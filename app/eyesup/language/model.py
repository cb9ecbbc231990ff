"""The English trigram model: how likely each word is after the words so far."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from eyesup.files.folders import MODELS

MODEL_FILE = MODELS / "english-trigrams.npz"
STEP = 0.125  # nats to a unit of the stored bytes
START = "<s>"
CONTEXT_CHARACTERS = 200  # far more than two words
TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)*|[.!?\n]")

LogProbabilities = NDArray[np.float32]


class _Followers:
    """For each context, a row of the words that were seen after it."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]], name: str) -> None:
        self._starts = np.insert(np.cumsum(arrays[f"{name}_counts"], dtype=np.int32), 0, 0)
        self._gaps, self._steps = arrays[f"{name}_gaps"], arrays[name]
        self._backoff = arrays[f"{name}_backoff"]

    def apply(self, row: int, prior: LogProbabilities) -> None:
        """Turn the prior of the next shorter context into this row's."""
        prior += np.float32(self._backoff[row] * STEP)
        prior[self._words(row)] = self._steps[self._starts[row] : self._starts[row + 1]] * STEP

    def find(self, row: int, word: int) -> int | None:
        """The place of this n-gram, which is its row in the next order."""
        found = np.flatnonzero(self._words(row) == word)
        return int(self._starts[row] + found[0]) if len(found) else None

    def _words(self, row: int) -> NDArray[np.intp]:
        return np.cumsum(self._gaps[self._starts[row] : self._starts[row + 1]], dtype=np.intp)


class LanguageModel:
    """Backs off through word classes: an unseen pair is judged by how words like its own pair up."""

    def __init__(self) -> None:
        with np.load(MODEL_FILE) as arrays:
            text = arrays["words"].tobytes().decode()
            self._unigram: LogProbabilities = arrays["unigram"].astype(np.float32)
            self._bigrams, self._trigrams = _Followers(arrays, "bigram"), _Followers(arrays, "trigram")
            self._rarity = arrays["rarity"] * np.float32(STEP)
            self._classes = arrays["classes"].astype(np.intp)
            self._boosts = arrays["class_boosts"] * np.float32(STEP)  # by distance, earlier class and later
        self._written: list[str] = text.split()
        self._ids = {word: number for number, word in enumerate(text.lower().split())}
        self.words = tuple(self._ids)[:-1]  # lower case, commonest first; the last id is START

    def __contains__(self, word: str) -> bool:
        return word in self._ids

    def written(self, word: str) -> str:
        """The word with the capitals that it usually has: "I", "Monday"."""
        return self._written[self._ids[word]] if word in self else word

    def log_prior(self, context: str) -> LogProbabilities:
        """The natural logarithm of each word's probability after this text, not exactly normalised."""
        tokens = [START, *TOKEN.findall(context[-CONTEXT_CHARACTERS:].lower().replace("’", "'"))]
        *_, older, last = None, *(self._ids.get(START if t in ".!?\n" else t) for t in tokens[-2:])
        prior = self._unigram.copy()
        if last is not None:
            prior += self._boosts[0, self._classes[last]].take(self._classes)
            self._bigrams.apply(last, prior)
        if older is not None:
            prior += self._boosts[1, self._classes[older]].take(self._classes)
            if last is not None and (row := self._bigrams.find(older, last)) is not None:
                self._trigrams.apply(row, prior)
        prior -= self._rarity
        return prior[:-1]


@cache
def english() -> LanguageModel:
    return LanguageModel()
