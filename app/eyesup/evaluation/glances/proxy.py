"""Tries our detector and the paper's where no real glances exist: on ClassyGlass, and in simulation."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from eyesup.calibration.cues import EYES_ONLY
from eyesup.calibration.glances import BLOCK_S, calibrate
from eyesup.evaluation.glances import paper
from eyesup.evaluation.glances.cases import Activities, cued_round, lesson, strangers, two_sittings
from eyesup.evaluation.glances.tally import Figures, Tally, figures, tally
from eyesup.recognition.glance.sitting import judge_recording
from eyesup.signals.block import ACC, GYRO
from eyesup.signals.recording import Recording
from eyesup.simulation.typist import Person

LESSON_KEYS = 400
TYPISTS_A_PERSON = 4
FIRST_SEED = 5000  # the detector was developed on seeds below this


def whole_activities(people: Mapping[str, Activities]) -> Figures:
    stranger: dict[str, dict[str, Tally]] = defaultdict(dict)
    calibrated: dict[str, dict[str, Tally]] = defaultdict(dict)
    examples, failed = {}, []
    for person, activities in people.items():
        arranged = strangers(activities)
        examples[person] = paper.examples(arranged["interleaved"][0], ACC + GYRO)
        for name, recordings in arranged.items():
            counts = (_against(each, judge_recording(each, None)) for each in recordings)
            stranger[f"ours_{name}"][person] = sum(counts, Counter())
        first, later = two_sittings(activities)
        model, check = calibrate([first])
        failed += [] if check.passed else [person]
        for name, each in (
            ("ours", later),
            ("ours_careless_reference", two_sittings(activities, "writing")[1]),
        ):
            said = judge_recording(each, model) if check.passed else [None] * len(each.keys)
            calibrated[name][person] = _against(each, said)
        for name, counts_of_paper in _papers_recipe(first, later).items():
            calibrated[name][person] = counts_of_paper
    for person, (table, labels) in examples.items() if len(people) > 1 else ():
        tables, others = zip(*(each for other, each in examples.items() if other != person), strict=True)
        train, taught = np.vstack(tables), np.concatenate(others)
        stranger["paper_forest"][person] = tally(labels, paper.forest(train, taught, table))
        stranger["paper_svm"][person] = tally(labels, paper.svm(train, taught, table, range(table.shape[1])))
    return {
        "data": "proxy: real head motion, with whole activities standing in for glances",
        "people": len(people),
        "stranger": {name: figures(each) for name, each in stranger.items()},
        "calibrated": {name: figures(each) for name, each in calibrated.items()},
        "failed_check": failed,
    }


def simulated_typists(people: Mapping[str, Activities]) -> Figures:
    """Typists who each do a round of the wizard, and then a lesson in another sitting.

    The first half of a real person's browsing lies under the round, and the second half under the lesson.
    """
    found: dict[str, dict[str, Tally]] = defaultdict(dict)
    passed = []
    for seed, (real, activities) in enumerate([*people.items()] * TYPISTS_A_PERSON, FIRST_SEED):
        name, person, browsing = f"{real}/{seed}", Person.draw(seed), activities["browsing"]
        first = cued_round(person, seed, browsing.between(0, 30))
        later = lesson(person, seed + FIRST_SEED, LESSON_KEYS, browsing.between(30, 60))
        model, check = calibrate([first])
        passed += [name] if check.passed else []
        said = judge_recording(later, model)
        found["ours"][name] = _against(later, said)
        found["ours_eyes_only_looks"][name] = tally(
            [key.cue in EYES_ONLY or None for key in later.keys], said
        )
        for recipe, counts in _papers_recipe(first, later).items():
            found[recipe][name] = counts
    return {
        "data": "simulated: made-up typists laid over real head motion",
        "typists": len(found["ours"]),
        "failed_check": [name for name in found["ours"] if name not in passed],
        "passed_check": {key: figures({name: each[name] for name in passed}) for key, each in found.items()},
        "everyone": {key: figures(each) for key, each in found.items()},
    }


def _papers_recipe(first: Recording, later: Recording) -> dict[str, Tally]:
    """The paper's classifiers, given the same calibration as ours."""
    (train, taught), (test, labels) = (paper.examples(each, first.block.channels) for each in (first, later))
    blocks = np.array([key.time_s // BLOCK_S for key in first.keys if key.looked is not None], dtype=np.intp)
    return {
        "paper_svm": tally(labels, paper.svm(train, taught, test, paper.select(train, taught, blocks))),
        "paper_forest": tally(labels, paper.forest(train, taught, test)),
    }


def _against(recording: Recording, verdicts: Sequence[bool | None]) -> Tally:
    return tally((key.looked for key in recording.keys), verdicts)
