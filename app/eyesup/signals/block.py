"""Timestamped samples of named channels: what every device gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

ACC = ("acc_x", "acc_y", "acc_z")  # g; x to the right, y forward, z up
GYRO = ("gyro_x", "gyro_y", "gyro_z")  # degrees a second
EOG = ("eog_l", "eog_r", "eog_h", "eog_v")  # converter counts
POSE = ("pitch", "yaw", "roll")  # degrees; up is positive
EYES = ("iris_x", "iris_y", "openness", "lid")  # shares of the eye's width


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    times: Floats  # seconds, rising; on `clock.now()` when live
    channels: tuple[str, ...]
    values: Floats  # a row a sample and a column a channel; NaN is no signal

    @staticmethod
    def of(times: ArrayLike, columns: Mapping[str, ArrayLike]) -> "Block":
        values = np.column_stack([np.asarray(column, dtype=float) for column in columns.values()])
        return Block(np.atleast_1d(np.asarray(times, dtype=float)), tuple(columns), values)

    @staticmethod
    def join(blocks: Sequence["Block"]) -> "Block":
        """One block of them all, with every channel that any of them has."""
        channels = tuple(dict.fromkeys(name for block in blocks for name in block.channels))
        times = np.concatenate([block.times for block in blocks])
        return Block(times, channels, np.concatenate([block.pick(channels) for block in blocks]))

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, channel: str) -> Floats:
        return self.values[:, self.channels.index(channel)]

    def has(self, *channels: str) -> bool:
        return all(name in self.channels for name in channels)

    def pick(self, channels: Sequence[str]) -> Floats:
        """These columns in this order, with NaN for any that the block lacks."""
        if channels == self.channels:
            return self.values
        missing = np.full(len(self), np.nan)
        return np.column_stack([self[name] if name in self.channels else missing for name in channels])

    def rows(self, which: slice | NDArray[np.bool_] | NDArray[np.intp]) -> "Block":
        return Block(self.times[which], self.channels, self.values[which])

    def between(self, start_s: float, end_s: float) -> "Block":
        """The samples from the start up to, but not at, the end."""
        return self.rows(slice(*np.searchsorted(self.times, (start_s, end_s))))

    def shifted(self, by_s: float) -> "Block":
        return Block(self.times + by_s, self.channels, self.values)
