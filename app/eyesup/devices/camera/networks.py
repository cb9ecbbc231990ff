"""Runs the face detector, the face mesh and the iris model. Constants are those of MediaPipe's graphs."""

from typing import NamedTuple

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from eyesup.devices.camera import models
from eyesup.devices.camera.quiet import silence_libraries
from eyesup.devices.camera.region import Picture, Region, angle
from eyesup.signals.block import Floats

FACE_MARGIN = 1.5
EYE_MARGIN = 2.3
SAME_FACE_OVERLAP = 0.3
EYE_CORNERS = ((33, 133), (362, 263))  # mesh points, from the image's left to its right


class Detection(NamedTuple):
    score: float
    region: Region


class Eye(NamedTuple):
    contour: Floats  # 71 points: 0 the outer corner, 8 the inner, 4 and 12 the middles of the lids
    iris: Floats  # 5 points: the centre first


class _Network:
    def __init__(self, name: str) -> None:
        self._interpreter = Interpreter(model_content=models.load(name), num_threads=1)
        self._interpreter.allocate_tensors()
        given = self._interpreter.get_input_details()[0]
        self._input = self._interpreter.tensor(given["index"])
        self._outputs = [output["index"] for output in self._interpreter.get_output_details()]
        self.size = int(given["shape"][1])

    def run(self, frame: Picture, region: Region, low: float = 0.0) -> list[Floats]:
        """The outputs for a region whose levels are scaled to lie from `low` to 1."""
        np.multiply(region.crop(frame, self.size), np.float32((1 - low) / 255), out=self._input()[0])
        if low:
            self._input()[0] += low
        self._interpreter.invoke()
        return [self._interpreter.get_tensor(index)[0].astype(float) for index in self._outputs]


def _anchors() -> Floats:
    """The detector's 896 points: a grid of stride 8 with two a cell, then one of stride 16 with six."""
    grids = [
        ((np.indices((128 // stride,) * 2)[::-1].reshape(2, -1).T + 0.5) * stride).repeat(count, axis=0)
        for stride, count in ((8, 2), (16, 6))
    ]
    return np.concatenate(grids)


class Networks:
    def __init__(self) -> None:
        silence_libraries()
        self._detector, self._mesh, self._iris = map(_Network, (models.DETECTOR, models.MESH, models.IRIS))
        self._anchors = _anchors()

    def detect(self, frame: Picture) -> list[Detection]:
        """Every face in the frame, the surest first."""
        whole = Region(frame.size[0] / 2, frame.size[1] / 2, max(frame.size))
        rows, logits = self._detector.run(frame, whole, low=-1.0)
        kept = logits[:, 0] >= 0
        scores, rows = 1 / (1 + np.exp(-logits[kept, 0])), rows[kept].reshape(-1, 8, 2)
        sizes = rows[:, 1] * whole.side / self._detector.size
        points = whole.to_frame(rows + self._anchors[kept, None], self._detector.size)
        found, left = [], np.ones(len(scores), dtype=bool)
        while left.any():
            best = int(np.argmax(scores * left))
            same = left & (_overlaps(points[:, 0], sizes, best) > SAME_FACE_OVERLAP)
            same[best] = True
            centre, _, eye, other_eye = np.average(points[same, :4], axis=0, weights=scores[same])
            side = np.average(sizes[same], axis=0, weights=scores[same]).max()
            region = Region(centre[0], centre[1], FACE_MARGIN * side, angle(eye, other_eye))
            found.append(Detection(float(scores[best]), region))
            left &= ~same
        return found

    def mesh(self, frame: Picture, region: Region) -> Floats | None:
        """The 468 points of the face in this region, or None if it holds none."""
        points, presence = self._mesh.run(frame, region)
        return region.to_frame(points.reshape(-1, 3), self._mesh.size) if presence.item() >= 0 else None

    def eye(self, frame: Picture, mesh: Floats, which: int) -> Eye:
        """The eye on the image's left (0) or right (1). The model knows only the first, so flip the other."""
        start, end = mesh[EYE_CORNERS[which], :2]
        x, y = (start + end) / 2
        region = Region(x, y, EYE_MARGIN * np.abs(end - start).max(), angle(start, end), flipped=which == 1)
        outputs = self._iris.run(frame, region)
        return Eye(*(region.to_frame(points.reshape(-1, 3)[:, :2], self._iris.size) for points in outputs))


def region_around(mesh: Floats) -> Region:
    """Where to look for this face in the next frame."""
    low, high = mesh[:, :2].min(axis=0), mesh[:, :2].max(axis=0)
    x, y = (low + high) / 2
    return Region(x, y, FACE_MARGIN * (high - low).max(), angle(mesh[33], mesh[263]))


def _overlaps(centres: Floats, sizes: Floats, which: int) -> Floats:
    """Each box's intersection over union with one of them."""
    low, high = centres - sizes / 2, centres + sizes / 2
    shared = (np.minimum(high, high[which]) - np.maximum(low, low[which])).clip(0).prod(axis=1)
    overlaps: Floats = shared / (sizes.prod(axis=1) + sizes[which].prod() - shared)
    return overlaps
