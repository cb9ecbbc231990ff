import gzip

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eyesup.devices.meme.logger import parse_logger
from eyesup.devices.recordings import read_recording
from eyesup.errors import UserError
from support.logger import F1, FULL, STANDARD, header, rows

CLEAN = header() + rows([7, 8, 9, 12])


@pytest.fixture
def read(tmp_path):
    def call(content):
        (tmp_path / "log.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_recording(tmp_path / "log.csv")

    return call


def test_counts_become_channels_and_lost_packets_leave_a_gap(read):
    recording = read(CLEAN)
    assert recording.block.times == pytest.approx([0, 0.01, 0.02, 0.05])
    assert recording.rate_hz == pytest.approx(100)
    expected = [
        -900 / 16384,
        2600 / 16384,
        -16300 / 16384,
        131 / 131.072,
        -262 / 131.072,
        0,
        206,
        255,
        -49,
        -230,
    ]
    assert recording.block.values[0] == pytest.approx(expected)


@pytest.mark.parametrize(
    "changes",
    [
        {"\r\n": "\n"},
        {"// ": "//", "//\r\n": ""},
        {"//ARTIFACT": "// ARTIFACT"},
        {"Transmission speed  : 100Hz": "Data quality  : High"},
        {"Acceleration": "Accelerometer", "2g": "2G"},
        {",7,": "x,7,", ",8,": "X,8,", ",9,": 'she said "gyro: 5";é,9,'},
        {"2026/01/02 03:04:05.67": "2026/1/02 03:04:05.678"},
        {FULL: FULL + ",BattLv", F1: F1 + ",4"},
        {"ACC_X,ACC_Y": "ACC_Y,ACC_X", "-900,2600": "2600,-900"},
        {"//ARTIFACT,NUM": "NUM,ARTIFACT", **{f",{n},2026": f"{n},,2026" for n in (7, 8, 9, 12)}},
        {",": ";", "dps": "dps;;;", "//\r\n": ";;;\r\n"},
    ],
    ids=str,
)
def test_every_variant_reads_the_same(read, changes):
    text = CLEAN
    for old, new in changes.items():
        text = text.replace(old, new)
    found, clean = read(text).block, read(CLEAN).block
    assert np.array_equal(found.values, clean.values)
    assert np.array_equal(found.times, clean.times)


def test_standard_mode_has_two_samples_a_row(read):
    counts = "100,-200,-16000,-60,-189,21,166,129,-145,124,-93"
    block = read(header(STANDARD, "Standard", rate="Standard") + rows([1, 2], counts)).block
    assert block.times == pytest.approx([0, 0.01, 0.02, 0.03])
    assert block.pick(("eog_h", "eog_v"))[:2].tolist() == [[129, 124], [-145, -93]]


def test_quaternion_mode_gives_head_angles(read):
    columns = "QUATERNION_W,QUATERNION_X,QUATERNION_Y,QUATERNION_Z"
    block = read(header(columns, "Quaternion") + rows([1], "929887697,-536870912,0,-1")).block
    assert block.pick(("pitch", "yaw", "roll"))[0] == pytest.approx([-60, 0, 0], abs=1e-3)


def test_a_second_header_brings_new_ranges_and_time_goes_on(read):
    block = read(CLEAN + header(acc="4g") + rows([1, 2])).block
    assert block["acc_x"][-1] == 2 * block["acc_x"][0]
    assert (np.diff(block.times) > 0).all()


def test_gzip_of_many_members_may_be_cut_off_anywhere(read):
    whole = gzip.compress(header().encode()) + gzip.compress(rows([1, 2]).encode())
    tail = gzip.compress(rows([3, 4]).encode())
    counts = [len(read(whole + tail[:length]).block) for length in range(len(tail) + 1)]
    assert counts == sorted(counts)
    assert (counts[0], counts[-1]) == (2, 4)


def test_a_last_row_that_was_cut_short_is_dropped(read):
    assert len(read(CLEAN[:-25]).block) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("2600", "oops", 1), "line 7: ACC_Y is 'oops'"),
        (CLEAN.replace("100Hz", "75Hz"), "line 6: needs a line `// Transmission speed`"),
        (header() + rows([5, 4]), "line 8: NUM goes from 5 to 4"),
        (header(), "has no samples"),
    ],
)
def test_bad_input_names_the_place_and_cause(read, text, message):
    with pytest.raises(UserError, match=message):
        read(text)


@pytest.mark.fuzz
@given(st.integers(0, len(CLEAN)), st.integers(0, 9), st.text(max_size=12))
def test_any_damage_gives_a_recording_or_a_clear_error(at, length, junk):
    try:
        block = parse_logger(CLEAN[:at] + junk + CLEAN[at + length :], "log.csv").block
    except UserError as error:
        assert str(error).startswith("log.csv")
    else:
        assert (np.diff(block.times) > 0).all()
