"""Reads a word's or a whole phrase's cluster sequence from the network's beam, with the lexicon's help."""

from collections import defaultdict
from functools import cache
from math import log

import numpy as np

from eyesup.language.model import english
from eyesup.recognition.decoder import Decoder, shipped_lexicon
from eyesup.recognition.head.clusters import SPACE
from eyesup.recognition.head.ctc import beam_search
from eyesup.recognition.head.evidence import NO_CONTEXT, Sweep, spelling
from eyesup.recognition.head.index import index

UNKNOWN_SHARE = 1e-9  # of a sequence that spells no word: rarer than any that does
LEXICON_WEIGHT = 0.6  # below 1, since the network has learnt something of spelling by itself


@cache
def _shares() -> dict[str, float]:
    """How often each sequence occurs as a word."""
    shares: dict[str, float] = defaultdict(float)
    frequencies = np.exp(english().log_prior(NO_CONTEXT)).tolist()
    for clusters, share in zip(index(shipped_lexicon()).sequences.tolist(), frequencies, strict=True):
        shares[clusters.decode()] += share
    return shares


def likeliest_sequence(beam: dict[str, float]) -> str:
    def score(clusters: str) -> float:
        prior = sum(log(_shares().get(word, UNKNOWN_SHARE)) for word in clusters.split(SPACE))
        return beam[clusters] + LEXICON_WEIGHT * prior

    return max(beam, key=score)


def read_path(decoder: Decoder, sweep: Sweep, context: str, count: int, *, paper: bool = False) -> list[str]:
    """The candidates for a finished path. One that visits the space bar on its way may be a whole phrase."""
    words = decoder.candidates(sweep.paper_evidence if paper else sweep.evidence(), context, count)
    parts = (
        likeliest_sequence(beam_search(sweep.probabilities)).strip(SPACE).split(SPACE) if sweep.dips else []
    )
    if len(parts) < 2:
        return words
    phrase: list[str] = []
    for clusters in parts:
        if not (best := decoder.candidates(spelling(clusters), " ".join([context, *phrase]), 1)):
            return words
        phrase += best
    return [" ".join(phrase), *words[: count - 1]]
