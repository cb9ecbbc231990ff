"""Reads the Data Logger's text, which is the same in its files and in its TCP stream."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from eyesup.devices.meme.protocol import ACC_RANGES_G, GYRO_RANGES_DPS, RATE_CODES, Mode
from eyesup.devices.meme.samples import Setup, to_block
from eyesup.errors import UserError
from eyesup.files.table import SEPARATORS, fold
from eyesup.signals.block import POSE, Block, Floats
from eyesup.signals.recording import LONGEST_S, Recording

FULL = ("ACC_X", "ACC_Y", "ACC_Z", "GYRO_X", "GYRO_Y", "GYRO_Z", "EOG_L", "EOG_R")
STANDARD = ("ACC_X", "ACC_Y", "ACC_Z", "EOG_L1", "EOG_R1", "EOG_L2", "EOG_R2")
QUATERNION = ("QUATERNION_W", "QUATERNION_X", "QUATERNION_Y", "QUATERNION_Z")
NAMED_RATES_HZ = {"high": 100, "standard": 50}
BETWEEN_MEASUREMENTS_S = 1.0  # stands in for the pause, since NUM starts again

_SETTING = re.compile(r"(speed|quality|accel|gyro)[^:]{0,40}:\s*(\d{1,9}|[a-z]+)", re.IGNORECASE)
_COUNT = re.compile(r'("?)([-+]?\d{1,12})(?:\.0)?\1')
_HEADER = re.compile(r"^(?=.*\bartifact\b)(?=.*\bnum\b)", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True, slots=True, eq=False)
class Measurement:
    """What one header says about the rows below it."""

    setup: Setup
    names: tuple[str, ...]  # FULL, STANDARD or QUATERNION
    separator: str
    columns: dict[str, int]  # NUM, then the names, then BattLv if it is there

    def usual_row(self, line: str) -> list[int] | None:
        """The quick way, for a row just as the logger writes it."""
        cells = line.split(self.separator)
        try:
            values = [int(cells[at]) for at in self.columns.values()]
        except (ValueError, IndexError):
            return None
        return values if max(map(abs, values)) < 10**12 else None

    def row(self, line: str) -> list[int]:
        cells, values = line.split(self.separator), []
        for name, at in self.columns.items():
            cell = cells[at].strip() if at < len(cells) else ""
            if not (count := _COUNT.fullmatch(cell)):
                raise ValueError(f"{name} is {cell[:40]!r}, and must be a whole number")
            values.append(int(count[2]))
        return values

    def block(self, times: Floats, rows: Floats) -> Block:
        counts = rows[:, 1 : 1 + len(self.names)]
        return _pose(times, counts) if self.names == QUATERNION else to_block(times, counts, self.setup)


class LoggerLines:
    """Takes lines in any number of steps. A header may come again, with other settings."""

    def __init__(self, source: str) -> None:
        self.line_number = 0
        self.measurement: Measurement | None = None
        self._source = source
        self._settings: dict[str, str] = {}

    def rows(self, lines: Iterable[str]) -> Iterator[tuple[Measurement, list[int]]]:
        """Each row of numbers, with its header. Whatever comes before the first header is skipped."""
        for line in lines:
            self.line_number += 1
            try:
                if self.measurement and (row := self.measurement.usual_row(line)):
                    yield self.measurement, row
                elif _HEADER.match(line):
                    self.measurement = self._measurement(line)
                elif self.measurement is None or line.lstrip('" ').startswith("//"):
                    if setting := _SETTING.search(line):
                        self._settings[setting[1].lower().replace("quality", "speed")] = setting[2].lower()
                elif line.strip(SEPARATORS + '" \r'):
                    yield self.measurement, self.measurement.row(line.rstrip("\r"))
            except ValueError as error:
                raise self.fault(str(error)) from error

    def fault(self, cause: str) -> UserError:
        return UserError(f"{self._source}, line {self.line_number}: {cause}")

    def _measurement(self, line: str) -> Measurement:
        separator = max(SEPARATORS, key=line.count)
        header = [fold(cell) for cell in line.split(separator)]
        for names in (FULL, STANDARD, QUATERNION):
            if all(fold(name) in header for name in ("NUM", *names)):
                break
        else:
            raise ValueError("the columns are not those of Full, Standard or Quaternion mode")
        setup = Setup(
            Mode.FULL if names == FULL else Mode.STANDARD,
            self._setting("speed", "Transmission speed", RATE_CODES),
            self._setting("accel", "Acceleration sensor's range", ACC_RANGES_G) if names != QUATERNION else 0,
            self._setting("gyro", "Gyroscope sensor's range", GYRO_RANGES_DPS) if names == FULL else 0,
        )
        wanted = [name for name in ("NUM", *names, "BattLv") if fold(name) in header]
        return Measurement(setup, names, separator, {name: header.index(fold(name)) for name in wanted})

    def _setting(self, key: str, title: str, allowed: Iterable[int]) -> int:
        given = self._settings.get(key, "")
        value = int(given) if given.isdecimal() else NAMED_RATES_HZ.get(given, 0)
        if value not in allowed:
            choices = ", ".join(map(str, allowed))
            raise ValueError(f"needs a line `// {title}` above it, with one of {choices}")
        return value


def is_logger_text(text: str) -> bool:
    return bool(_HEADER.search(text, endpos=10_000))


def parse_logger(text: str, source: str) -> Recording:
    """A Data Logger file, timed by its packet numbers, so that lost packets leave gaps."""
    reader, lines = LoggerLines(source), text.split("\n")
    if len(lines) > 1 and 0 < lines[-1].count(",") < lines[-2].count(","):
        lines.pop()  # the logger was stopped in the middle of a row
    blocks: list[Block] = []
    for measurement, group in groupby(reader.rows(lines), key=lambda row: row[0]):
        rows: list[list[int]] = []
        for _, row in group:
            if rows and row[0] <= rows[-1][0]:
                raise reader.fault(f"NUM goes from {rows[-1][0]} to {row[0]}, and must rise")
            rows.append(row)
        counts = np.array(rows, dtype=float)
        times = counts[:, 0] / measurement.setup.rate_hz
        if blocks and times[0] <= blocks[-1].times[-1]:
            times += blocks[-1].times[-1] + BETWEEN_MEASUREMENTS_S - times[0]
        blocks.append(measurement.block(times, counts))
    if not blocks:
        raise UserError(f"{source}: has no samples")
    recording = Recording(Block.join(blocks)).from_zero()
    if recording.duration_s > LONGEST_S:
        raise UserError(f"{source}: NUM spans more than the limit of {LONGEST_S // 3600} hours")
    return recording


def _pose(times: Floats, quaternions: Floats) -> Block:
    """Head angles, with the glasses' x to the right, y forward and z up. Scale cancels out."""
    w, x, y, z = quaternions.T
    forward_x, forward_y = 2 * (x * y - w * z), w * w - x * x + y * y - z * z
    pitch = np.arctan2(2 * (y * z + w * x), np.hypot(forward_x, forward_y))
    yaw = np.arctan2(-forward_x, forward_y)
    roll = np.arctan2(2 * (x * z - w * y), w * w - x * x - y * y + z * z)
    return Block(times, POSE, np.degrees(np.column_stack([pitch, yaw, roll])))
