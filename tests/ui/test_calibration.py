"""The wizard's verdict and the list of calibrations. `end_to_end` types whole rounds."""

import pytest

from eyesup.calibration import kept
from eyesup.evaluation.glances.cases import cued_round
from eyesup.ui.calibration.wizard import GlanceWizard
from support.glances import ADA, fitted
from support.screens import press
from support.user import User


@pytest.fixture
def user(window, qtbot, monkeypatch):
    window.desk.use_sensor("simulated")
    return User(window, qtbot, monkeypatch)


def calibrate_first(window, family):
    kept.keep(window.desk.store, window.desk.learner.id, family, fitted())
    window.desk.sensor_changed.emit()


def check_round(window, recording):
    window.push(wizard := GlanceWizard(window))
    wizard.calibration.new_round("simulated").finished.emit(recording)
    wizard.go(wizard.steps.index(wizard.verdict))
    return wizard


def test_a_failed_check_turns_penalties_off_until_the_learner_goes_back(user, window):
    calibrate_first(window, "simulated")
    assert window.glances.judging
    check_round(window, cued_round(ADA, 1, obeys=False))
    user.sees("Not passed, so looks cost nothing. Looking down and looking at the screen gave the same")
    user.wait(lambda: not window.glances.judging)
    window.show_screen("devices").tabs.setCurrentIndex(1)
    user.press("Use this one")
    user.wait(lambda: window.glances.judging)


def test_tuning_can_be_cancelled_and_then_keeps_nothing(user, window):
    wizard = check_round(window, cued_round(ADA, 1))
    press(wizard.verdict.job, "Cancel")
    user.sees("Tuning was cancelled. Nothing has changed.")
    assert window.desk.writer.flush() and not kept.in_force(window.desk.store, window.desk.learner.id)


def test_a_calibration_of_real_glasses_never_judges_simulated_ones(user, window):
    calibrate_first(window, "glasses")
    assert not window.glances.judging
