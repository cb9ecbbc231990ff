"""Finds the learner's face in each frame, and measures its pose and eyes."""

import math
from dataclasses import dataclass

import numpy as np

from eyesup.devices.camera.networks import Eye, Networks, region_around
from eyesup.devices.camera.region import Picture, Region
from eyesup.signals.block import EYES, POSE, Floats

CHANNELS = POSE + EYES
NO_FACE = np.full(len(CHANNELS), np.nan)

# Someone half a metre behind a learner has a face of at most 0.6 of the size.
SMALLEST_SHARE = 0.72
FURTHEST_SIDES = 0.75  # a neighbour's face is further than this from where the learner's was
MEMORY_S = 30.0  # after this long with no learner, any face will do
SIZE_FOLLOWS_S = 0.5
SEARCH_EVERY_S = 1.0  # for a nearer face, in case a bystander was there first
EYE_KEEPS_S = 0.05  # at 30 frames a second the eyes take turns, which saves a quarter of the work
REFIT_SIDES = 0.08  # the mesh is poor in a region that is further off than this


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    region: Region
    values: Floats  # of CHANNELS


class Tracker:
    """Follows one face through the frames of a video. A new tracker takes the largest face of a still."""

    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._last: Region | None = None
        self._usual_side = 0.0
        self._seen_s = self._searched_s = -math.inf
        self._lost = True
        self._eyes, self._eyes_s = np.zeros((2, len(EYES))), np.full(2, -math.inf)

    def follow(self, frame: Picture, time_s: float) -> Face | None:
        if time_s - self._seen_s > MEMORY_S:
            self._last = None
        mesh = self._fit(frame, self._last) if self._last and not self._lost else None
        if mesh is not None and not self._is_learner(region_around(mesh)):
            mesh = None
        if mesh is None or time_s - self._searched_s >= SEARCH_EVERY_S:
            self._searched_s = time_s
            mesh = self._search(frame, mesh)
        self._lost = mesh is None
        if mesh is None:
            return None
        self._last = region_around(mesh)
        pull = min(1.0, (time_s - self._seen_s) / SIZE_FOLLOWS_S)
        self._usual_side += pull * (self._last.side - self._usual_side)
        self._seen_s = time_s
        return Face(self._last, np.concatenate([_pose(mesh), self._measure_eyes(frame, mesh, time_s)]))

    def _measure_eyes(self, frame: Picture, mesh: Floats, time_s: float) -> Floats:
        """The mean of both. The one measured longer ago is measured again, and the other if it is stale."""
        older = int(self._eyes_s.argmin())
        for which in (0, 1):
            if which == older or time_s - self._eyes_s[which] > EYE_KEEPS_S:
                self._eyes[which] = _eye_channels(self._networks.eye(frame, mesh, which), which)
                self._eyes_s[which] = time_s
        mean: Floats = self._eyes.mean(axis=0)
        return mean

    def _search(self, frame: Picture, tracked: Floats | None) -> Floats | None:
        """The largest face that may be the learner's. It replaces a tracked one only if much nearer."""
        least = 0.0 if tracked is None else region_around(tracked).side / SMALLEST_SHARE
        regions = [found.region for found in self._networks.detect(frame)]
        for region in sorted(regions, key=lambda region: -region.side):
            if region.side >= least and (mesh := self._fit(frame, region, detected=True)) is not None:
                fitted = region_around(mesh)
                if fitted.side >= least and self._is_learner(fitted):
                    return mesh
        return tracked

    def _fit(self, frame: Picture, region: Region, *, detected: bool = False) -> Floats | None:
        mesh = self._networks.mesh(frame, region)
        if mesh is None:
            return None
        better = region_around(mesh)
        off = better.distance(region) + abs(better.side - region.side)
        return self._networks.mesh(frame, better) if detected or off > REFIT_SIDES * region.side else mesh

    def _is_learner(self, region: Region) -> bool:
        if self._last is None or region.side * SMALLEST_SHARE > self._usual_side:
            return True
        near = region.distance(self._last) < FURTHEST_SIDES * self._usual_side
        return near and region.side >= SMALLEST_SHARE * self._usual_side


def _pose(mesh: Floats) -> Floats:
    """Pitch (up), yaw (to the image's right) and roll (clockwise), from the face's own axes."""
    across = _unit((mesh[[263, 362, 454]] - mesh[[33, 133, 234]]).sum(axis=0))  # eye corners and cheeks
    down = mesh[152] - mesh[10]  # forehead to chin
    down = _unit(down - (down @ across) * across)
    x, y, z = np.cross(down, across)
    return np.degrees([math.atan2(-y, math.hypot(x, z)), math.atan2(x, -z), math.atan2(across[1], down[1])])


def _eye_channels(eye: Eye, which: int) -> list[float]:
    outer, lower, inner, upper = eye.contour[[0, 4, 8, 12]]
    span = outer - inner if which else inner - outer
    across = span / (span @ span)  # so that all four come out in eye widths
    down, middle = np.array([-across[1], across[0]]), (outer + inner) / 2
    iris = eye.iris[0] - middle
    return [iris @ across, iris @ down, (lower - upper) @ down, (upper - middle) @ down]


def _unit(vector: Floats) -> Floats:
    return vector / math.hypot(*vector)
