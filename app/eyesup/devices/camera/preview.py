"""What the window is shown of the camera: a small picture, and advice on light, distance and framing."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the window reads previews, and needs no numpy for that
    from eyesup.devices.camera.region import Picture, Pixels, Region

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


def make_preview(frame: "Picture", region: "Region | None") -> Preview:
    step = -(-max(frame.size) // LONGEST_SIDE)
    width, height = (max(1, side // step) for side in frame.size)
    small = frame.warp((step, 0, 0, 0, step, 0), width, height)
    face = None
    if region:
        x, y, half = (float(value / step) for value in (region.x, region.y, region.side * FACE_SHARE / 2))
        face = (x - half, y - half, x + half, y + half)
    return Preview(width, height, small.tobytes(), face, _advise(small, face))


def _advise(pixels: "Pixels", face: tuple[float, float, float, float] | None) -> Advice:
    if face is None:
        return Advice.TOO_DARK if _level(pixels) < DARK else Advice.NO_FACE
    left, top, right, bottom = face
    height, width = pixels.shape[:2]
    size, level = bottom - top, _level(pixels[max(0, int(top)) : int(bottom), max(0, int(left)) : int(right)])
    faults = {
        Advice.TOO_NEAR: size > NEAR * height,
        # The chin drops in a look, and must stay in the picture.
        Advice.OFF_CENTRE: min(left, top, width - right, height - bottom - size / 10) < 0,
        Advice.BACKLIT: level < BACKLIT_SHARE * _level(pixels),
        Advice.TOO_DARK: level < DARK,
        Advice.TOO_BRIGHT: level > BRIGHT,
        Advice.TOO_FAR: size < FAR * height,
    }
    return next((advice for advice, found in faults.items() if found), Advice.GOOD)


def _level(pixels: "Pixels") -> float:
    green = pixels[::2, ::2, 1]  # which is most of brightness
    return float(green.sum()) / max(1, green.size)
