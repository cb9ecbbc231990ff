import numpy as np
import pytest

from eyesup.recognition.air.strokes import StrokeDetector
from eyesup.signals.hands import TIP, Hands
from eyesup.simulation.hands import REST_S, simulate_hands

ALL = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 9, 9, 3, 2]


def found(hands):
    return [stroke.finger for stroke in StrokeDetector().feed(hands)]


@pytest.mark.parametrize("every", [1, 2, 3])
@pytest.mark.parametrize("drag", [0, 0.6])
def test_each_finger_is_found_at_any_rate_though_it_drags_its_neighbours(every, drag):
    hands = simulate_hands(ALL, drag=drag)
    assert found(Hands(hands.times[::every], hands.values[::every])) == ALL


def test_a_dragged_neighbour_gets_some_of_the_probability():
    [stroke] = StrokeDetector().feed(simulate_hands([9], drag=0.6))
    assert sum(stroke.probabilities) == pytest.approx(1)
    assert stroke.probabilities[8] > 0.5 > stroke.probabilities[7] > 0.05 > stroke.probabilities[6]


def test_frame_by_frame_gives_the_same_strokes():
    hands, detector = simulate_hands(ALL), StrokeDetector()
    frames = (Hands(hands.times[i : i + 1], hands.values[i : i + 1]) for i in range(len(hands.times)))
    assert [stroke for frame in frames for stroke in detector.feed(frame)] == StrokeDetector().feed(hands)


def test_a_closing_hand_is_no_stroke():
    hands = simulate_hands([7], drag=0)
    for digit, finger in enumerate((8, 9, 10), 2):
        hands.joints[:, 1, digit] = simulate_hands([finger], drag=0).joints[:, 1, digit]
    assert found(hands) == []


def test_a_hand_on_the_move_makes_no_stroke():
    hands = simulate_hands([7])
    hands.palm[..., 0] += 300 * hands.times[:, None]
    hands.joints[..., 0] += 300 * hands.times[:, None, None, None]
    assert found(hands) == []


def test_the_jump_to_a_newly_found_hand_is_no_stroke():
    hands = simulate_hands([])
    later = hands.times > REST_S
    hands.joints[later, 1, 1, TIP, 1] -= 40
    assert found(hands) == [7]
    hands.ids[later, 1] = 3
    assert found(hands) == []


def test_a_lost_hand_does_not_stop_the_other():
    hands = simulate_hands([4, 7, 3])
    hands.values[:, 1] = np.nan
    assert found(hands) == [4, 3]
