import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eyesup.errors import UserError
from eyesup.evaluation.taps.commands import false_commands, recognised
from eyesup.evaluation.taps.corpus import read_corpus
from eyesup.recognition.taps.detector import TapDetector, gestures_in
from eyesup.recognition.taps.gate import Motion, impulses, motions
from eyesup.recognition.taps.gestures import Counter, Gesture, Tap
from eyesup.recognition.taps.labels import HEADS, parse_label
from eyesup.recognition.taps.model import TapModel
from eyesup.recognition.taps.network import predict, shipped
from eyesup.recognition.taps.vector import inputs
from eyesup.signals.block import Block
from eyesup.signals.messages import KeyPress, KeyRelease, Tick
from eyesup.signals.recording import Recording
from support.taps import recording

NAN = float("nan")


def counts(made):
    return [gesture.count for gesture in gestures_in(made, TapModel())]


def pieces(block, step_s=0.05):
    return [(at + step_s, block.between(at, at + step_s)) for at in np.arange(0, block.times[-1], step_s)]


def streamed(made, *messages):
    """Each gesture, with the time of the block that completed it."""
    detector = TapDetector(TapModel())
    for message in messages:
        detector.hear(message)
    events = [(at, event) for at, block in pieces(made.block) for event in detector.feed(block)]
    return [(at, event) for at, event in events if isinstance(event, Gesture)]


def counted(*taps):
    counter = Counter()
    events = [event for each in taps for event in counter.tap(Tap(*each))] + counter.close()
    return [event.count for event in events if isinstance(event, Gesture)]


@pytest.mark.parametrize("rate_hz", [50, 100, 208, 400])
def test_taps_are_counted_into_groups_at_any_rate(rate_hz):
    assert counts(recording([1, 3, 3.3, 5, 5.35, 5.7], rate_hz=rate_hz)) == [1, 2, 3]


def test_the_vector_has_300_values_with_the_peak_of_z_at_the_106th():
    times = np.arange(416) / 416
    values = np.zeros((416, 6))
    values[:, 2] = 5 * np.tanh((times - 0.5) / 0.005)
    motion = Motion(times, values)
    found = inputs(motion, impulses(motion)[0])
    assert found.signal.shape == (1, 300)
    assert found.signal.argmax() + 1 == 106
    assert [each.shape[1] for each in predict(shipped(), found, *HEADS)] == [2, 6, 2, 35, 2]


def test_a_head_that_had_no_labels_has_no_opinion():
    (motion,) = motions(recording([1]).block)
    direction, finger = predict(shipped(), inputs(motion, impulses(motion)[0]), "direction", "finger")
    assert np.ptp(direction) == np.ptp(finger) == 0
    assert gestures_in(recording([1]), TapModel())[0].taps[0].location is None


def test_a_stream_gives_what_the_whole_file_gives_within_700_ms_of_each_last_tap():
    made = recording([1, 3, 3.3, 5, 5.35, 5.7])
    live = streamed(made)
    assert [(each.time_s, each.count) for _, each in live] == [
        (each.time_s, each.count) for each in gestures_in(made, TapModel())
    ]
    assert max(at - each.taps[-1].time_s for at, each in live) <= 0.62
    assert [each.is_command for _, each in live] == [False, True, True]


@pytest.mark.parametrize(
    ("key_s", "vetoed"), [(0.5, False), (0.7, True), (1.15, True), (1.8, True), (1.95, False)]
)
def test_a_key_that_goes_down_or_up_near_a_gesture_vetoes_it(key_s, vetoed):
    for message in (KeyPress(0, key_s, "f"), KeyRelease(key_s)):
        ((_, gesture),) = streamed(recording([1, 1.3]), message)
        assert gesture.is_command is not vetoed


def test_taps_that_arrive_late_after_a_stall_give_no_gesture():
    assert streamed(recording([1, 1.3]), Tick(9.0)) == []


def test_a_gap_is_no_tap_and_ends_a_gesture_without_a_command():
    block = recording([1, 1.3], seconds=4).block
    later = block.between(2, 4)
    broken = Block.join([block.between(0, 1.5), Block(later.times, later.channels, later.values + 1)])
    ((_, gesture),) = streamed(Recording(broken))
    assert (gesture.count, gesture.is_command) == (2, False)


def test_one_axis_bunched_times_and_empty_cells_do_not_matter():
    block = recording([1, 1.3], rate_hz=200).block
    z = block["acc_z"].copy()
    z[::37] = np.nan
    assert counts(Recording(Block.of(np.floor(block.times * 25) / 25, {"acc_z": z}))) == [2]


def test_a_lifting_finger_is_not_a_further_tap():
    assert counted((1, 5, 1), (1.1, 5, 1)) == [1]
    assert counted((1, 5, 1), (1.2, 4, 0.4), (1.5, 5, 1)) == [2]
    assert counted((1, 5, 1), (1.2, 5, 0.99), (1.4, 5, 0.99)) == [3]


def test_a_device_on_the_move_needs_surer_taps():
    bump, fair, sure = (0.2, 5, 0.01), [(1, 5, 0.7), (1.3, 5, 0.7)], [(1, 5, 0.99), (1.3, 5, 0.99)]
    assert counted(bump, *fair) == []
    assert counted(*fair) == counted(bump, *sure) == counted((0.2, 1.5, 0.01), *fair) == [2]
    assert counted((0.2, 5, 1), *fair) == [1, 2]


def test_faint_or_doubtful_taps_make_no_gesture():
    assert counted((1, 1.2, 1), (1.3, 1.2, 1)) == counted((1, 5, 0.4), (1.3, 5, 0.4)) == []


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("tap", [1, NAN, NAN, NAN, NAN, NAN]),
        (" Left ", [1, 2, NAN, NAN, NAN, NAN]),
        ("4", [1, NAN, NAN, 17, 0.5, 0.5]),
        ("cell4", [1, NAN, NAN, 17, 0.5, 0.5]),
        ("Top Left", [1, NAN, NAN, 5, 1 / 6, 1 / 6]),
        ("back nail x=0.1 y=1", [1, 1, 1, 30, 0.1, 1]),
        ("region=0", [1, NAN, NAN, 0, 0.1, 1 / 14]),
    ],
)
def test_a_label_says_what_it_can_of_each_head(text, label):
    np.testing.assert_allclose(parse_label(text, "taps.csv"), label)


@pytest.mark.fuzz
@given(st.lists(st.sampled_from(["x=", "y=", "cell ", "region", "-", "9", "0.5", "top", "left"]) | st.text()))
def test_any_label_is_read_or_refused_by_name(parts):
    try:
        label = parse_label("".join(parts), "taps.csv")
    except UserError as error:
        assert "taps.csv" in str(error)
    else:
        assert not (label < 0).any() and not (label[3:] > [34, 1, 1]).any()


@pytest.fixture(scope="module")
def real_taps(data):
    return read_corpus(data / "taps" / "backtapbench")


def test_real_typing_gives_no_command_even_without_the_veto(data):
    takes = read_corpus(data / "taps" / "glasses_typing", data / "classyglass")
    found, seconds = false_commands([take for take in takes if take.typing], TapModel())
    assert found.total() == 0 and seconds.total() > 18 * 60


@pytest.mark.parametrize("rate_hz", [50, 400])
def test_the_shipped_network_takes_real_taps_in_pairs_as_double_taps(real_taps, rate_hz):
    assert np.mean(recognised(real_taps, TapModel(), 2, rate_hz)) >= 0.9
