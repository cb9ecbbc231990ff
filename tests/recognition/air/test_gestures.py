import numpy as np
import pytest

from eyesup.recognition.air.gestures import FLICKS, Gesture
from eyesup.recognition.air.recogniser import AirRecogniser, HandsPicture, picture_of
from eyesup.simulation.hands import REST_S, simulate_hands


def events(hands):
    found = AirRecogniser().feed(hands.block())
    return [getattr(event, "finger", event) for event in found if not isinstance(event, HandsPicture)]


def test_gestures_and_strokes_come_once_and_in_order():
    moves = [Gesture.START_OR_STOP, 4, *FLICKS.values(), Gesture.UNDO, 7, Gesture.START_OR_STOP]
    assert events(simulate_hands(moves)) == moves


def test_a_hand_that_leaves_quickly_deletes_nothing():
    hands = simulate_hands([])
    hands.palm[:, 0, 0] -= 900 * np.clip(hands.times - REST_S, 0, 0.3)
    assert events(hands) == []


@pytest.mark.parametrize(
    ("palm", "advice"),
    [((90, 200, 0), ""), ((0, 50, 0), "raise"), ((0, 500, 0), "lower"), ((300, 200, 0), "centre")],
)
def test_a_hand_near_the_edge_of_the_range_is_advised(palm, advice):
    hands = simulate_hands([])
    hands.palm[:, 1] = palm
    assert picture_of(hands).hands[1].advice == advice
