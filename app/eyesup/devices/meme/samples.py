"""Turns the ES_R's raw counts into channels, and its packet numbers into times."""

from dataclasses import dataclass

import numpy as np

from eyesup.devices.meme.protocol import Mode
from eyesup.signals.block import ACC, EOG, GYRO, Block, Floats
from eyesup.signals.clock import ClockLink

FULL_SCALE_COUNTS = 32768


@dataclass(frozen=True, slots=True)
class Setup:
    """The defaults are those of "Touch-Typing Detection Using Eyewear"."""

    mode: Mode = Mode.FULL
    rate_hz: int = 50
    acc_range_g: int = 2
    gyro_range_dps: int = 250


def to_block(times: Floats, counts: Floats, setup: Setup) -> Block:
    """Convert a row a packet, in packet order.

    Full mode has ACC, GYRO, L, R. Standard mode has ACC, L1, R1, L2, R2 and gives two samples a packet,
    half a period apart, which share one acceleration.
    """
    motion = counts[:, :3] * (setup.acc_range_g / FULL_SCALE_COUNTS)
    if setup.mode is Mode.FULL:
        motion = np.hstack([motion, counts[:, 3:6] * (setup.gyro_range_dps / FULL_SCALE_COUNTS)])
        channels: tuple[str, ...] = ACC + GYRO + EOG
        left, right = counts[:, 6], counts[:, 7]
    else:
        times = (times[:, None] + np.array([0, 0.5 / setup.rate_hz])).ravel()
        motion, channels = motion.repeat(2, axis=0), ACC + EOG
        left, right = counts[:, (3, 5)].ravel(), counts[:, (4, 6)].ravel()
    vertical = -np.trunc((left + right) / 2)  # the maker rounds toward zero
    return Block(times, channels, np.column_stack([motion, left, right, left - right, vertical]))


class PacketClock:
    """Gives live packets times on the key clock, evenly spaced however they were bunched on the way."""

    def __init__(self, rate_hz: int) -> None:
        self._period_s = 1 / rate_hz
        self._link = ClockLink()
        self._last_s = -np.inf

    def times(self, numbers: Floats, arrival_s: float) -> Floats:
        """The times of these unwrapped packet numbers, which arrived together. They never step back."""
        own = numbers * self._period_s
        times = own + self._link.offset(float(own[-1]), arrival_s)
        earliest = self._last_s + 0.6 * self._period_s * np.arange(1, len(times) + 1)
        later: Floats = np.maximum(times, earliest)
        self._last_s = float(later[-1])
        return later
