"""Gives each frame its verdict, from a learner's own model or, before there is one, as a hint."""

import msgspec
import numpy as np

from eyesup.recognition.glance.eyes import LEAST_STEP
from eyesup.recognition.glance.features import STATISTICS, features
from eyesup.recognition.glance.frames import Frame
from eyesup.recognition.glance.gaze import Gaze, Geometry
from eyesup.recognition.glance.hints import Hints
from eyesup.recognition.svm import Svm
from eyesup.signals.block import Block, Floats

# People who face a screen sway by this much, however still they sat to be calibrated.
LEAST_NOD_DEG, SLIGHT_SCORE = 5.0, -0.5
ASTRAY_DEG = 45.0  # further than this beyond any look, the glasses are off or worn another way
LONGEST_LOOK_S = 180.0  # no exercise is typed in one look this long without the sensor having moved


class Model(msgspec.Struct, frozen=True):
    geometry: Geometry
    svm: Svm

    def scores(self, table: Floats) -> Floats:
        """For each row of features, a score that is above zero for a look."""
        scores = self.svm.scores(table)
        if self.geometry.face:
            return scores
        _, head, eyes = table[:, self.svm.columns[0] + len(STATISTICS) * np.arange(3)].T
        slight = (head * self.geometry.depth_deg < LEAST_NOD_DEG) & ~(eyes > LEAST_STEP)
        return np.where(slight, np.minimum(scores, SLIGHT_SCORE), scores)


class Judge:
    """Follows one sitting. With no model it is the hint detector, which learns from unlabelled keys."""

    def __init__(self, model: Model | None, samples: Block) -> None:
        self._model = model
        self._hints = Hints(camera=samples.has("lid"))
        self._looking_since_s = np.inf
        self.gaze = Gaze(model.geometry) if model else self._hints.gaze
        self.astray = False  # whether the last frame was unlike anything in the calibration

    def verdict(self, frame: Frame | None, keep: bool = True) -> bool | None:
        """Whether the learner looked in this frame. Without `keep`, nothing is learnt from it."""
        if frame is None or self.gaze.screen is None:
            return None
        if self._is_astray(self.gaze.screen, frame):
            self.astray |= keep
            return None
        if self._model is None:
            looked = self._hints.looked(frame, keep)
        elif np.isnan(score := self._model.scores(features(self.gaze, frame, keep)[None])[0]):
            self.astray |= keep  # the sensor no longer gives a channel that the model needs
            return None
        else:
            looked = bool(score > 0)
        if keep:
            self._looking_since_s = min(self._looking_since_s, frame.times[-1]) if looked else np.inf
            self.astray = bool(frame.times[-1] - self._looking_since_s > LONGEST_LOOK_S)
        return None if looked and self.astray else looked

    def refer(self, posture: Floats) -> None:
        self.gaze.refer(posture)
        self._looking_since_s = np.inf

    def _is_astray(self, screen: Floats, frame: Frame) -> bool:
        geometry = self.gaze.geometry
        if geometry.home and np.dot(screen[:3], np.array(geometry.home[:3])) < np.cos(np.radians(60)):
            return True
        limit_deg = min(ASTRAY_DEG + 2 * geometry.depth_deg, 100)
        return bool(frame.gravity[-1] @ screen[:3] < np.cos(np.radians(limit_deg)))
