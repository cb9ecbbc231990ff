"""Builds the English trigram model from PocketSphinx's, kept to words that SCOWL lists or that are common."""

import argparse
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pocketsphinx
from numpy.typing import NDArray

from eyesup.language.model import MODEL_FILE, START, STEP, LanguageModel
from eyesup.signals.block import Floats

Ids = NDArray[np.int64]

MAGIC = b"Trie Language Model"
NATS = np.log(1.0001)  # PocketSphinx keeps logarithms to this base
TABLE_BITS = 16
SCOWL_LISTS = re.compile(r"(english|american|british)-(words|upper|contractions|proper-names)\.(\d+)")
SCOWL_LEVEL = 70
COMMON_WORDS = 20_000  # these are kept even if SCOWL lacks them: names, "ok", "online"
WORD = re.compile(r"[a-z]{2,20}|a|i|[a-z]+'[a-z]{1,2}")
COMMON_WITH_APOSTROPHE = 5_000  # every noun has a possessive, and each would crowd its plural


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


def read_scowl(folder: Path) -> dict[str, str]:
    """Each word with its commonest written form: "monday" is "Monday", and "may" stays "may"."""
    lists = [
        (int(m[3]), m[2] != "words", path) for path in folder.iterdir() if (m := SCOWL_LISTS.match(path.name))
    ]
    written: dict[str, str] = {}
    for level, _, path in sorted(lists):
        if level <= SCOWL_LEVEL:
            for word in path.read_text("utf-8", "replace").split():
                written.setdefault(word.lower(), word)
    return written | {"i": "I"}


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


def steps(log_probability: Floats) -> NDArray[np.int8]:
    return np.asarray(np.clip(np.round(log_probability / STEP), -128, 127), np.int8)


def gaps(rows: Ids, words: Ids) -> NDArray[np.uint16]:
    """Each word as its distance from the one before it in its row, which compresses far better."""
    first = np.diff(rows, prepend=-1) != 0
    return np.where(first, words, np.diff(words, prepend=0)).astype(np.uint16)


def build(sphinx: Path, scowl: Path) -> None:
    words, orders = read_sphinx(sphinx)
    written = read_scowl(scowl)
    kept = [*choose_words(words, orders[0].log_probability, written), words.index(START)]
    ids = np.full(len(words), -1)
    ids[kept] = np.arange(len(kept))
    one, two, three = (renumber(grams, ids) for grams in orders)
    pairs, contexts = (grams.words[:, 0] * len(kept) + grams.words[:, 1] for grams in (two, three))
    known = np.isin(contexts, pairs)
    rows = np.searchsorted(pairs, contexts[known])
    np.savez_compressed(
        MODEL_FILE,
        words=np.frombuffer(" ".join(written.get(words[i], words[i]) for i in kept).encode(), np.uint8),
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


def largest_error(sphinx: Path) -> float:
    """How far, in nats, the built model is from the library's own answers."""
    theirs, ours = pocketsphinx.NGramModel.readfile(str(sphinx)), LanguageModel()
    errors = []
    for context in ("", "the", "one of", "thank you", "we are going to", "purple tractor"):
        history = [*reversed(context.split()), START][:2]
        expected = [theirs.prob([word, *history]) * NATS for word in ours.words[:3000]]
        errors.append(np.abs(ours.log_prior(context)[:3000] - expected).max())
    return float(max(errors))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scowl", type=Path, help="the folder of SCOWL's word lists")
    source = Path(pocketsphinx.get_model_path()) / "en-us" / "en-us.lm.bin"
    build(source, parser.parse_args().scowl)
    print(f"largest difference from the source: {largest_error(source):.2f} nats")
