"""Real faces from Pointing'04, and a camera that shows them through Qt's video path."""

import os

import pytest

from eyesup.devices.camera import models

needs_models = pytest.mark.skipif(
    not (os.environ.get("EYESUP_MODELS") and models.has_runtime() and models.has_models()),
    reason="EYESUP_MODELS names no folder of face models",
)


def still(data, person=1, series=1, tilt=0, pan=0):
    [path] = (data / f"pointing04/Person{person:02}").glob(f"person{person:02}{series}??{tilt:+}{pan:+}.jpg")
    return path
