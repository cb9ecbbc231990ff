import csv

import numpy as np
import pytest

from support.faces import needs_models, still

pytest.importorskip("ai_edge_litert")
from PIL import Image, ImageEnhance
from PySide6.QtGui import QImage
from PySide6.QtMultimedia import QVideoFrame

from eyesup.devices.camera.capture import Frame
from eyesup.devices.camera.face import Tracker
from eyesup.devices.camera.footage import Still, face_in_image
from eyesup.devices.camera.networks import Networks
from eyesup.devices.camera.preview import Advice, make_preview

pytestmark = needs_models


@pytest.fixture(scope="module")
def networks():
    return Networks()


@pytest.fixture
def room(data):
    """A 640x480 frame of people, each given as (person, scale, centre x), the nearest last."""

    def draw(*people, y=240):
        frame = Image.new("RGB", (640, 480), (170, 170, 170))
        for person, scale, x in people:
            head = Image.open(still(data, person, series=2 if person == 1 else 1)).crop((92, 0, 292, 288))
            head = head.resize((round(200 * scale), round(288 * scale)))
            frame.paste(head, (x - head.width // 2, y - head.height // 2))
        return Still(frame)

    return draw


@pytest.mark.parametrize(
    ("tilt", "pan", "score", "box", "angles", "eyes"),
    [
        (0, 0, 0.82, (142.6, 145.4, 143.1), (2.1, 7.0, 0.1), (-0.010, -0.070, 0.342, -0.218)),
        (-30, 0, 0.94, (187.5, 169.3, 160.0), (-13.6, 3.1, 3.1), (0.015, -0.039, 0.241, -0.131)),
        (0, 30, 0.91, (132.6, 142.8, 141.1), (0.5, -19.9, 0.8), (-0.063, -0.053, 0.348, -0.221)),
    ],
)
def test_known_values_of_an_independent_pipeline(data, networks, tilt, pan, score, box, angles, eyes):
    path = still(data, tilt=tilt, pan=pan)
    [(found, region)] = networks.detect(Still(Image.open(path)))
    assert found == pytest.approx(score, abs=0.02)
    assert (region.x, region.y, region.side / 1.5) == pytest.approx(box, abs=1)
    values = face_in_image(path, networks).values
    assert values[:3] == pytest.approx(angles, abs=0.5)
    assert values[3:] == pytest.approx(eyes, abs=0.01)


@pytest.mark.parametrize(("tilt", "pan"), [(0, 0), (-30, 0), (0, 30)])
def test_a_frame_of_video_measures_as_its_still_does(data, networks, qapp, tilt, pan):
    path = still(data, tilt=tilt, pan=pan)
    live = Tracker(networks).follow(Frame(QVideoFrame(QImage(str(path)))), 0).values
    stored = face_in_image(path, networks).values
    assert live[:3] == pytest.approx(stored[:3], abs=0.5)
    assert live[3:] == pytest.approx(stored[3:], abs=0.01)


def test_eyes_that_take_turns_follow_within_two_frames(data, networks):
    level, down = (Still(Image.open(still(data, 2, tilt=tilt))) for tilt in (0, -30))
    tracker = Tracker(networks)
    lids = [tracker.follow(frame, n / 30).values[-1] for n, frame in enumerate([level] * 3 + [down] * 6)]
    assert lids[2] + 0.02 < lids[3] + 0.01 < lids[4] == pytest.approx(lids[-1], abs=0.02)


def test_faces_near_frontal_are_found(data, networks):
    labels = csv.DictReader((data / "pointing04/labels.csv").read_text().splitlines())
    near = [row["file"] for row in labels if max(abs(int(row["tilt"])), abs(int(row["pan"]))) <= 30]
    assert len(near) == 400
    assert np.mean([bool(face_in_image(data / "pointing04" / file, networks)) for file in near]) >= 0.97


@pytest.mark.parametrize("colour", ["black", "grey"])
def test_a_covered_lens_loses_the_face_until_it_is_uncovered(networks, room, colour):
    tracker, learner = Tracker(networks), room((1, 1.4, 320))
    frames = [learner, Still(Image.new("RGB", (640, 480), colour)), learner]
    assert [bool(tracker.follow(frame, n / 30)) for n, frame in enumerate(frames)] == [True, False, True]


@pytest.mark.parametrize(
    "other", [(4, 0.85, 520), (4, 0.85, 220), (4, 1.4, 540)], ids=["behind", "hidden", "beside"]
)
def test_a_second_face_does_not_take_over(networks, room, other):
    tracker, learner = Tracker(networks), (1, 1.4, 200)
    assert Tracker(networks).follow(room(other), 0)
    side = tracker.follow(room(learner), 0).region.side
    both, alone = room(other, learner), room(other)
    assert all(tracker.follow(both, n / 4).region.x < 300 for n in range(1, 9))
    assert not any(tracker.follow(alone, n / 4) for n in range(9, 40))
    assert tracker.follow(both, 10).region.side == pytest.approx(side, rel=0.1)


def test_a_learner_who_sits_down_takes_over_from_someone_behind(networks, room):
    tracker, behind = Tracker(networks), (4, 0.85, 520)
    assert tracker.follow(room(behind), 0).region.x > 400
    assert tracker.follow(room(behind, (1, 1.4, 200)), 1).region.x < 300


def test_a_learner_who_leans_back_is_still_followed(networks, room):
    tracker = Tracker(networks)
    assert all(tracker.follow(room((1, 1.5 - n * 0.03, 320)), n / 15) for n in range(22))


def test_advice_on_light_distance_and_framing(networks, room):
    def advice(frame):
        face = Tracker(networks).follow(frame, 0)
        return make_preview(frame, face and face.region).advice

    good = Image.fromarray(room((1, 1.4, 320)).warp((1, 0, 0, 0, 1, 0), 640, 480))
    backlit = Image.new("RGB", good.size, "white")
    backlit.paste(ImageEnhance.Brightness(good).enhance(0.45).crop((180, 60, 460, 420)), (180, 60))
    assert advice(Still(good)) is Advice.GOOD
    assert advice(room()) is Advice.NO_FACE
    assert advice(Still(ImageEnhance.Brightness(good).enhance(0.2))) is Advice.TOO_DARK
    assert advice(Still(backlit)) is Advice.BACKLIT
    assert advice(room((1, 0.65, 320))) is Advice.TOO_FAR
    assert advice(room((1, 2.8, 320))) is Advice.TOO_NEAR
    assert advice(room((1, 1.4, 320), y=390)) is Advice.OFF_CENTRE
