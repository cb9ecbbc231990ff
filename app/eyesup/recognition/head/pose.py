"""The recogniser that turns any device's samples into one stream of head poses."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import atan2, degrees, hypot, isnan, nan

from eyesup.signals.block import Block
from eyesup.signals.messages import Tick

LOST_AFTER_S = 0.4
STEP_S = 1 / 70  # the window needs no more poses than it paints
TILT_MEMORY_S = 2.0  # how slowly gravity corrects the gyroscope's pitch
BIAS_MEMORY_S = 3.0
STILL_DPS = 1.5  # the glasses' gyroscope rests within 0.6 of zero, with 0.5 of noise


@dataclass(frozen=True, slots=True)
class Pose:
    time_s: float
    right_deg: float
    up_deg: float


@dataclass(frozen=True, slots=True)
class Lost:
    """No face, or no samples."""


class _Gyroscope:
    """Sums turning rates into angles. Gravity holds pitch steady; yaw has only its bias removed."""

    def __init__(self) -> None:
        self._time_s = self._up = nan
        self._right = self._bias = 0.0

    def angles(
        self, time_s: float, acc_y: float, acc_z: float, up_dps: float, left_dps: float
    ) -> tuple[float, float]:
        if isnan(acc_y + acc_z + up_dps + left_dps):
            return nan, nan
        # Makers disagree on gravity's sign; either way the head is the right way up.
        tilt = degrees(atan2(acc_y if acc_z > 0 else -acc_y, abs(acc_z)))
        step_s, self._time_s = time_s - self._time_s, time_s
        if not 0 <= step_s < LOST_AFTER_S:
            self._up, step_s = tilt, 0.0
        if hypot(up_dps, left_dps - self._bias) < STILL_DPS:
            self._bias += (left_dps - self._bias) * step_s / BIAS_MEMORY_S
        self._right -= (left_dps - self._bias) * step_s
        self._up += (up_dps + (tilt - self._up) / TILT_MEMORY_S) * step_s
        return self._right, self._up


class PoseReader:
    """Reads `pitch` and `yaw` where a device has them, and otherwise its motion sensors."""

    def __init__(self) -> None:
        self._gyroscope = _Gyroscope()
        self._last_s: float | None = None  # of the last pose given; None while lost

    def feed(self, block: Block) -> Iterator[Pose | Lost]:
        times = block.times.tolist()
        if block.has("yaw", "pitch"):  # yaw is positive to the person's left
            angles = [(-yaw, pitch) for yaw, pitch in block.pick(("yaw", "pitch")).tolist()]
        else:
            motion = block.pick(("acc_y", "acc_z", "gyro_x", "gyro_z")).tolist()
            angles = [self._gyroscope.angles(time_s, *row) for time_s, row in zip(times, motion, strict=True)]
        for time_s, (right, up) in zip(times, angles, strict=True):
            yield from self.hear(Tick(time_s))
            if not isnan(right + up) and (self._last_s is None or time_s - self._last_s >= STEP_S):
                self._last_s = time_s
                yield Pose(time_s, right, up)

    def hear(self, message: object) -> Iterator[Lost]:
        if (
            isinstance(message, Tick)
            and self._last_s is not None
            and message.time_s - self._last_s > LOST_AFTER_S
        ):
            self._last_s = None
            yield Lost()
