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
LEAST_FACE_DEPTH = 2.0
LEAST_EOG_CONTRAST = 0.15  # the eyes must seem lowered for this share more of the looks than of honest keys


def learn_geometry(looks: list[tuple[Frame, Floats]], honest: list[tuple[Frame, Floats]]) -> Geometry:
    """Each frame comes with the screen posture of its sitting."""
    turns = []
    for frame, screen in looks:
        turn = np.cross(screen[:3], frame.gravity)
        turns.append(turn[np.abs(turn).sum(axis=1).argmax()])
    total = np.sum(turns, axis=0)
    axis = unit(total).tolist() if total.any() else NOD_AXIS
    geometry = Geometry(axis, LEAST_DEPTH_DEG, [None if np.isnan(x) else float(x) for x in honest[-1][1]])
    depths = [geometry.down_deg(screen, frame.gravity).max() for frame, screen in looks]
    return replace(
        geometry,
        depth_deg=float(np.clip(np.median(depths), LEAST_DEPTH_DEG, MOST_DEPTH_DEG)),
        face=_face_depth(looks),
        eog=_look_edge([frame for frame, _ in looks], [frame for frame, _ in honest]),
    )


def _face_depth(looks: list[tuple[Frame, Floats]]) -> float:
    """How far the face channels go in a usual look. Weights learnt for one person did worse on another day."""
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
