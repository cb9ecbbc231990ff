from eyesup.calibration.fingers import PRESSES, Cue, FingerFit, fit_fingers
from eyesup.recognition.air.strokes import FALL_MM, StrokeDetector
from eyesup.simulation.hands import REST_S, STROKE_S, simulate_hands

TEN = list(range(1, 11))
CUES = [Cue(finger, REST_S + (finger - 1) * PRESSES * STROKE_S) for finger in TEN]


def fitted(pressed, **manner):
    return fit_fingers(simulate_hands([finger for finger in pressed for _ in range(PRESSES)], **manner), CUES)


def test_light_presses_are_found_only_after_the_fit():
    fit, later = fitted(TEN, depth=0.35), simulate_hands(TEN, seed=1, depth=0.35)
    assert len(StrokeDetector().feed(later)) < 5
    assert [stroke.finger for stroke in StrokeDetector(fit.falls_mm).feed(later)] == TEN
    assert fit.passed and not fit.unseen


def test_a_finger_that_is_seen_as_another_is_noted():
    fit = fitted([1, 2, 3, 4, 5, 6, 7, 8, 10, 10])
    assert fit.unseen == (9,) and fit.falls_mm[8] == FALL_MM
    assert fit.confusion[8, 9] > 5 * FingerFit().confusion[8, 9]


def test_hands_that_never_press_do_not_pass():
    assert not fitted(TEN, depth=0).passed
