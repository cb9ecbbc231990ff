"""Real faces go through Qt's video path into the window: off, on, calibrated, penalised, released."""

from itertools import cycle

import pytest

from eyesup.practice.exercise import Exercise
from eyesup.practice.result import looks_in
from support.calibrating import calibrate, wait_until
from support.faces import needs_models, still, webcam_picture, write_video
from support.webcam import Webcam

pytestmark = needs_models
PERSON = 3
FILE_SIGNATURES = (b"\xff\xd8\xff\xe0", b"\x89PNG", b"RIFF")


@pytest.fixture
def webcam(tmp_path, monkeypatch):
    return Webcam(tmp_path, monkeypatch)


def type_slowly(window, qtbot, text):
    for key in text:
        qtbot.keyClicks(window.view("practice").exercise.text, key)
        qtbot.wait(150)


def test_looks_on_camera_cost_points_and_nothing_else_does(webcam, window, qtbot, data, home):
    def face(series, down, pan):
        webcam.show(still(data, PERSON, series, -30 if down else 0, pan))

    window.practise(Exercise("go", "words", "First"))
    type_slowly(window, qtbot, "go")
    result = window.view("practice").result
    assert result.offer.isVisible()
    assert not webcam.is_on()

    face(1, False, 0)
    screen = window.show_screen("devices")
    screen.offer_camera()
    wait_until(screen.sensor.monitor.camera.isVisible)
    assert [text for text, _ in window.top_bar.signs] == ["● Camera on"]
    screen.sensor.calibrate.click()
    pans = cycle((0, 15, 0, -15, 0))
    assert calibrate(window, lambda down: face(1, down, next(pans))).passed

    # Another sitting: the person's second series, which the calibration never saw.
    face(2, False, 0)
    parts = [
        ("eyes ", False, 0),
        ("down", True, 0),
        (" and ", False, 15),
        ("keys", True, -15),
        (" up ", False, -15),
    ]
    window.practise(Exercise("".join(text for text, *_ in parts) + "dark", "words", "Second"))
    wait_until(webcam.is_on)
    qtbot.wait(2500)
    for text, down, pan in parts:
        face(2, down, pan)
        qtbot.wait(400 if down else 150)
        type_slowly(window, qtbot, text)
    webcam.show(None)
    qtbot.wait(500)
    type_slowly(window, qtbot, "dark")
    wait_until(lambda: window.typing.result and not window.desk.unsaved)

    attempt = window.typing.result.attempt
    assert [look.text for look in looks_in(attempt)] == ["down", "keys"]
    assert [event.looked for event in attempt.events[-4:]] == [None] * 4
    assert result.score.value.text() == str(len(attempt.target) - 10)
    assert f"{22 / 26:.0%} of keys measured" in result.eyes_up.detail.text()

    window.show_screen("settings")
    wait_until(lambda: not webcam.is_on())
    assert not window.top_bar.signs
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert len(stored) < 2_000_000
    assert not any(signature in stored for signature in FILE_SIGNATURES)


def test_a_video_file_stands_in_for_the_camera(window, qtbot, data, tmp_path):
    level, down = (webcam_picture(still(data, PERSON, tilt=tilt)) for tilt in (0, -30))
    video = write_video(tmp_path / "nod.avi", [(level, 3), (down, 2)], rate_hz=15)
    seen = []
    window.glances.looking.connect(seen.append)
    window.desk.use_sensor(str(video))
    wait_until(lambda: True in seen)
    assert seen[0] is False
    assert "Hints only" in window.glances.caption
