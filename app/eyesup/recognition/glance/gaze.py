"""Follows where the head and eyes point, against a screen posture that drifts."""

import msgspec
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from eyesup.recognition.glance.eog import STEP_S
from eyesup.recognition.glance.eyes import Eyes
from eyesup.recognition.glance.frames import BLINK_STEPS, MARGIN, Frame, unit, usual_posture
from eyesup.signals.block import Floats

NOD_AXIS = [1.0, 0.0, 0.0]  # the maker's; a calibration learns the true one

# Chosen on the ClassyGlass people and on simulated typists; see docs/accuracy/glances.md.
NEAR = 0.4  # of a look's depth: a posture this close to the screen posture is drift, and further is not
# Seconds to follow drift down, and up. Rising too soon would make the usual posture a look.
CAUTIOUS = (8.0, 25.0)
CARELESS = 0.7  # of a look's depth: a reference this far below the known posture may have been a look
KEYS_TO_SETTLE = 4
KEYS_TO_RISE = 12
UNLED = 0.2  # the most that a head counts for if the eyes did not lead it, in someone whose eyes always do
REMOUNT_DEG = 10.0  # sittings differ by this much with no carelessness at all
# What each channel adds to a look on camera, from a linear discriminant on Pointing'04.
CAMERA_PITCH_WEIGHT = 1 / 2.9
FACE_WEIGHTS = np.array([70.0, 70.0])
LEAST_CAMERA_LOOK = 2.5  # level faces scatter by 1.6 on this scale, so less is never a look


class Geometry(msgspec.Struct, frozen=True):
    """What looking down is for one person and sensor."""

    axis: list[float]  # gravity turns about this as the head goes down
    depth_deg: float  # of a usual look
    home: list[float | None] | None = None  # the screen posture at calibration
    face: float = 0.0  # the weighted sum of the face channels in a usual look; 0 if they show none
    eog: float = 0.0  # the size and sign of the edge that begins a usual look; 0 if there is none
    eyes_lead: bool = False  # whether nearly every head-down look showed in the EOG too

    def down_deg(self, start: Floats, postures: Floats) -> Floats:
        """How far each posture is below `start`."""
        (x, y, z), (a, b, c) = self.axis, start[:3]
        forward = np.array([y * c - z * b, z * a - x * c, x * b - y * a])
        level = start[:3] - np.dot(self.axis, start[:3]) * np.array(self.axis)
        down: Floats = np.degrees(np.arctan2(postures[..., :3] @ forward, postures[..., :3] @ level))
        return down


class Gaze:
    """Turns one sitting's frames, in order, into how far down the head and the eyes were."""

    def __init__(self, geometry: Geometry, drift_s: tuple[float, float] = CAUTIOUS) -> None:
        self.geometry = geometry
        self._sink_s, self._rise_s = drift_s
        self.screen: Floats | None = None  # the posture when facing the screen
        self._rival: Floats | None = None  # a higher posture that may prove to be the true one
        self._doubted = False  # whether the screen posture could itself be a look
        self._above: list[Floats] = []
        self._eyes = Eyes(geometry.eog or 1.0)

    @property
    def known(self) -> Floats | None:
        """The best screen posture to hand: this sitting's, else the calibration's."""
        if self.screen is None and self.geometry.home:
            return np.array(self.geometry.home, dtype=float)
        return self.screen

    def refer(self, posture: Floats) -> None:
        """Take a reference posture, which may have been careless.

        Of two postures that disagree the lower accuses nobody, so it holds until keys are typed at the other.
        """
        known, depth_deg = self.known, self.geometry.depth_deg
        slack_deg = max(NEAR * depth_deg, REMOUNT_DEG if self.screen is None else 0)
        careless_deg = max(slack_deg, CARELESS * depth_deg if self.screen is None else 0)
        self.screen, self._rival, self._doubted = posture, None, True
        if known is not None:
            lower_deg = self.geometry.down_deg(known, posture)
            if lower_deg > careless_deg:
                self._rival = known
            elif lower_deg < -slack_deg:
                self.screen = np.concatenate([known[:3], posture[3:]])
                self._rival, self._doubted = posture, False

    def trace(self, frame: Frame, keep: bool = True) -> Floats:
        """Rows for the gaze, the head and the eyes, where 1 is a usual look. With `keep`, time moves on."""
        assert self.screen is not None
        head = self.geometry.down_deg(self.screen, frame.gravity) / self.geometry.depth_deg
        eyes = self._lowered(frame, self.screen, head, keep)
        if keep:
            if (near := (head > -CARELESS) & (head < NEAR) & ~(eyes > NEAR)).any():
                self._drift(frame.posture[near])
            self._settle(frame.posture[-1], float(head[-1]))
        if not self.geometry.face:
            if self.geometry.eyes_lead:
                head = np.where(self._eyes.led(frame, head, eyes, keep), head, UNLED * np.minimum(head, 1))
            return np.stack([np.maximum(head, 0) + np.fmax(eyes, 0), head, eyes])
        nod = CAMERA_PITCH_WEIGHT * self.geometry.depth_deg
        both = nod * head + self.geometry.face * eyes
        both = np.where(both < LEAST_CAMERA_LOOK, 0, both) / (nod + self.geometry.face)
        return np.stack([np.where(np.isnan(eyes), head, both), head, eyes])

    def _lowered(self, frame: Frame, screen: Floats, head: Floats, keep: bool) -> Floats:
        steps = len(frame.times)
        if self.geometry.face:
            lowered = (frame.face - screen[3:]) @ FACE_WEIGHTS / self.geometry.face
            lasting = sliding_window_view(lowered, BLINK_STEPS).min(axis=1)
            padded = np.concatenate([lasting, np.full(MARGIN, -np.inf)])
            opened: Floats = sliding_window_view(padded, BLINK_STEPS).max(axis=1)[:steps]
            return opened
        if not self.geometry.eog:
            return np.zeros(steps)
        return np.full(steps, np.nan) if frame.edges is None else self._eyes.trace(frame, head, keep)

    def _settle(self, posture: Floats, head: float) -> None:
        """Nobody types for long while facing above the screen, so such typing corrects the reference."""
        if head > CARELESS and self._doubted:  # there is no looking down from the keyboard
            self._rival, self._doubted = None, False
        self._above = [*self._above[1 - KEYS_TO_RISE :], posture] if head < -NEAR else []
        if len(self._above) < KEYS_TO_SETTLE:
            return
        above, (near, far) = np.array(self._above), self.geometry.depth_deg * np.array([NEAR, CARELESS])
        assert self.screen is not None
        at_rival = self._rival is not None and np.median(self.geometry.down_deg(self._rival, above)) < near
        stays_up = len(above) == KEYS_TO_RISE and self.geometry.down_deg(self.screen, above).max() < -far
        if at_rival or (stays_up and self._doubted):
            self.screen, self._rival, self._above = usual_posture(above), None, []

    def _drift(self, postures: Floats) -> None:
        assert self.screen is not None
        seen = postures.mean(axis=0)
        slowness_s = self._sink_s if self.geometry.down_deg(self.screen, seen) > 0 else self._rise_s
        moved = self.screen + np.nan_to_num(seen - self.screen) * len(postures) * STEP_S / slowness_s
        moved = np.where(np.isnan(moved), seen, moved)
        self.screen = np.concatenate([unit(moved[:3]), moved[3:]])
