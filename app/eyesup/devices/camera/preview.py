"""What the window is shown of the camera: a small picture, and advice on light, distance and framing."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the window reads previews, and needs neither Pillow nor numpy for that
    from PIL import Image

    from eyesup.devices.camera.region import Region

LONGEST_SIDE = 320
# Mean grey levels. The faces of Pointing'04, all of which are found, lie between 70 and 200.
DARK, BRIGHT = 45, 225
BACKLIT_SHARE = 0.4
# The face's height, as a share of the frame's. Below the first an eye is under 20 pixels wide at 640x480.
FAR, NEAR = 0.22, 0.8
FACE_SHARE = 2 / 3  # of its region


class Advice(Enum):
    GOOD = auto()
    NO_FACE = auto()
    TOO_DARK = auto()
    TOO_BRIGHT = auto()
    BACKLIT = auto()
    TOO_FAR = auto()
    TOO_NEAR = auto()
    OFF_CENTRE = auto()


@dataclass(frozen=True, slots=True)
class Preview:
    width: int
    height: int
    pixels: bytes  # RGB, unmirrored
    face: tuple[float, float, float, float] | None  # left, top, right and bottom, in these pixels
    advice: Advice


def make_preview(frame: "Image.Image", region: "Region | None") -> Preview:
    step = -(-max(frame.size) // LONGEST_SIDE)
    small = frame.reduce(step).convert("RGB")
    face = None
    if region:
        x, y, half = (float(value / step) for value in (region.x, region.y, region.side * FACE_SHARE / 2))
        face = (x - half, y - half, x + half, y + half)
    return Preview(*small.size, small.tobytes(), face, _advise(small.convert("L"), face))


def _advise(grey: "Image.Image", face: tuple[float, float, float, float] | None) -> Advice:
    if face is None:
        return Advice.TOO_DARK if _level(grey) < DARK else Advice.NO_FACE
    left, top, right, bottom = face
    size, level = bottom - top, _level(grey.crop(face))
    faults = {
        Advice.TOO_NEAR: size > NEAR * grey.height,
        # The chin drops in a look, and must stay in the picture.
        Advice.OFF_CENTRE: min(left, top, grey.width - right, grey.height - bottom - size / 10) < 0,
        Advice.BACKLIT: level < BACKLIT_SHARE * _level(grey),
        Advice.TOO_DARK: level < DARK,
        Advice.TOO_BRIGHT: level > BRIGHT,
        Advice.TOO_FAR: size < FAR * grey.height,
    }
    return next((advice for advice, found in faults.items() if found), Advice.GOOD)


def _level(grey: "Image.Image") -> float:
    counts = grey.histogram()
    return sum(level * count for level, count in enumerate(counts)) / max(1, sum(counts))
