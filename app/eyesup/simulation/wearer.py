"""What the glasses would sense of a made-up person's head and eyes, after the maker's sample recordings."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from eyesup.signals.block import ACC, EOG, GYRO, Block, Floats

NOD_S, SACCADE_S = 0.3, 0.05
BLINK_WIDTH_S = 0.07 / 2.355  # 70 ms at half height
FADES_S = 1.5  # nothing of a pulse is left after this
NECK_M = 0.08  # from the pivot to the sensor, which feels the nod's own acceleration
LEAK = 0.25  # of a sideways movement into the vertical channel


class Aim(NamedTuple):
    """Where the head points, in degrees, and the eyes, in shares of a look at the keys."""

    head_down: float = 0.0
    head_right: float = 0.0
    eyes_down: float = 0.0
    eyes_right: float = 0.0


@dataclass
class Wearer:
    rng: np.random.Generator
    tilt_deg: float = 5.0  # when facing the screen, the glasses' own slant included
    pulse: float = 160.0  # counts for a look at the keys
    decay_s: float = 0.15
    blink: float = 260.0
    hum: float = 0.0
    _moves: list[tuple[float, Floats]] = field(default_factory=list)  # when, and the change of aim
    _blinks: list[tuple[float, float]] = field(default_factory=list)
    _settled: Floats = field(default_factory=lambda: np.zeros(4))
    _aim: Aim = field(default_factory=Aim)

    def turn(self, time_s: float, aim: Aim) -> None:
        self._moves.append((time_s, np.subtract(aim, self._aim)))
        self._aim = aim

    def close_eyes(self, time_s: float) -> None:
        self._blinks.append((time_s, self.blink * self.rng.uniform(0.8, 1.2)))

    def sense(self, times: Floats, sway: Floats | None = None) -> Block:
        """The next samples. `sway` adds degrees of pitch and roll, then three rates of turn, to each."""
        count, noise = len(times), self.rng.normal
        head, rate, push = np.tile(self._settled[:2], (count, 1)), np.zeros((count, 2)), np.zeros(count)
        eog = noise((-159, -42), 5, (count, 2))
        for start_s, change in self._moves:
            first, last = np.searchsorted(times, (start_s, start_s + FADES_S))
            since = times[first:last] - start_s
            phase = np.pi * np.minimum(since / NOD_S, 1)
            head[first:last] += np.outer((1 - np.cos(phase)) / 2, change[:2])
            head[last:] += change[:2]
            rate[first:last] += np.outer(np.sin(phase) * np.pi / (2 * NOD_S), change[:2])
            push[first:last] += np.sin(2 * phase) * np.radians(change[0]) * (np.pi / NOD_S) ** 2 / 2
            pulse = np.minimum(since / SACCADE_S, 1) * np.exp(
                -np.maximum(since - SACCADE_S, 0) / self.decay_s
            )
            eog[first:last] += np.outer(pulse * self.pulse, (LEAK * change[3] - change[2], change[3]))
        for time_s, height in self._blinks:
            rows = slice(*np.searchsorted(times, (time_s - 0.2, time_s + FADES_S)))
            since = times[rows] - time_s
            undershoot = np.clip(since / 0.1, 0, 1) * np.exp(-np.maximum(since - 0.1, 0) / self.decay_s)
            eog[rows, 0] += height * (np.exp(-((since / BLINK_WIDTH_S) ** 2) / 2) - 0.25 * undershoot)
        eog[:, 0] += self.hum * (-1) ** np.arange(count)
        self._forget(times[-1] - FADES_S)
        sway = np.zeros((count, 5)) if sway is None else sway
        pitch, roll = np.radians(self.tilt_deg + head[:, 0] + sway[:, 0]), np.radians(sway[:, 1])
        forward = np.sin(pitch) * np.cos(roll) - push * NECK_M / 9.81
        acc = np.column_stack([np.sin(roll), forward, -np.cos(pitch) * np.cos(roll)]) + noise(
            0, 0.005, (count, 3)
        )
        gyro = (
            np.column_stack([-rate[:, 0], 0 * push, -rate[:, 1]]) + sway[:, 2:] + noise(0.3, 0.5, (count, 3))
        )
        vertical, across = eog.T
        pads = np.column_stack([across / 2 - vertical, -across / 2 - vertical, across, vertical]).round()
        return Block(times, ACC + GYRO + EOG, np.hstack([acc, gyro, pads]))

    def _forget(self, before_s: float) -> None:
        self._settled = sum((change for time_s, change in self._moves if time_s < before_s), self._settled)
        self._moves = [move for move in self._moves if move[0] >= before_s]
        self._blinks = [blink for blink in self._blinks if blink[0] >= before_s]
