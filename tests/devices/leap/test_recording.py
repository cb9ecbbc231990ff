import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eyesup.devices.leap.recording import leap_bytes, parse_leap
from eyesup.devices.recordings import read_recording
from eyesup.errors import UserError
from eyesup.recognition.air.recogniser import AirRecogniser
from eyesup.signals.hands import Hands
from eyesup.simulation.hands import simulate_hands

BLOCK = simulate_hands([]).block().rows(slice(4))
TEXT = leap_bytes(BLOCK).decode()


def edited(change):
    frames = [json.loads(line) for line in TEXT.splitlines()[1:]]
    for frame in frames:
        change(frame)
    return parse_leap("\n".join(map(json.dumps, frames)), "clip")


def test_what_is_written_reads_back():
    block = parse_leap(TEXT, "clip")
    np.testing.assert_allclose(block.values, BLOCK.values, atol=1e-4)
    np.testing.assert_allclose(block.times, BLOCK.times, atol=1e-5)


def test_fingers_may_come_in_any_order_without_a_type_and_beside_tools():
    def shuffle(frame):
        tool = frame["pointables"][0] | {"tool": True, "btipPosition": [0, 0, 0]}
        frame["pointables"] = [*(p | {"type": None} for p in reversed(frame["pointables"])), tool]

    np.testing.assert_array_equal(edited(shuffle).values, parse_leap(TEXT, "clip").values)


def test_a_hand_without_all_its_fingers_is_not_seen():
    ids = Hands.of(edited(lambda frame: frame["pointables"].pop())).ids
    assert np.isfinite(ids).tolist() == [[True, False]] * 4


def test_time_goes_on_across_a_restart_of_the_service():
    assert (np.diff(parse_leap(TEXT + TEXT, "clip").times) > 0).tolist() == [True] * 7


def test_a_frame_of_a_later_service_gives_both_hands(data):
    assert np.isfinite(read_recording(data / "leap/gemini-era-frame.json").block.values).all()


@pytest.mark.parametrize(
    ("text", "cause"), [(TEXT + '{"hands"', "clip, line 6"), ('{"version":6}', "no Leap frames")]
)
def test_a_bad_recording_is_named(text, cause):
    with pytest.raises(UserError, match=cause):
        parse_leap(text, "clip")


@pytest.mark.fuzz
@pytest.mark.filterwarnings("error")
@given(st.integers(0, len(TEXT)), st.integers(0, 9), st.text('0123456789e-.,:"[]{}\n', max_size=6))
def test_a_damaged_recording_is_refused_or_recognised(at, cut, inserted):
    with suppress(UserError):
        block = parse_leap(TEXT[:at] + inserted + TEXT[at + cut :], "clip")
        list(AirRecogniser().feed(block))
        assert (np.diff(block.times) > 0).all()
