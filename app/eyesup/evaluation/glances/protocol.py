"""Runs the paper's whole protocol on a folder of labelled recordings, and ours on the same splits."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from joblib import Parallel, delayed

from eyesup.calibration.folds import Indices, blocked_folds
from eyesup.calibration.tuning import Labels
from eyesup.errors import UserError
from eyesup.evaluation.glances import paper
from eyesup.evaluation.glances.people import Person, read_people
from eyesup.evaluation.glances.tally import Figures, Tally, figures, tally
from eyesup.files.text import MB, read_bytes
from eyesup.signals.block import ACC, EOG, EYES, GYRO, POSE, Floats

FOLDS = 10
CALIBRATION_S = (15, 30, 60, 150, 300)
SENSORS = {"acc": ACC, "gyro": GYRO, "eog": EOG, "acc_and_gyro": ACC + GYRO, "pose": POSE, "eyes": EYES}
STRANGER, OWN = "leave_one_person_out", "per_person"
PUBLISHED = {
    STRANGER: {"forest": 0.771, "svm": 0.775, "svm_false_accusations": 0.338},
    OWN: {"forest": 0.926, "svm": 0.932, "svm_false_accusations": 0.072},
}

Place = tuple[str, ...]  # of a figure in the result
Results = dict[Place, Tally]


class Split(NamedTuple):
    place: Place
    train: Indices
    test: Indices


class Manifest(msgspec.Struct):
    labels: str = "as given"
    simulated: bool = False


def run(folder: Path, say: Callable[[str], object]) -> Figures:
    people, channels = read_people(folder)
    manifest, names = _manifest(folder / "manifest.json"), paper.names(channels)
    ablations = {
        sensor: [at for at, name in enumerate(names) if name.rpartition("_")[0] in own]
        for sensor, own in SENSORS.items()
        if set(own) & set(channels)
    }
    found: dict[Place, dict[str, Tally]] = defaultdict(dict)
    selected: dict[str, Counter[str]] = {STRANGER: Counter(), OWN: Counter()}
    jobs = [(name, OWN, partial(_own, person)) for name, person in people.items()]
    if len(people) > 1:
        jobs += [(name, STRANGER, partial(_stranger, people, name)) for name in people]
    else:
        say("Leaving one person out needs at least two people, so that part is skipped.")
    done = Parallel(n_jobs=-1, prefer="threads", return_as="generator")(
        delayed(work)(ablations) for _, _, work in jobs
    )
    for (name, protocol, _), (results, columns) in zip(jobs, done, strict=True):
        say(f"{name}: {protocol.replace('_', ' ')} is done")
        selected[protocol].update(names[at] for at in columns)
        for place, counts in results.items():
            found[protocol, *place][name] = counts
    result: dict[str, Any] = {"people": len(people), "channels": channels, **msgspec.to_builtins(manifest)}
    for (*path, last), own in found.items():
        branch = result
        for part in path:
            branch = branch.setdefault(part, {})
        branch[last] = figures(own)
    selections = {protocol: dict(counts.most_common()) for protocol, counts in selected.items()}
    return result | {"selected_features": selections, "published": PUBLISHED}


def _stranger(
    people: Mapping[str, Person], name: str, ablations: Mapping[str, list[int]]
) -> tuple[Results, list[int]]:
    """The paper's classifiers learn from everyone else. Ours has only this person's reference posture."""
    person, others = people[name], [each for other, each in people.items() if other != name]
    table, labels, kinds = (
        np.concatenate([getattr(each, part) for each in others]) for part in ("table", "labels", "kinds")
    )
    whose = np.concatenate([np.full(len(each.labels), number) for number, each in enumerate(others)])
    columns = paper.select(table, labels, whose if len(others) > 1 else others[0].blocks)
    hints, results = person.judged(None), Results()
    for kind in (None, *map(str, np.unique(person.kinds))):
        train, test = (np.flatnonzero((each == kind) | (kind is None)) for each in (kinds, person.kinds))
        if len(train):
            place = ("all",) if kind is None else ("by_lesson", kind)
            for where, said in _paper(
                place, table[train], labels[train], person.table[test], columns, ablations
            ):
                results[where] = tally(person.labels[test], said)
            results[*place, "ours"] = tally(person.labels[test], hints[test])
    return results, columns


def _own(person: Person, ablations: Mapping[str, list[int]]) -> tuple[Results, list[int]]:
    """As in the paper, the SVM's features are selected once, from keys that it is then tested on."""
    table, labels, splits = person.table, person.labels, _splits(person)
    columns = paper.select(table, labels, person.blocks)
    results: Results = defaultdict(Counter)
    for (place, train, test), ours in zip(
        splits, person.calibrated(each.train for each in splits), strict=True
    ):
        for where, said in _paper(place, table[train], labels[train], table[test], columns, ablations):
            results[where] += tally(labels[test], said)
        results[*place, "ours"] += tally(labels[test], ours[test])
    shuffled = np.random.default_rng(0).permutation(len(labels))
    for train, test in blocked_folds(shuffled % FOLDS, labels, FOLDS):
        for where, said in _paper(("shuffled_folds",), table[train], labels[train], table[test], columns, {}):
            results[where] += tally(labels[test], said)
    return results, columns


def _splits(person: Person) -> list[Split]:
    """Time-blocked folds of everything and of each lesson kind, then calibrations of growing length."""
    groups: dict[Place, Indices] = {("all",): np.arange(len(person.labels))}
    for kind in np.unique(person.kinds):
        groups["by_lesson", str(kind)] = np.flatnonzero(person.kinds == kind)
    splits = [
        Split(place, rows[train], rows[test])
        for place, rows in groups.items()
        for train, test in blocked_folds(person.blocks[rows], person.labels[rows], FOLDS)
    ]
    half_s = person.times[-1] / 2  # every length is tested on the same second half
    later = np.flatnonzero(person.times >= half_s)
    return splits + [
        Split(("by_calibration_seconds", str(seconds)), np.flatnonzero(person.times < seconds), later)
        for seconds in CALIBRATION_S
        if seconds <= half_s
    ]


def _paper(
    place: Place,
    train: Floats,
    labels: Labels,
    test: Floats,
    columns: list[int],
    ablations: Mapping[str, list[int]],
) -> Iterator[tuple[Place, Labels]]:
    """What each of the paper's classifiers says of the test rows, and where in the result that belongs."""
    yield (*place, "svm"), paper.svm(train, labels, test, columns)
    yield (*place, "forest"), paper.forest(train, labels, test)
    for sensor, own in ablations.items() if place == ("all",) else ():
        yield ("forest_by_sensor", sensor), paper.forest(train[:, own], labels, test[:, own])


def _manifest(path: Path) -> Manifest:
    """A study's export says where its labels came from."""
    try:
        return msgspec.json.decode(read_bytes(path, MB), type=Manifest) if path.is_file() else Manifest()
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UserError(f"{path}: is not a study's manifest: {error}") from error
