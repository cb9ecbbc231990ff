"""Runs every tap experiment on a data set, and writes the results as text."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np
from joblib import Parallel, cpu_count, delayed

from eyesup.evaluation.taps import commands, heads
from eyesup.evaluation.taps.corpus import Take
from eyesup.evaluation.taps.examples import labelled, train_on
from eyesup.evaluation.taps.folds import Fold, splits, tappers
from eyesup.recognition.taps.labels import HEADS
from eyesup.recognition.taps.model import TapModel, pack

MOST_PROCESSES = 6  # each holds a copy of the recordings
PAPER = {"event": "0.73 / 0.92", "direction": "0.55 / 0.85", "finger": "0.93 / 0.93"}
PAPER |= {"region": "0.13 / 0.42 (35 regions)", "location": "0.20 / 0.15"}


def report(takes: Sequence[Take], progress: Callable[[str], object]) -> Iterator[str]:
    pairs, people = splits(takes), tappers(takes)
    trained = labelled([take for take in takes if not take.one_axis])
    yield f"{sum(len(take.marks) for take in takes)} marked taps; tappers: {', '.join(people)}"
    yield f"Heads with labels: {', '.join(trained)}"
    if untrained := [head for head in HEADS if head not in trained]:
        yield f"Heads without, neither trained nor scored: {', '.join(untrained)}"
    folds = list(_folds(pairs, trained, progress))
    yield "\nScores are F1, and the mean distance for location: the mean (lowest to highest)."
    title = "Unseen people" if len(people) > 1 else "One person, split by time"
    yield from _table(title, heads.unseen(folds, trained, [take for take in takes if take.one_axis]), PAPER)
    yield from _table("Own first ten taps of each kind, tested on the later ones", heads.own(folds), {})
    yield from _commands([(fold.unseen, TapModel(event=pack(fold.network))) for fold in folds])


def _folds(
    pairs: list[tuple[list[Take], list[Take]]], trained: list[str], progress: Callable[[str], object]
) -> Iterator[Fold]:
    choices = [trained, *([head] for head in trained)]
    networks = Parallel(min(cpu_count(), MOST_PROCESSES), return_as="generator")(
        delayed(train_on)(seen, choice) for seen, _ in pairs for choice in choices
    )
    for number, (seen, unseen) in enumerate(pairs, 1):
        progress(f"Training fold {number} of {len(pairs)}")
        whole, *alone = islice(networks, len(choices))
        yield Fold(seen, unseen, whole, dict(zip(trained, alone, strict=True)))
    next(networks, None)  # joblib warns of a generator that is left open


def _commands(models: list[tuple[list[Take], TapModel]]) -> Iterator[str]:
    scores: heads.Scores = {
        f"{name} tap": {
            f"{rate_hz} Hz": [
                share for each in models for share in commands.recognised(*each, count, rate_hz)
            ]
            for rate_hz in commands.RATES_HZ
        }
        for count, name in enumerate(("single", "double", "triple"), 1)
    }
    yield from _table("Share counted rightly, of unseen people's taps spliced into groups", scores, {})
    yield "\nFalse commands of unseen people, with no veto"
    found, seconds = Counter[str](), Counter[str]()
    for each in models:
        for total, part in zip((found, seconds), commands.false_commands(*each), strict=True):
            total.update(part)
    for name in sorted(seconds):
        yield f"  {name:28}{found[name]} in {seconds[name] / 60:.1f} min"


def _table(title: str, scores: heads.Scores, paper: dict[str, str]) -> Iterator[str]:
    if scores:
        yield f"\n{title}"
    for task, methods in scores.items():
        yield f"  {task}"
        for method, each in methods.items():
            if known := [score for score in each if not np.isnan(score)]:
                yield f"    {method:26}{np.mean(known):.3f} ({min(known):.2f} to {max(known):.2f})"
        if task in paper:
            yield f"    {'paper, SVM / TapNet':26}{paper[task]}, on its own data"
