"""Measures the face in a stored image, or in every frame of a stored video."""

import io
import time
import warnings
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from eyesup.devices.camera.face import CHANNELS, NO_FACE, Face, Tracker
from eyesup.devices.camera.networks import Networks
from eyesup.devices.camera.region import Affine, Pixels
from eyesup.errors import UserError
from eyesup.files.text import MB, read_bytes
from eyesup.signals.block import Block

IMAGE_LIMIT = 100 * MB
IMAGE_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "PPM", "TIFF", "WEBP")
LONGEST_SIDE = 1280  # sampling a larger photograph down to the networks' size would alias
SPEED = 8.0  # Qt can only play a video, so it plays about as fast as frames can be measured


class Still:
    """A picture in Pillow, so that images are measured where Qt's system libraries are missing."""

    def __init__(self, image: Image.Image) -> None:
        self._image, self.size = image, image.size

    def warp(self, affine: Affine, width: int, height: int) -> Pixels:
        return np.asarray(
            self._image.transform((width, height), Image.Transform.AFFINE, affine, Image.Resampling.BILINEAR)
        )


def face_in_image(path: Path, networks: Networks) -> Face | None:
    content = io.BytesIO(read_bytes(path, IMAGE_LIMIT))
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            picture = ImageOps.exif_transpose(Image.open(content, formats=IMAGE_FORMATS)).convert("RGB")
    except UnidentifiedImageError as error:
        raise UserError(f"{path}: is not an image or a video of a known kind") from error
    except Exception as error:  # Pillow's decoders raise a dozen kinds on a damaged file
        raise UserError(f"{path}: cannot be read as an image: {error}") from error
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return Tracker(networks).follow(Still(picture), 0.0)


def faces_in_video(path: Path, networks: Networks) -> Iterator[tuple[float, Face | None]]:
    """For every frame, its time in seconds from the first, and the face."""
    from eyesup.devices.camera.capture import Frame, VideoCapture  # images need no Qt

    tracker, first_us = Tracker(networks), None
    with closing(VideoCapture(path, SPEED)) as capture:
        while capture.frames or not capture.ended:
            capture.poll()
            if not capture.frames:
                time.sleep(0.002)
                continue
            _, frame = capture.frames.popleft()
            first_us = frame.startTime() if first_us is None else first_us
            time_s = (frame.startTime() - first_us) / 1e6
            yield time_s, tracker.follow(Frame(frame), time_s)
    if first_us is None:
        raise UserError(f"{path}: has no video frames")


def read_video(path: Path) -> Block:
    times, faces = zip(*faces_in_video(path, Networks()), strict=True)
    return Block(np.array(times), CHANNELS, np.array([face.values if face else NO_FACE for face in faces]))
