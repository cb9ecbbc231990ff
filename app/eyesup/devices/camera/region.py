"""A turned square of a frame: what a network is shown, and the way back from its points to the frame's."""

import math
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from eyesup.signals.block import Floats

Pixels = NDArray[np.uint8]  # rows of red, green and blue
Affine = tuple[float, float, float, float, float, float]  # x = a·u + b·v + c and y = d·u + e·v + f


class Picture(Protocol):
    """A still, or a frame of a video."""

    size: tuple[int, int]

    def warp(self, affine: Affine, width: int, height: int) -> Pixels:
        """Each pixel (u, v) is sampled bilinearly at (x, y), and is black outside the picture."""


def angle(start: Floats, end: Floats) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


@dataclass(frozen=True, slots=True)
class Region:
    """In pixels of the unmirrored frame, x to the right and y down."""

    x: float
    y: float
    side: float
    turn: float = 0.0  # radians, clockwise
    flipped: bool = False

    def distance(self, other: "Region") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def crop(self, frame: Picture, size: int) -> Pixels:
        return frame.warp(self._affine(size), size, size)

    def to_frame(self, points: Floats, size: int) -> Floats:
        """Points of a crop, a row of x, y and perhaps z each, in the frame's pixels."""
        affine = np.reshape(self._affine(size), (2, 3))
        placed = points * np.float64(self.side / size)
        placed[..., :2] = points[..., :2] @ affine[:, :2].T + affine[:, 2]
        return placed

    def _affine(self, size: int) -> Affine:
        scale, sense = self.side / size, -1 if self.flipped else 1
        cos, sin = scale * math.cos(self.turn), scale * math.sin(self.turn)
        a, b, d, e = sense * cos, -sin, sense * sin, cos
        return a, b, self.x - (a + b) * size / 2, d, e, self.y - (d + e) * size / 2
