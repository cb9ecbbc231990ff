"""Builds the English trigram model from PocketSphinx's, kept to words that SCOWL lists or that are common."""

import argparse
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pocketsphinx
from numpy.typing import NDArray
from scipy import sparse
from sklearn.cluster import MiniBatchKMeans
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from eyesup.language.model import MODEL_FILE, START, STEP
from eyesup.signals.block import Floats

Ids = NDArray[np.int64]

MAGIC = b"Trie Language Model"
NATS = np.log(1.0001)  # PocketSphinx keeps logarithms to this base
TABLE_BITS = 16
SCOWL_LISTS = re.compile(r"(english|american|british)-([a-z-]+)\.(\d+)")
SCOWL_LEVEL = 70
COMMON_WORDS = 20_000  # these are kept even if SCOWL lacks them: names, "ok", "online"
WORD = re.compile(r"[a-z]{2,20}|a|i|[a-z]+'[a-z]{1,2}")
COMMON_WITH_APOSTROPHE = 5_000  # every noun has a possessive, and each would crowd its plural

CLASSES = 400
WORDS_WITH_OWN_CLASS = 120
DIMENSIONS = 64
START_SHARE = 0.06  # the source gives the start of a sentence no probability of its own
# For the last word and the one before it: how far its class is trusted, fitted on the Enron sentences and
# the course's own, and how many typical n-grams' worth of doubt each class begins with.
CLASS_WEIGHTS = (0.85, 0.3)
CLASS_DOUBTS = (200, 300)
# The source is fond of names and abbreviations. These nats come off a word, by the highest SCOWL level of
# each band, and were fitted on the development sentences that the model's card names.
EVERYDAY_LEVEL = 35
RARITY = {10: 0.0, EVERYDAY_LEVEL: 0.2, 50: 1.6, SCOWL_LEVEL: 2.5}
UNLISTED_RARITY = 3.0
FRAGMENT_RARITY = 2.0  # further, for two letters that are no everyday word


class Grams(NamedTuple):
    """The n-grams of one order."""

    words: Ids  # a row each, oldest word first
    log_probability: Floats
    backoff: Floats


def read_sphinx(path: Path) -> tuple[list[str], list[Grams]]:
    """Unpack the binary trie, which the library can query but not list. It is keyed newest word first."""
    content = path.read_bytes()
    if not content.startswith(MAGIC + b"\3"):
        raise SystemExit(f"{path} is not a PocketSphinx trigram model")
    at = len(MAGIC) + 1

    def take(kind: np.typing.DTypeLike, count: int) -> NDArray[np.generic]:
        nonlocal at
        array = np.frombuffer(content, kind, count, at)
        at += array.nbytes
        return array

    def take_packed(count: int, *widths: int) -> list[Ids]:
        packed = take(np.uint8, ((count + 1) * sum(widths) + 7) // 8 + 8)
        windows = np.ndarray(len(packed) - 7, "<i8", packed.data, strides=(1,))
        starts = [np.arange(count + 1) * sum(widths) + sum(widths[:i]) for i in range(len(widths))]
        return [
            windows[s >> 3] >> (s & 7) & (1 << width) - 1 for s, width in zip(starts, widths, strict=True)
        ]

    ones, twos, threes, _ = take("<u4", 4).tolist()
    tables = take("<f4", 3 << TABLE_BITS).astype(float).reshape(3, -1) * NATS
    unigrams = take("<u4", 3 * (ones + 1)).reshape(-1, 3)
    weights = unigrams[:-1, :2].view("<f4").astype(float) * NATS
    bits = ones.bit_length()
    previous, backoff, bigram, children = take_packed(twos, bits, TABLE_BITS, TABLE_BITS, threes.bit_length())
    oldest, trigram = take_packed(threes, bits, TABLE_BITS)
    words = content[at + 4 :].decode().split("\0")[:ones]

    newest = np.repeat(np.arange(ones), np.diff(unigrams[:, 2].astype(np.int64)))
    twos = len(newest)  # the header counts a few more than the trie holds
    pairs = np.column_stack([previous[:twos], newest])
    tails = np.repeat(pairs, np.diff(children[: twos + 1]), axis=0)
    threes = len(tails)
    return words, [
        Grams(np.arange(ones)[:, None], weights[:, 0], weights[:, 1]),
        Grams(pairs, tables[0, bigram[:twos]], tables[1, backoff[:twos]]),
        Grams(np.column_stack([oldest[:threes], tails]), tables[2, trigram[:threes]], np.zeros(threes)),
    ]


def check_against_library(path: Path, words: list[str], orders: list[Grams]) -> None:
    library = pocketsphinx.NGramModel.readfile(str(path))
    for grams in orders:
        answers = [library.prob([words[i] for i in row[::-1]]) * NATS for row in grams.words[1::997]]
        if not np.allclose(answers, grams.log_probability[1::997], atol=0.01):
            raise SystemExit(f"{path} was misread: its format has changed")


def read_scowl(folder: Path) -> tuple[dict[str, str], dict[str, int]]:
    """Each word's commonest written form ("monday" is "Monday", and "may" stays "may"), and its level."""
    lists = [
        (int(m[3]), m[2] != "words", path) for path in folder.iterdir() if (m := SCOWL_LISTS.match(path.name))
    ]
    written: dict[str, str] = {}
    levels: dict[str, int] = {}
    for level, _, path in sorted(lists):
        if level <= SCOWL_LEVEL:
            for word in path.read_text("utf-8", "replace").split():
                levels.setdefault(word.lower(), level)
                if "abbreviations" not in path.name:
                    written.setdefault(word.lower(), word)
    return written | {"i": "I"}, levels


def rarity(word: str, level: float) -> float:
    nats = next((nats for highest, nats in RARITY.items() if level <= highest), UNLISTED_RARITY)
    return nats + FRAGMENT_RARITY * (len(word) <= 2 and level > EVERYDAY_LEVEL)


def choose_words(words: list[str], log_probability: Floats, written: dict[str, str]) -> list[int]:
    def wanted(word: str, rank: int) -> bool:
        if "'" in word:
            return rank < COMMON_WITH_APOSTROPHE or (word in written and not word.endswith("'s"))
        return word in written or rank < COMMON_WORDS

    commonest = np.argsort(-log_probability, kind="stable").tolist()
    return [i for rank, i in enumerate(commonest) if WORD.fullmatch(words[i]) and wanted(words[i], rank)]


def renumber(grams: Grams, ids: Ids) -> Grams:
    """The n-grams whose words are all kept, under their new numbers and in order."""
    words = ids[grams.words]
    kept = np.flatnonzero((words >= 0).all(axis=1))
    kept = kept[np.lexsort(words[kept].T[::-1])]
    return Grams(words[kept], grams.log_probability[kept], grams.backoff[kept])


def word_classes(pairs: Ids, shares: Floats, count: int) -> Ids:
    """Group the words by the company that they keep, on either side. The last word is START."""
    table = sparse.csr_array((shares**0.25, tuple(pairs.T)), shape=(count, count), dtype=np.float32)
    before, after = (sparse.diags_array(np.maximum(table.sum(axis=axis), 1e-3) ** -0.35) for axis in (1, 0))
    left, values, right = randomized_svd(before @ table @ after, DIMENSIONS, n_iter=3, random_state=0)
    places = np.hstack([normalize(side * values**0.5) for side in (left, right.T)])
    own = WORDS_WITH_OWN_CLASS
    means = MiniBatchKMeans(CLASSES - own - 1, random_state=0, n_init=1, batch_size=4096)
    shared = means.fit(places[own:COMMON_WORDS]).predict(places[own:-1])
    return np.concatenate([np.arange(own), own + shared, [CLASSES - 1]])


def class_boosts(earlier: Ids, later: Ids, shares: Floats, doubt: float) -> Floats:
    """How much likelier each class is after each class than anywhere, in nats."""
    weights = np.sqrt(shares / np.median(shares))  # flattened, since the boosts serve rare n-grams
    table = np.bincount(earlier * CLASSES + later, weights, CLASSES**2).reshape(CLASSES, CLASSES)
    overall = np.maximum(table.sum(axis=0) / table.sum(), 1e-12)
    following = (table + doubt * overall) / (table.sum(axis=1, keepdims=True) + doubt)
    return np.asarray(np.clip(np.log(following / overall), -3, 3))


def steps(log_probability: Floats) -> NDArray[np.int8]:
    return np.asarray(np.clip(np.round(log_probability / STEP), -128, 127), np.int8)


def gaps(rows: Ids, words: Ids) -> NDArray[np.uint16]:
    """Each word as its distance from the one before it in its row, which compresses far better."""
    first = np.diff(rows, prepend=-1) != 0
    return np.where(first, words, np.diff(words, prepend=0)).astype(np.uint16)


def build(sphinx: Path, scowl: Path, output: Path) -> None:
    words, orders = read_sphinx(sphinx)
    check_against_library(sphinx, words, orders)
    written, levels = read_scowl(scowl)
    kept = [*choose_words(words, orders[0].log_probability, written), words.index(START)]
    ids = np.full(len(words), -1)
    ids[kept] = np.arange(len(kept))
    one, two, three = (renumber(grams, ids) for grams in orders)
    pairs, contexts = (grams.words[:, 0] * len(kept) + grams.words[:, 1] for grams in (two, three))
    known = np.isin(contexts, pairs)
    rows = np.searchsorted(pairs, contexts[known])
    word_shares = np.append(np.exp(one.log_probability[:-1]), START_SHARE)
    pair_shares = word_shares[two.words[:, 0]] * np.exp(two.log_probability)
    triple_shares = pair_shares[rows] * np.exp(three.log_probability[known])
    classes = word_classes(two.words, pair_shares, len(kept))
    boosts = [
        weight * class_boosts(classes[grams[:, 0]], classes[grams[:, -1]], shares, doubt)
        for grams, shares, weight, doubt in zip(
            (two.words, three.words[known]),
            (pair_shares, triple_shares),
            CLASS_WEIGHTS,
            CLASS_DOUBTS,
            strict=True,
        )
    ]
    np.savez_compressed(
        output,
        classes=classes.astype(np.uint16),
        class_boosts=steps(np.array(boosts)),
        words=np.frombuffer(" ".join(written.get(words[i], words[i]) for i in kept).encode(), np.uint8),
        rarity=steps(np.array([rarity(words[i], levels.get(words[i], np.inf)) for i in kept])),
        unigram=one.log_probability.astype(np.float16),
        bigram_backoff=steps(one.backoff),
        bigram_counts=np.bincount(two.words[:, 0], minlength=len(kept)).astype(np.uint16),
        bigram_gaps=gaps(two.words[:, 0], two.words[:, 1]),
        bigram=steps(two.log_probability),
        trigram_backoff=steps(two.backoff),
        trigram_counts=np.bincount(rows, minlength=len(pairs)).astype(np.uint16),
        trigram_gaps=gaps(rows, three.words[known, 2]),
        trigram=steps(three.log_probability[known]),
    )
    print(f"{len(kept) - 1} words, {len(pairs)} bigrams, {len(rows)} trigrams")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scowl", type=Path, help="the folder of SCOWL's word lists")
    parser.add_argument("--output", type=Path, default=MODEL_FILE)
    args = parser.parse_args()
    build(Path(pocketsphinx.get_model_path()) / "en-us" / "en-us.lm.bin", args.scowl, args.output)
