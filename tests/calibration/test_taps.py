import msgspec
import numpy as np
import pytest

from eyesup.calibration.taps.check import Fault
from eyesup.calibration.taps.cues import Cue
from eyesup.calibration.taps.fit import fit
from eyesup.calibration.taps.gradients import LOCATION_WEIGHT, gradients
from eyesup.calibration.taps.kept import in_force
from eyesup.calibration.taps.models import calibrate, cued_recording, load_model
from eyesup.calibration.taps.training import new_weights
from eyesup.recognition.taps import network
from eyesup.recognition.taps.detector import gestures_in
from eyesup.recognition.taps.labels import COLUMNS_OF, HEADS, NO_TAP, parse_label
from eyesup.recognition.taps.model import TapModel
from eyesup.recognition.taps.vector import SIDE_WIDTH, Inputs
from eyesup.signals.recording import Recording
from support.taps import cued, recording

CORNERS = ("top-left", "top-right", "bottom-left", "bottom-right")


@pytest.mark.parametrize("frozen", [True, False])
def test_the_gradient_is_the_slope_of_the_masked_losses(frozen):
    random = np.random.default_rng(0)
    weights = {name: each + random.uniform(0, 0.05, each.shape) for name, each in new_weights(random).items()}
    inputs = Inputs(random.normal(size=(3, 300)), random.normal(size=(3, SIDE_WIDTH)))
    labels = np.array([parse_label("back nail cell 2", ""), parse_label("left", ""), NO_TAP])

    def loss(tried):
        features, total = network.trunk(tried, inputs, None if frozen else {}), 0
        for head, columns in COLUMNS_OF.items():
            answers = network.answer(tried, head, network.hidden(tried, head, features))
            for answer, truth in zip(answers, labels[:, columns], strict=True):
                if head == "location":
                    total += LOCATION_WEIGHT / 2 * np.nansum((answer - truth) ** 2)
                elif not np.isnan(truth[0]):
                    total -= np.log(answer[int(truth[0])])
        return total / len(labels)

    for name, slope in gradients(weights, inputs, labels, list(HEADS), 1.0, frozen).items():
        step = 1e-8 * random.normal(size=slope.shape)
        change = loss(weights | {name: weights[name] + step}) - loss(weights | {name: weights[name] - step})
        assert change / 2 == pytest.approx((slope * step).sum(), rel=1e-3, abs=1e-13), name


def test_faint_taps_are_found_once_calibrated():
    model, check = fit(cued(gain=0.1))
    assert check.passed and (check.caught, check.taps, check.flagged) == (12, 12, 0)
    later = recording([1, 1.3], gain=0.1)
    assert gestures_in(later, TapModel()) == []
    assert [each.count for each in gestures_in(later, model)] == [2]


@pytest.mark.parametrize(("head", "places"), [("region", CORNERS), ("direction", ("left", "right"))])
def test_places_are_learnt_from_own_taps(head, places):
    model, check = fit(cued(places, pairs=8 * len(places)))
    assert check.knows(head) and list(model.classes) == [head]
    later = recording([1 + 2 * number for number in range(len(places))], labels=places)
    assert tuple(each.place for each in gestures_in(later, model)) == places


def test_a_head_that_fails_its_check_says_nothing():
    model, check = fit(cued(("pad", "nail")))  # which feel the same here
    assert check.passed and not check.knows("finger")
    assert gestures_in(recording([1]), model)[0].taps[0].finger is None


def test_the_check_fails_for_its_real_cause():
    made = cued()
    late_marks = tuple(tap._replace(time_s=tap.time_s + 0.8 * (tap.time_s > 21)) for tap in made.taps)
    assert fit(Recording(made.block, made.keys, taps=late_marks))[1].fault is Fault.MISSES
    assert fit(cued(unmarked_s=(50, 50.3)))[1].fault is Fault.FALSE_TAPS
    assert fit(cued(pairs=3))[1].fault is Fault.TOO_FEW
    assert fit(Recording(made.block.between(0, 33), taps=made.taps))[1].fault is Fault.NO_TYPING


def test_a_cue_that_got_no_tap_is_marked_all_the_same():
    made = recording([0.8, 1.1], seconds=5)
    marks = cued_recording([made.block], [], [(0, Cue("left", 2)), (2, Cue("right", 2))]).taps
    assert [tap.label for tap in marks] == ["left", "left", "right", "right"]
    assert [tap.time_s for tap in marks[:2]] == pytest.approx([0.8, 1.1], abs=0.03)


def test_a_failed_or_foreign_calibration_is_not_in_force_and_an_old_one_is_fitted_again(store):
    learner, good = store.learners.add("Ada").id, calibrate(cued(gain=0.1))
    good._replace(model=msgspec.msgpack.encode(TapModel(version=0))).keep(store, learner, "phone")
    calibrate(cued(pairs=3)).keep(store, learner, "phone")
    assert in_force(store, learner, "glasses") is None
    assert load_model(store, in_force(store, learner, "phone")).gain > 2
