"""The check passes those whose looks it can see, and nobody else."""

import random
from dataclasses import replace

import numpy as np
import pytest

from eyesup.calibration.check import Check, Fault
from eyesup.calibration.cues import READING_S, Cue, Kind, Script
from eyesup.calibration.folds import blocked_folds
from eyesup.calibration.glances import calibrate
from eyesup.evaluation.glances.cases import cued_round, lesson, read_classyglass, strangers, two_sittings
from eyesup.evaluation.glances.tally import figures, tally
from eyesup.recognition.glance.sitting import judge_recording
from eyesup.signals.block import ACC, GYRO, Block
from eyesup.simulation.typist import Typist
from support.glances import ADA, fitted, wizard_round


def judged(recordings, model):
    pairs = [
        (key.looked, said)
        for each in recordings
        for key, said in zip(each.keys, judge_recording(each, model), strict=True)
    ]
    return tally(*zip(*pairs, strict=True))


def test_one_round_is_enough_and_eyes_only_looks_are_counted_apart():
    check = fitted().summary.check
    assert check.passed and min(check.looks, check.honest) >= 40
    assert check.eye_looks == 10 and not check.head_down_only


def test_a_slow_child_who_obeys_late_passes_with_flipped_axes():
    child = replace(ADA, key_s=1.5, late_s=1.2, signs=(-1, -1, 1) * 2 + (-1,) * 4)
    model, check = calibrate([cued_round(child, seed=2)])
    found = figures({"child": judged([lesson(child, 3, 300)], model)})
    assert check.passed and found["caught"] >= 0.85 and found["false_accusations"] <= 0.02


def test_a_sensor_that_cannot_see_the_eyes_counts_head_down_looks_only():
    block = wizard_round().block
    _, check = calibrate(
        [replace(wizard_round(), block=Block(block.times, ACC + GYRO, block.pick(ACC + GYRO)))]
    )
    assert check.passed and check.head_down_only


def test_shuffled_labels_fail():
    keys = wizard_round().keys
    labels = random.Random(0).sample([key.looked for key in keys], len(keys))
    shuffled = tuple(key._replace(looked=label, cue="") for key, label in zip(keys, labels, strict=True))
    assert calibrate([replace(wizard_round(), keys=shuffled)])[1].fault is Fault.NO_DIFFERENCE


def test_a_flat_signal_fails():
    block = wizard_round().block
    flat = Block(block.times, block.channels, np.tile(block.values[0], (len(block), 1)))
    assert calibrate([replace(wizard_round(), block=flat)])[1].fault is Fault.NO_DIFFERENCE


def test_someone_who_ignores_the_cues_fails():
    assert calibrate([cued_round(ADA, seed=1, obeys=False)])[1].fault is Fault.NO_DIFFERENCE


def test_typing_slowly_on_cue_is_not_enough():
    typist = Typist(ADA, seed=4)
    for _ in range(8):
        typist.act("screen", "fjfjfjfj")
        typist.act("think", "fjfjfjfj")
    keys = tuple(key._replace(looked=key.cue == "think", cue="") for key in typist.keys)
    check = calibrate([replace(typist.recording(), keys=keys)])[1]
    assert check.looks == 64 and not check.passed


def test_too_few_keys_fail_however_clear_they_are():
    assert calibrate([replace(wizard_round(), keys=wizard_round().keys[:60])])[1].fault is Fault.TOO_FEW


@pytest.mark.parametrize(
    ("caught", "flagged", "fault"), [(80, 2, None), (79, 0, Fault.MISSES), (100, 3, Fault.ACCUSES)]
)
def test_the_pass_marks(caught, flagged, fault):
    assert Check(looks=100, caught=caught, honest=100, flagged=flagged).counts_fault() is fault


def test_no_fold_splits_a_block_of_time():
    blocks = np.arange(200) // 7
    folds = blocked_folds(blocks, blocks % 2, 5)
    assert all(set(blocks[train]).isdisjoint(blocks[test]) for train, test in folds)
    assert sorted(row for _, test in folds for row in test) == list(range(200))


def test_a_cue_s_first_key_and_keys_before_it_is_read_have_no_label():
    script = Script([Cue(Kind.HELD, "fj ")], now_s=0)
    times = (0.5, 0.5 + READING_S, 2.0, 2.5)
    assert [script.press(time_s)[0] for time_s in times] == [None, None, True, True]
    assert script.cue is None


@pytest.fixture(scope="module")
def people(data):
    return read_classyglass(data / "classyglass")


def test_strangers_whole_activities_are_told_apart_by_the_reference_alone(people):
    found = {name: judged(strangers(each)["interleaved"], None) for name, each in people.items()}
    assert figures(found)["accuracy"] >= 0.95


def test_a_calibration_on_whole_activities_holds_in_a_later_sitting(people):
    found = {}
    for name in list(people)[::3]:
        first, later = two_sittings(people[name])
        model, check = calibrate([first])
        assert check.passed
        found[name] = judged([later], model)
    assert figures(found)["accuracy"] >= 0.98 and figures(found)["false_accusations"] <= 0.01
