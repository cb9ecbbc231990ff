import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eyesup.errors import UserError
from eyesup.signals.block import Block
from eyesup.signals.plain import from_bytes, parse_plain, to_bytes
from eyesup.signals.recording import RecordedKey, RecordedTap, Recording

CLEAN = """time,pitch,yaw,key,looked,reference,tap
10.00,1.5,0,,,1,
10.02,,,,,0,
10.04,-20.25,3,space,1,0,
10.06,-1,2,",",0,0,double
10.08,-1,2,backspace,,0,
"""


def test_keys_labels_and_gaps_are_read_from_the_first_sample():
    recording = parse_plain(CLEAN, "r.csv")
    assert recording.block.channels == ("pitch", "yaw")
    assert recording.block["pitch"] == pytest.approx([1.5, np.nan, -20.25, -1, -1], nan_ok=True)
    assert [(key.text, key.looked) for key in recording.keys] == [(" ", True), (",", False), ("\b", None)]
    assert recording.keys[0].time_s == pytest.approx(0.04)
    assert recording.reference.tolist() == [True, False, False, False, False]
    assert recording.taps == (RecordedTap(pytest.approx(0.06), "double"),)


def test_a_spreadsheet_s_way_of_saving_changes_nothing():
    saved = (
        "My recording\n\n" + CLEAN.replace(",", ";").replace(".", ",").replace('";"', ",").title() + ";;;\n"
    )
    found, clean = parse_plain(saved, "r.csv"), parse_plain(CLEAN, "r.csv")
    assert found.keys == clean.keys
    assert np.array_equal(found.block.values, clean.block.values, equal_nan=True)


def test_what_is_written_reads_back_with_keys_between_samples():
    block = Block.of([5, 5.25, 5.5], {"pitch": [1.25, np.nan, -3], "lid": [0.1, np.nan, 0.2]})
    keys = [RecordedKey(5.125, '"', True, "held"), RecordedKey(5.25, "\n"), RecordedKey(6, "é", False)]
    written = Recording(block, tuple(keys), np.array([True, False, False]), (RecordedTap(5.5, "left"),))
    found = from_bytes(to_bytes(written))
    assert np.array_equal(found.block.values, block.values, equal_nan=True)
    assert (found.keys, found.taps) == (written.from_zero().keys, written.from_zero().taps)
    assert found.reference.tolist() == [True, False, False]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("-20.25", "down", "line 4: pitch is 'down'"),
        ("-20.25", "inf", "line 4: pitch is inf"),
        ("-20.25", '"1,234"', "line 4: numbers have both points and commas"),
        ("10.04", "9", "line 4: time goes back"),
        ("10.04", "", "line 4: has no time"),
        ("10.08", "1e9", "line 6: is over 24 hours"),
        ("space,1", "space,2", "line 4: looked is '2'"),
        ('","', ",", "line 5: has more cells"),
        ("yaw", "pitch", "two `pitch` columns"),
        ("pitch,yaw", "a,b", "names no channel"),
        ("time", "when", "no header has a `time` column"),
    ],
)
def test_bad_input_names_the_place_and_cause(old, new, message):
    with pytest.raises(UserError, match=message):
        parse_plain(CLEAN.replace(old, new), "r.csv")


@pytest.mark.fuzz
@given(st.integers(0, len(CLEAN)), st.integers(0, 9), st.text(max_size=12))
def test_any_damage_gives_a_recording_or_a_clear_error(at, length, junk):
    try:
        recording = parse_plain(CLEAN[:at] + junk + CLEAN[at + length :], "r.csv")
    except UserError as error:
        assert str(error).startswith("r.csv")
    else:
        assert len(from_bytes(to_bytes(recording)).block) == len(recording.block)
