"""Learns from labelled frames which way down is for one person and sensor, and how far."""

import numpy as np
from msgspec.structs import replace

from eyesup.recognition.glance.eyes import Eyes
from eyesup.recognition.glance.features import own_peak
from eyesup.recognition.glance.frames import Frame, unit
from eyesup.recognition.glance.gaze import FACE_WEIGHTS, NOD_AXIS, Geometry
from eyesup.signals.block import Floats

LEAST_DEPTH_DEG = 6.0  # a head that moves less is left to the eyes, and drift is still followed this far
MOST_DEPTH_DEG = 32.0  # however deep the cued looks were, later ones need be no deeper than this
AGREED, LEAST_ALONG = 0.97, 0.35  # cosines: among the looks, and with the maker's axis
LEAST_FACE_DEPTH = 2.0
LEAST_EOG_CONTRAST = 0.15  # the eyes must seem lowered for this share more of the looks than of honest keys


def learn_geometry(looks: list[tuple[Frame, Floats]], honest: list[tuple[Frame, Floats]]) -> Geometry:
    """Each frame comes with the screen posture of its sitting."""
    axis = _nod_axis(looks)
    geometry = Geometry(axis, LEAST_DEPTH_DEG, [None if np.isnan(x) else float(x) for x in honest[-1][1]])
    depths = [geometry.down_deg(screen, frame.gravity).max() for frame, screen in looks]
    return replace(
        geometry,
        depth_deg=float(np.clip(np.median(depths), LEAST_DEPTH_DEG, MOST_DEPTH_DEG)),
        face=_face_depth(looks),
        eog=_look_edge([frame for frame, _ in looks], [frame for frame, _ in honest]),
    )


def _nod_axis(looks: list[tuple[Frame, Floats]]) -> list[float]:
    """The maker's axis with the sign that the looks show, unless they agree on another.

    People also tilt their heads to one side as they look down, and not the same way from day to day.
    """
    turns = np.array([_longest(np.cross(screen[:3], frame.gravity)) for frame, screen in looks])
    total = turns.sum(axis=0)
    if not total.any():
        return NOD_AXIS
    agreed = np.linalg.norm(total) > AGREED * np.linalg.norm(turns, axis=1).sum()
    along = float(unit(total) @ NOD_AXIS)
    axis: Floats = unit(total) if agreed or abs(along) < LEAST_ALONG else np.sign(along) * np.array(NOD_AXIS)
    return list(map(float, axis))


def _longest(vectors: Floats) -> Floats:
    longest: Floats = vectors[(vectors**2).sum(axis=1).argmax()]
    return longest


def _face_depth(looks: list[tuple[Frame, Floats]]) -> float:
    """How far the face channels go in a usual look. Weights learnt for one person would overfit."""
    sums = np.array(
        [np.quantile((frame.posture - screen)[:, 3:] @ FACE_WEIGHTS, 0.75) for frame, screen in looks]
    )
    sums = sums[np.isfinite(sums)]
    return max(float(np.median(sums)), LEAST_FACE_DEPTH) if len(sums) else 0.0


def _look_edge(looks: list[Frame], honest: list[Frame]) -> float:
    """The size of the usual vertical eye movement, with the sign under which looks come out as lowered."""
    sizes = {edge.time_s: abs(edge.size) for frame in looks for edge in frame.edges or () if not edge.spike}
    if len(sizes) < 5:
        return 0.0
    size = float(np.quantile(list(sizes.values()), 0.7))

    def lowered(frames: list[Frame], look_size: float) -> float:
        eyes = Eyes(look_size)
        return float(np.mean([own_peak(eyes.trace(frame, 0 * frame.times, True)) > 0.5 for frame in frames]))

    contrast, best = max((lowered(looks, each) - lowered(honest, each), each) for each in (-size, size))
    return best if contrast > LEAST_EOG_CONTRAST else 0.0
