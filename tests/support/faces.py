"""Real faces from Pointing'04, and a camera that shows them through Qt's video path."""

import io
import os
import struct

import pytest

from eyesup.devices.camera import models

needs_models = pytest.mark.skipif(
    not (os.environ.get("EYESUP_MODELS") and models.has_runtime() and models.has_models()),
    reason="EYESUP_MODELS names no folder of face models",
)


def still(data, person=1, series=1, tilt=0, pan=0):
    [path] = (data / f"pointing04/Person{person:02}").glob(f"person{person:02}{series}??{tilt:+}{pan:+}.jpg")
    return path


def webcam_picture(path):
    """The still as a webcam's 640x480 frame."""
    from PIL import Image

    return Image.open(path).resize((640, 480), Image.Resampling.BICUBIC)


def write_video(path, shots, rate_hz=30):
    """An AVI file of Motion JPEG, which is what most webcams send. A shot is a picture and its seconds."""

    def chunk(name, content):
        return name + struct.pack("<I", len(content)) + content + b"\0" * (len(content) % 2)

    frames = []
    for picture, seconds in shots:
        picture.save(jpeg := io.BytesIO(), "JPEG", quality=85)
        frames += [chunk(b"00dc", jpeg.getvalue())] * round(seconds * rate_hz)
    size, count = shots[0][0].size, len(frames)
    main = chunk(b"avih", struct.pack("<I12xI4xI4x2I16x", 10**6 // rate_hz, count, 1, *size))
    kind = chunk(b"strh", struct.pack("<8s12x2I4xI20x", b"vidsMJPG", 1, rate_hz, count))
    form = chunk(b"strf", struct.pack("<3I2H4s20x", 40, *size, 1, 24, b"MJPG"))
    header = chunk(b"LIST", b"hdrl" + main + chunk(b"LIST", b"strl" + kind + form))
    path.write_bytes(chunk(b"RIFF", b"AVI " + header + chunk(b"LIST", b"movi" + b"".join(frames))))
    return path
