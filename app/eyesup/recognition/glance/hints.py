"""The detector for a stranger: a threshold below the reference posture, which adapts to unlabelled typing."""

from collections import deque
from statistics import median

import numpy as np

from eyesup.recognition.glance.features import own_peak
from eyesup.recognition.glance.frames import Frame
from eyesup.recognition.glance.gaze import NEAR, NOD_AXIS, Gaze, Geometry
from eyesup.signals.block import Floats

# Chosen on the ClassyGlass people.
GLASSES = Geometry(NOD_AXIS, 20.0)
CAMERA = Geometry(NOD_AXIS, 7.0, face=3.0)  # a nod of 15° in Pointing'04; a camera sees about half of it
DRIFT_S = (25.0, 8.0)  # down, and up: a hint costs nothing, so it need not err towards the lower posture
FIRST, CAMERA_FIRST = 0.65, 0.75  # the threshold to begin with; this and the rest are shares of the depth
LOWEST, HIGHEST = 0.3, 1.35
LEVEL_DEG, FURTHER = 10.0, 0.02  # each degree that a head is held above this puts the keyboard further down
SHARE = 0.62  # of the depth of the learner's own looks
KEYS_TO_RAISE = 8
LOOKS_TO_LOWER = 6  # one long slouch must not pass for the learner's way of looking


class Hints:
    def __init__(self, camera: bool) -> None:
        self.gaze = Gaze(CAMERA) if camera else Gaze(GLASSES, DRIFT_S)
        self._camera = camera
        self._depths: deque[float] = deque(maxlen=200)  # of keys that were typed with the head lowered
        self._looks, self._was_down = 0, False

    def looked(self, frame: Frame, keep: bool) -> bool:
        depth = float(own_peak(self.gaze.trace(frame, keep)[0]))
        if keep and depth > NEAR:
            self._depths.append(depth)
            self._looks += not self._was_down
        if keep:
            self._was_down = depth > NEAR / 2
        return depth > self._threshold(self.gaze.screen)

    def _threshold(self, screen: Floats | None) -> float:
        first = CAMERA_FIRST if self._camera else FIRST
        if not self._camera and screen is not None:
            above_deg = LEVEL_DEG - np.degrees(np.arctan2(screen[1], -screen[2]))
            first += float(np.clip(FURTHER * above_deg, -0.1, 0.35))
        if len(self._depths) < KEYS_TO_RAISE:
            return first
        return min(
            max(SHARE * median(self._depths), LOWEST if self._looks >= LOOKS_TO_LOWER else first), HIGHEST
        )
