"""Measures how often air typing finds the word, beside its paper's model, on a set of phrases."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from eyesup.keyboard.layout import Layout
from eyesup.recognition.air.fingering import MOST_STROKES, air_candidates, certain, default_confusion
from eyesup.recognition.air.paper import PaperModel
from eyesup.recognition.decoder import Decoder, shipped_lexicon
from eyesup.simulation.hands import sloppy

SLOPPY = {"neighbour": 0.05, "missed": 0.03, "extra": 0.03}
TOP = 3

Method = Callable[[tuple[int, ...], str], list[str]]  # from fingers and context to candidates


class Trial(NamedTuple):
    word: str
    context: str
    fingers: tuple[int, ...]


def trials(phrases: str, layout: Layout) -> Iterator[Trial]:
    """Each word of letters alone, with the true text before it on its line."""
    for line in phrases.lower().replace("’", "'").split("\n"):
        for word in re.finditer(r"[\w']+", line):
            if re.fullmatch("[a-z]+", word[0]) and len(word[0]) <= MOST_STROKES:
                fingers = tuple(int(layout.finger(letter) or 0) for letter in word[0])
                yield Trial(word[0], line[max(word.start() - 100, 0) : word.start()], fingers)


def made_sloppy(clean: Sequence[Trial], seed: int) -> list[Trial]:
    random = Random(seed)
    return [trial._replace(fingers=tuple(sloppy(trial.fingers, random, **SLOPPY))) for trial in clean]


def accuracy(method: Method, tried: Sequence[Trial]) -> dict[str, float]:
    found = [(trial.word, method(trial.fingers, trial.context)) for trial in tried]
    return {
        "first": round(sum(candidates[:1] == [word] for word, candidates in found) / len(found), 4),
        "top_three": round(sum(word in candidates[:TOP] for word, candidates in found) / len(found), 4),
    }


def evaluate_words(clean: Sequence[Trial], layout: Layout, draws: int) -> dict[str, object]:
    """A word that the lexicon lacks is a miss. The sloppy strokes are drawn afresh `draws` times."""
    decoder, confusion = Decoder(), default_confusion()
    paper = cache(PaperModel(shipped_lexicon().words, layout).candidates)
    methods: dict[str, Method] = {
        "ours": cache(
            lambda fingers, text: air_candidates(decoder, certain(fingers), text, layout, confusion, TOP)
        ),
        "paper": lambda fingers, _: paper(fingers, TOP),
        "paper_repaired": lambda fingers, _: paper(fingers, TOP, True),
    }
    noisy = [trial for seed in range(draws) for trial in made_sloppy(clean, seed)]
    return {
        "words": len(clean),
        "unknown_words": sum(not decoder.knows(trial.word) for trial in clean),
        "strokes": "simulated",
        "right_fingers": {name: accuracy(method, clean) for name, method in methods.items()},
        "sloppy_fingers": SLOPPY
        | {"draws": draws}
        | {name: accuracy(m, noisy) for name, m in methods.items()},
    }
