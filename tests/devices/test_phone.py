import asyncio
import io
import zipfile
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eyesup.devices.device import State
from eyesup.devices.phone import device
from eyesup.devices.phone.address import Address, parse_address
from eyesup.devices.phone.experiment import ACCELEROMETER, BUILT_IN, GYROSCOPE, qr_payload
from eyesup.devices.phone.remote import Buffer, Reading, parse_answer
from eyesup.devices.phone.stream import GRAVITY, Cursor
from eyesup.errors import UserError
from eyesup.recognition.taps.gate import impulses, motions
from support.phyphox import DRIFT, RATE_HZ, FakePhone
from support.sinks import run_until
from support.taps import group

both_systems = pytest.mark.parametrize("ios", [False, True], ids=["android", "ios"])


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(device, "SILENCE_S", 0.1)
    monkeypatch.setattr("eyesup.devices.device.RETRY_DELAYS_S", (0.02,))


def follow(phone, *steps):
    """Run the real client. Each step is a condition to wait for, and then something to do."""
    steps = list(steps)

    def finished(sink):
        if steps[0][0](sink):
            _, *actions = steps.pop(0)
            for action in actions:
                action()
        return not steps

    return asyncio.run(run_until(device.Phone(phone.address), finished))


def phone_times(sink):
    return sink.block["acc_x"] * GRAVITY / DRIFT


def flowing(blocks=3):
    """Holds once that many more blocks have come."""
    start = []
    return lambda sink: start.append(len(sink.blocks)) or len(sink.blocks) >= start[0] + blocks


def says(words):
    return lambda sink: bool(sink.statuses) and words in sink.statuses[-1].message


@both_systems
def test_each_sample_comes_once_in_our_units_and_nothing_from_before(ios):
    with FakePhone(ios) as phone:
        phone.start(ahead_s=5)
        phone.play(group(2), after_s=-1)
        sink = follow(phone, [flowing()])
    assert sink.statuses[-1].state is State.CONNECTED
    np.testing.assert_allclose(np.diff(phone_times(sink)), 1 / RATE_HZ, atol=1e-4)
    np.testing.assert_allclose(sink.block.values[:, [2, 5]], [[1, 180]] * sink.count, atol=1e-4)
    assert (np.diff(sink.block.times) > 0).all()
    assert ("%7Cat" in phone.paths[-1] and "%7Cgt" in phone.paths[-1]) or phone.paths[-1] == "/get?at"


@both_systems
@pytest.mark.parametrize("upset", ["clear", "reopen", "switch"])
def test_it_starts_afresh_when_the_phone_does(ios, upset):
    with FakePhone(ios) as phone:
        phone.start(ahead_s=1000)
        names = BUILT_IN if upset == "switch" else phone.names
        actions = (phone.clear, phone.start) if upset == "clear" else (lambda: phone.open(names),)
        sink = follow(phone, [flowing(), *actions], [lambda sink: phone_times(sink)[-1] < 500], [flowing()])
    runs = motions(sink.block)
    assert len(runs) >= 2 and not any(len(impulses(run)[0]) for run in runs)


def test_a_pause_is_shown_and_leaves_a_gap():
    with FakePhone() as phone:
        sink = follow(phone, [flowing(), phone.pause], [says("Paused"), phone.start], [flowing()])
    assert sink.statuses[-1].state is State.CONNECTED
    assert np.diff(sink.block.times).max() > 0.25


def test_the_wrong_experiment_is_named_until_ours_is_opened():
    with FakePhone() as phone:
        phone.open(("light",))
        sink = follow(
            phone, [says("Another experiment"), lambda: phone.open(ACCELEROMETER + GYROSCOPE)], [flowing()]
        )
    assert sink.statuses[-1].state is State.CONNECTED


def test_it_starts_the_measurement_again_when_the_app_comes_back():
    with FakePhone() as phone:
        leave, come_back = (lambda away=away: setattr(phone, "away", away) for away in (True, False))
        follow(phone, [flowing(), leave, phone.pause], [says("No answer"), come_back], [flowing()])
    assert phone.paths.count("/control?cmd=start") >= 2


def test_a_phone_without_a_gyroscope_gives_no_rotation():
    with FakePhone() as phone:
        phone.has_gyroscope = False
        assert np.isnan(follow(phone, [flowing()]).block["gyro_z"]).all()


def test_a_full_buffer_that_dropped_samples_leaves_no_false_tap():
    with FakePhone() as phone:
        sink = follow(phone, [flowing(), lambda: phone.start(ahead_s=500)], [flowing(6)])
    assert phone_times(sink)[-1] > 500 and (np.diff(sink.block.times) > 0).all()
    assert not any(len(impulses(run)[0]) for run in motions(sink.block))


def test_short_lists_lose_nothing():
    with FakePhone(ios=True) as phone:
        phone.spoil = lambda buffers: buffers.get("ay") and buffers["ay"].pop()
        np.testing.assert_allclose(np.diff(phone_times(follow(phone, [flowing()]))), 1 / RATE_HZ, atol=1e-4)


def test_samples_that_are_null_negative_or_out_of_order_are_skipped():
    cursor = Cursor(("t", "x"))
    lists = {"t": [-1.0, 1.0, 2.0, 3.0, 1.0, 4.0], "x": [0.0, 1.0, None, "NaN", 5.0, 6.0]}
    assert cursor.take({name: Buffer("full", each) for name, each in lists.items()}).tolist() == [
        [1, 1],
        [4, 6],
    ]
    assert cursor.query() == "t=4.0&x=4.0%7Ct"


def test_the_qr_code_holds_the_experiment_as_phyphox_expects():
    payload = qr_payload()
    assert payload[:13] == b"phyphox" + zlib.crc32(payload[13:]).to_bytes(4, "big") + b"\0\1"
    with zipfile.ZipFile(io.BytesIO(payload[13:])) as archive:
        (name,) = archive.namelist()
        root = ElementTree.fromstring(archive.read(name))
    assert name.endswith(".phyphox")
    outputs = [(each.get("component"), each.text) for each in root.iter("output")]
    assert outputs == list(zip("txyztxyz", (each.text for each in root.iter("container")), strict=True))


@pytest.mark.parametrize(
    ("text", "address"),
    [(" http://127.0.0.1:8080/ ", "127.0.0.1:8080"), ("127.0.0.1", "127.0.0.1:80"), ("[::1]:81", "[::1]:81")],
)
def test_an_address_is_read_as_the_phone_shows_it(text, address):
    assert str(parse_address(text)) == address


@pytest.mark.parametrize("text", ["", "my phone", "127.0.0.1:99999", "ftp://127.0.0.1", "a..b"])
def test_anything_else_gets_an_example(text):
    with pytest.raises(UserError, match="such as"):
        parse_address(text)


@pytest.mark.fuzz
@given(st.text() | st.text("0123456789.:[]/htp%"))
def test_any_address_is_read_for_good_or_refused(text):
    try:
        address = parse_address(text)
    except UserError:
        return
    assert parse_address(str(address)) == address


@pytest.mark.fuzz
@given(st.binary(max_size=8), st.integers(0, 120))
def test_a_damaged_answer_is_read_or_refused(noise, at):
    sound = b'{"buffer":{"t":{"updateMode":"full","buffer":[1,2.5E0,null]}},'
    sound += b'"status":{"session":"a","measuring":true}}'
    try:
        reading = parse_answer(sound[:at] + noise + sound[at:], Reading, Address("127.0.0.1", 80))
    except UserError as error:
        assert "not phyphox" in str(error)
    else:
        assert all(isinstance(value, float) for each in reading.buffer.values() for value in each.numbers())
