"""Measures the camera and the glance detector on Pointing'04: `python tools/camera_accuracy.py FOLDER`."""

import csv
import sys
from collections import Counter
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from eyesup.calibration.glances import fit_models
from eyesup.devices.camera.face import CHANNELS, NO_FACE
from eyesup.devices.camera.footage import face_in_image
from eyesup.devices.camera.networks import Networks
from eyesup.recognition.glance.judge import Model
from eyesup.recognition.glance.sitting import judge_recording
from eyesup.signals.block import Block, Floats
from eyesup.signals.recording import RecordedKey, Recording

RATE_HZ = 30
REFERENCE_S, STILL_S = 3, 2
KEYS_S = (0.4, 0.8, 1.2, 1.6)  # into each still
PANS = (0, -15, 15, -30, 30)
ROUNDS = 3


class Pose(NamedTuple):
    person: int
    series: int
    tilt: int
    pan: int


Faces = dict[Pose, Floats]


def measure_faces(folder: Path) -> Faces:
    networks, faces = Networks(), {}
    for row in csv.DictReader((folder / "labels.csv").read_text().splitlines()):
        pose = Pose(*(int(row[name]) for name in Pose._fields))
        if max(abs(pose.tilt), abs(pose.pan)) <= 30:
            face = face_in_image(folder / row["file"], networks)
            faces[pose] = face.values if face else NO_FACE
    return faces


def sitting(faces: Faces, poses: list[Pose]) -> Recording:
    """The series' frontal image as the reference, then each pose held while four keys are typed."""
    shown = [faces[pose] for pose in (poses[0]._replace(tilt=0, pan=0), *poses)]
    values = np.repeat(shown, [REFERENCE_S * RATE_HZ] + [STILL_S * RATE_HZ] * len(poses), axis=0)
    times = np.arange(len(values)) / RATE_HZ
    keys = [
        RecordedKey(REFERENCE_S + index * STILL_S + key_s, "f", pose.tilt < 0 if key_s > KEYS_S[0] else None)
        for (index, pose), key_s in product(enumerate(poses), KEYS_S)
    ]
    return Recording(Block(times, CHANNELS, values), tuple(keys), times < REFERENCE_S)


def verdict(faces: Faces, pose: Pose, model: Model | None) -> bool | None:
    """Each image has a sitting to itself, so that nothing adapts to the other test images."""
    return judge_recording(sitting(faces, [pose]), model)[1]


def experiment(faces: Faces, tilt: int, calibrated: bool) -> str:
    right: Counter[int] = Counter()
    caught = flagged = 0
    people = sorted({pose.person for pose in faces})
    for person, series in product(people, (1, 2)):
        poses = [Pose(person, series, each, pan) for pan in PANS for each in (0, tilt)]
        cued = sitting(faces, poses * ROUNDS)
        [model] = fit_models([cued], [np.arange(len(cued.keys))]) if calibrated else [None]
        for pose in poses:
            said = verdict(faces, pose._replace(series=3 - series), model)
            right[person] += said is (pose.tilt < 0)
            caught += said is True and pose.tilt < 0
            flagged += said is True and pose.tilt == 0
    each = 4 * len(PANS)
    half = each * len(people) // 2
    return (
        f"{right.total() / (2 * half):.1%} right, worst person {min(right.values()) / each:.0%}, "
        f"caught {caught} of {half}, wrongly flagged {flagged} of {half}"
    )


def main() -> None:
    faces = measure_faces(Path(sys.argv[1]))
    print(f"faces found: {sum(values is not NO_FACE for values in faces.values())} of {len(faces)}")
    for calibrated, tilt in product((True, False), (-30, -15)):
        print(
            f"{'calibrated' if calibrated else 'hints'}, {-tilt}° down: {experiment(faces, tilt, calibrated)}"
        )


if __name__ == "__main__":
    main()
