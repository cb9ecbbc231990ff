"""Scores each head against the SVM: for an unseen person, an unseen phone, and after ten own taps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from eyesup.calibration.taps.fit import OWN_TAPS
from eyesup.calibration.taps.marks import MATCH_S, Mask, earliest_of_each_kind, nearest, peaks
from eyesup.calibration.taps.training import Examples, Schedule, train
from eyesup.evaluation.taps import baseline
from eyesup.evaluation.taps.corpus import Take
from eyesup.evaluation.taps.examples import ONLY_Z, marked_taps
from eyesup.evaluation.taps.folds import Fold, answers, tappers
from eyesup.recognition.taps.labels import ANY_TAP, COLUMNS_OF, CORNER_REGIONS, NO_TAP, REGION, labelled_heads
from eyesup.recognition.taps.vector import inputs
from eyesup.signals.block import Floats
from eyesup.simulation.taps import resampled, turned

Scores = dict[str, dict[str, list[float]]]  # by task, then by method: a score for each fold or person

OWN_COUNT = 10
SETTINGS = (OWN_TAPS, replace(OWN_TAPS, rounds=12), replace(OWN_TAPS, rounds=12, dropout=0.5, noise=0.6))
SAME_IMPULSES = Schedule(rounds=6, rate=1e-3, dropout=0.15, noise=0.15)
NONE = Examples.join([])


def _note(scores: Scores, task: str, method: str, score: float) -> None:
    scores.setdefault(task, {}).setdefault(method, []).append(score)


def _places(takes: Sequence[Take]) -> tuple[Examples, Floats]:
    marked = [take for take in takes if len(take.marks)]
    return marked_taps(marked), np.concatenate([baseline.place_features(take) for take in marked])


def _events(takes: Sequence[Take]) -> tuple[Examples, Floats]:
    """The baseline's impulses in z alone at 100 Hz, which is all that every set has."""
    parts, features = [], [np.zeros((0, len(baseline.WINDOW)))]
    for take in takes:
        motion = turned(resampled(take.motion, baseline.EVENT_RATE_HZ), ONLY_Z)
        rows, found = baseline.event_impulses(motion)
        marked = nearest(motion.times[rows], take.motion.times[take.marks])[1] <= MATCH_S
        kept = marked | (not len(take.marks) and not take.typing)
        labels = np.where(marked[kept, None], ANY_TAP, NO_TAP)
        parts.append(Examples(inputs(motion, peaks(motion, motion.times[rows[kept]])), labels))
        features.append(found[kept])
    return Examples.join(parts), np.concatenate(features)


def unseen(folds: Sequence[Fold], heads: Sequence[str], other_phone: Sequence[Take]) -> Scores:
    scores: Scores = {}
    for fold in folds:
        for head in heads:
            examples_of, columns = _events if head == "event" else _places, COLUMNS_OF[head]
            taught, features = examples_of(fold.seen)
            networks = {"TapNet, all tasks": fold.network, "TapNet, one task": fold.alone[head]}
            tests = {head: fold.unseen}
            if head == "event" and taught.size:
                tests["event, unseen phone"] = list(other_phone)
                networks = {
                    name: train(NONE, taught, [head], SAME_IMPULSES, start)
                    for name, start in networks.items()
                }
            for task, takes in tests.items():
                asked, questions = examples_of(takes)
                if not asked.size or not taught.size:
                    continue
                found = {"SVM": baseline.svm(head, features, taught.labels[:, columns], questions)}
                found |= {name: answers(each, head, taught, asked.inputs) for name, each in networks.items()}
                for method, each in found.items():
                    _note(scores, task, method, baseline.score(head, asked.labels[:, columns], each))
    return scores


def own(folds: Sequence[Fold]) -> Scores:
    """Each person's first ten taps of each kind are fitted, and their later ones tested."""
    scores: Scores = {}
    tried: Scores = {}
    for fold in folds:
        for person in tappers(fold.unseen):
            taps, features = _places([take for take in fold.unseen if take.person == person])
            for tasks, earlier, later in _own_tasks(taps):
                taught, asked = taps.rows(earlier), taps.rows(later)
                heads = labelled_heads(taught.labels)
                networks = {str(each): train(taught, NONE, heads, each, fold.network) for each in SETTINGS}
                for task, head in tasks.items():
                    known, truth = (each.labels[:, COLUMNS_OF[head]] for each in (taught, asked))
                    for method, seen in (("SVM", features), ("SVM on TapNet's vector", taps.inputs.signal)):
                        found = baseline.svm(head, seen[earlier], known, seen[later])
                        _note(scores, task, method, baseline.score(head, truth, found))
                    for setting, weights in networks.items():
                        found = answers(weights, head, taught, asked.inputs)
                        _note(tried, task, setting, baseline.score(head, truth, found))
    for task, by_setting in tried.items():
        table = np.array(list(by_setting.values()))
        others = np.nansum(table, axis=1, keepdims=True) - np.nan_to_num(table)
        chosen = (others if task == "location" else -others).argmin(axis=0)  # on the other people alone
        scores[task]["TapNet"] = table[chosen, np.arange(table.shape[1])].tolist()
    return scores


def _own_tasks(taps: Examples) -> Iterator[tuple[dict[str, str], Mask, Mask]]:
    """For each fit: the head of each task that it serves, the taps to fit, and those to test."""
    earlier = earliest_of_each_kind(taps.labels, lambda _: OWN_COUNT)
    if earlier.all():
        return
    yield {head: head for head in labelled_heads(taps.labels[earlier])}, earlier, ~earlier
    corner = np.isin(taps.labels[:, REGION], list(CORNER_REGIONS))
    if set(CORNER_REGIONS) < set(taps.labels[:, REGION]) and (corner & ~earlier).any():
        yield {"region, four corners": "region"}, earlier & corner, ~earlier & corner
