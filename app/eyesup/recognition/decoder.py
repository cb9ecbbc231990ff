"""The one word decoder: a recogniser's evidence, the trigram prior, the user's words and the block list."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from eyesup.language.blocked import inflections, is_blocked, is_blocked_pair
from eyesup.language.model import CONTEXT_CHARACTERS, LogProbabilities, english

# A word that the user took the trouble to spell is as likely as the thousandth commonest word.
OWN_WORD_LOG_PRIOR = -9.3
COMMON = 3000
SPARE = 30  # further words ranked, to stand in for blocked and repeated ones


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Words to score. It hashes by identity, so a recogniser can cache an index of it."""

    words: tuple[str, ...]  # lower case; a few hold an apostrophe, and the user's own may hold accents

    @cached_property
    def array(self) -> NDArray[np.str_]:
        return np.array(self.words)

    @cached_property
    def spellings(self) -> tuple[str, ...]:
        """The letters a to z of each word, accents removed. It is empty for a word in another script."""
        plain = unicodedata.normalize("NFD", "\n".join(self.words)).encode("ascii", "ignore").decode()
        return tuple(plain.replace("'", "").split("\n"))


# Gives the natural logarithm of P(what was sensed | word) for each word, or -inf to rule it out. It is
# called for the shipped lexicon and for the user's own, so it must not normalise over the words. The
# words' log prior comes with them, only so that it may skip hopeless ones.
Evidence = Callable[[Lexicon, LogProbabilities], NDArray[np.floating[Any]]]


def starting_with(prefix: str) -> Evidence:
    """The evidence of letters already spelt. With none, the candidates are the likeliest next words."""

    def evidence(lexicon: Lexicon, _prior: LogProbabilities) -> NDArray[np.float64]:
        return np.where(np.strings.startswith(lexicon.array, prefix.lower()), 0.0, -np.inf)

    return evidence


@cache
def shipped_lexicon() -> Lexicon:
    """The language model's words, commonest first."""
    return Lexicon(english().words)


@lru_cache(maxsize=2)
def _log_prior(context: str) -> LogProbabilities:
    """Kept, since a word is decoded many times while it grows."""
    prior = english().log_prior(context)
    prior.flags.writeable = False
    return prior


class Decoder:
    """Cheap to make again when the user's words change: the model and its lexicon are loaded once."""

    def __init__(self, own_words: Iterable[str] = (), blocked_words: Iterable[str] = ()) -> None:
        """`blocked_words` are an instructor's additions to the block list."""
        self._blocked = inflections(blocked_words)
        self._own = {word.lower(): word for word in own_words}
        self._own_lexicon = Lexicon(tuple(self._own))

    def candidates(
        self, evidence: Evidence, context: str, count: int, prior_weight: float = 1.0
    ) -> list[str]:
        """The likeliest words after the text so far, best first and in lower case."""
        priors = {
            shipped_lexicon(): _log_prior(context[-CONTEXT_CHARACTERS:]),
            self._own_lexicon: np.full(len(self._own), OWN_WORD_LOG_PRIOR, np.float32),
        }
        scores = np.concatenate(
            [
                evidence(lexicon, prior) + prior_weight * prior
                for lexicon, prior in priors.items()
                if len(prior)
            ]
        )
        # The best of the common words set a bar, which spares ranking most of the others.
        bar = np.sort(scores[:COMMON])[-(count + SPARE) :][0] if count + SPARE < COMMON else -np.inf
        best = np.flatnonzero(scores >= bar if bar > -np.inf else scores > bar)
        if len(best) > count + SPARE:
            best = best[np.argpartition(-scores[best], count + SPARE)[: count + SPARE]]
        shipped, own = shipped_lexicon().words, self._own_lexicon.words
        order = best[np.lexsort((best, -scores[best]))].tolist()
        ranked = dict.fromkeys(shipped[i] if i < len(shipped) else own[i - len(shipped)] for i in order)
        before = "".join(context[-CONTEXT_CHARACTERS:].rsplit(maxsplit=1)[-1:])
        return list(islice((word for word in ranked if self._allows(before, word)), count))

    def knows(self, word: str) -> bool:
        return word.lower() in self._own or word.lower() in english()

    def written(self, word: str) -> str:
        """A candidate with the capitals that the user or the dictionary gives it."""
        return self._own.get(word) or english().written(word)

    def _allows(self, before: str, word: str) -> bool:
        return not (is_blocked(word) or is_blocked_pair(before, word) or word in self._blocked)
