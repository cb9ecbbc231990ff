"""Reads and writes the plain recording, a CSV file that any sensor can be turned into."""

import csv
import io
import math
from array import array
from operator import itemgetter
from pathlib import Path

import numpy as np

from eyesup.errors import UserError
from eyesup.files.atomic import write_bytes
from eyesup.files.table import Table, fold, number, parse_table
from eyesup.signals.block import ACC, EOG, EYES, GYRO, POSE, Block
from eyesup.signals.recording import LONGEST_S, RecordedKey, RecordedTap, Recording

CHANNELS = ACC + GYRO + EOG + POSE + EYES
TIME_COLUMNS = ("time", "time_s", "t_s")
MARK_COLUMNS = ("key", "looked", "cue", "reference", "tap")
KEY_NAMES = {" ": "space", "\b": "backspace", "\n": "enter", "\t": "tab"}
LARGEST_NUMBER = 1e12  # above any reading and any Unix time, and far below overflow

_KEY_TEXTS = {name: text for text, name in KEY_NAMES.items()}
_FLAGS = {"": None, "na": None, "nan": None, "0": False, "false": False, "1": True, "true": True}


def parse_plain(text: str, source: str) -> Recording:
    """The recording in CSV text, timed from its first sample."""
    table = parse_table(text, source, lambda cells: any(fold(name) in cells for name in TIME_COLUMNS))
    if table is None:
        raise UserError(f"{source}: is not a recording: no header has a `time` column")
    found = sorted((at, name) for name in CHANNELS if (at := table.column(name)) is not None)
    if not found:
        raise UserError(f"{source}: the header names no channel; they are {' '.join(CHANNELS)}")
    for name in (*TIME_COLUMNS, *CHANNELS, *MARK_COLUMNS):
        if table.header.count(fold(name)) > 1:
            raise UserError(f"{source}: the header has two `{name}` columns")
    recording = _read_rows(table, {name: at for at, name in found})
    if not len(recording.block):
        raise UserError(f"{source}: has no samples")
    return recording.from_zero()


def _read_rows(table: Table, channels: dict[str, int]) -> Recording:
    columns = {"time": table.column(*TIME_COLUMNS) or 0, **channels}
    marks = [table.column(name) for name in MARK_COLUMNS]
    numbers, references, keys, taps = array("d"), [], [], []
    reader, first_s, last_s = _Numbers(columns), math.nan, math.nan
    for line, cells in table.rows:
        key, looked, cue, reference, tap = ("" if at is None else cells[at] for at in marks)
        try:
            if any(cells[len(table.header) :]):
                raise ValueError("has more cells than the header; a comma as a key needs quotes")
            time_s, *values = row = reader.read(cells)
            _check_time(time_s, first_s, last_s)
            if key:
                text = _KEY_TEXTS.get(key.lower(), key)
                keys.append(RecordedKey(time_s, text, _flag(looked, "looked"), cue))
            if tap:
                taps.append(RecordedTap(time_s, tap))
            # A key or tap that fell between two samples has a row to itself.
            if reference or not (key or tap) or not all(map(math.isnan, values)):
                references.append(bool(_flag(reference, "reference")))
                numbers.extend(row)
        except ValueError as error:
            raise UserError(f"{table.source}, line {line}: {error}") from error
        first_s, last_s = time_s if math.isnan(first_s) else first_s, time_s
    samples = np.array(numbers).reshape(-1, len(columns))
    block = Block(samples[:, 0].copy(), tuple(channels), samples[:, 1:].copy())
    return Recording(block, tuple(keys), np.array(references, dtype=bool), tuple(taps))


class _Numbers:
    """Reads the numbers of each row, which must all have the same decimal mark."""

    def __init__(self, columns: dict[str, int]) -> None:
        self._names, self._pick = list(columns), itemgetter(*columns.values())
        self._points = self._commas = False

    def read(self, cells: list[str]) -> list[float]:
        picked = self._pick(cells)
        text = " ".join(picked)
        self._points, self._commas = self._points or "." in text, self._commas or "," in text
        try:
            row = list(map(float, picked))
        except ValueError:
            row = [math.nan]
        if not math.hypot(*row) <= LARGEST_NUMBER:  # the quick way met a gap, a comma or a fault
            row = list(map(_number, picked, self._names))
        if self._points and self._commas:
            raise ValueError("numbers have both points and commas; save them with no thousands separator")
        return row


def _number(cell: str, column: str) -> float:
    try:
        value = number(cell) if cell and cell != "NA" else math.nan
    except ValueError:
        raise ValueError(f"{column} is {cell[:40]!r}, which is not a number") from None
    if abs(value) > LARGEST_NUMBER:
        raise ValueError(f"{column} is {cell[:40]}, which is out of range")
    return value


def _flag(cell: str, column: str) -> bool | None:
    try:
        return _FLAGS[cell.lower().replace(",", ".").removesuffix(".0")]
    except KeyError:
        raise ValueError(f"{column} is {cell[:40]!r}, and must be 0, 1 or empty") from None


def _check_time(time_s: float, first_s: float, last_s: float) -> None:
    if math.isnan(time_s):
        raise ValueError("has no time")
    if time_s < last_s:
        raise ValueError(f"time goes back from {last_s} to {time_s}")
    if time_s - first_s > LONGEST_S:
        raise ValueError(f"is over {LONGEST_S // 3600} hours after the start; time must be in seconds")


def to_bytes(recording: Recording) -> bytes:
    """The recording as UTF-8 CSV, timed from its first sample. Keys and taps get rows of their own."""
    recording = recording.from_zero()
    block = recording.block
    form = "%.6f," + "%.7g," * len(block.channels) + ",,,%d,\n"
    samples = np.column_stack([block.times, block.values, recording.reference]).tolist()
    lines = [(row[0], (form % tuple(row)).replace("nan", "")) for row in samples]

    def add(time_s: float, *marks: object) -> None:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerow([f"{time_s:.6f}", *[""] * len(block.channels), *marks])
        lines.append((time_s, text.getvalue()))

    for key in recording.keys:
        if name := KEY_NAMES.get(key.text, "space" if key.text.isspace() else key.text):
            add(key.time_s, name, "" if key.looked is None else int(key.looked), key.cue, "", "")
    for tap in recording.taps:
        add(tap.time_s, "", "", "", "", tap.label)
    lines.sort(key=itemgetter(0))
    header = ",".join(["time", *block.channels, *MARK_COLUMNS])
    return "".join([header, "\n", *map(itemgetter(1), lines)]).encode()


def from_bytes(content: bytes, source: str = "a stored recording") -> Recording:
    """The reverse of `to_bytes`. For a user's file, see `devices.recordings`."""
    return parse_plain(content.decode(), source)


def write_recording(path: Path, recording: Recording) -> None:
    write_bytes(path, to_bytes(recording))
