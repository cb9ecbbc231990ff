"""Reads a folder of tap recordings: plain ones, or the public sets in their own formats."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from eyesup.devices.recordings import LIMIT, read_recording
from eyesup.errors import UserError
from eyesup.files.compressed import unpack
from eyesup.files.table import Table, fold, number, parse_table
from eyesup.files.text import decode, read_bytes
from eyesup.recognition.taps.gate import GRAVITY, MIN_RATE_HZ, Motion, Rows, impulses, motions
from eyesup.recognition.taps.labels import ANY_TAP, parse_label
from eyesup.recognition.taps.vector import UNKNOWN_FORM, Form
from eyesup.signals.block import Floats
from eyesup.signals.plain import LARGEST_NUMBER

SI_COLUMNS = ("ax", "ay", "az", "gx", "gy", "gz")
MARKS, KNOCKS, DEVICE = "marks.csv", "index.csv", "device.csv"
MARK_LABELS = ("cell", "region", "x", "y", "direction", "finger", "fingerpart", "label")
FORM_UNITS = (100, 100, 100, 100, 1, 1, 1)  # device.csv gives lengths in mm
ROOM_S = (0.053, 0.15)  # a mark needs this much signal before and after it

Marks = list[tuple[int, Floats]]  # a row, and its label
Record = dict[str, str]


@dataclass(frozen=True, slots=True, eq=False)
class Take:
    """An unbroken recording. With marks it may hold unmarked taps too; without any it holds no tap."""

    source: str  # its data set
    person: str
    motion: Motion  # evenly spaced
    marks: Rows
    labels: Floats
    typing: bool = False  # kept out of all training, so that false commands can be counted on it
    one_axis: bool = False  # of the Knock set, which serves as the unseen phone
    form: Form = UNKNOWN_FORM


def read_corpus(*folders: Path) -> list[Take]:
    takes: list[Take] = []
    for root in folders:
        paths = sorted(path for path in root.rglob("*") if _is_table(path))
        if not paths:
            raise UserError(f"{root}: is not a folder of CSV recordings")
        for folder in dict.fromkeys(path.parent for path in paths):
            inside = [path for path in paths if path.parent == folder]
            takes += _knocks(folder) if (folder / KNOCKS).exists() else _folder(folder, inside, root)
    return takes


def _is_table(path: Path) -> bool:
    """A Mac leaves a hidden `._` twin of each file that it copies."""
    return path.name.lower().endswith((".csv", ".csv.gz")) and not path.name.startswith(".")


def _folder(folder: Path, paths: list[Path], root: Path) -> Iterator[Take]:
    listed: dict[str, list[Record]] = {}
    for mark in _records(folder / MARKS, "file", "row") if folder / MARKS in paths else ():
        listed.setdefault(mark["file"], []).append(mark)
    # Without its marks, a recording of taps would be learnt as one of none.
    missing = [name for name in listed if folder / name not in paths]
    if missing and {path.name for path in paths} - {*listed, MARKS, DEVICE}:
        raise UserError(f"{folder / MARKS}: names {missing[0][:60]!r}, which is not in that folder")
    form = _form(folder / DEVICE) if folder / DEVICE in paths else UNKNOWN_FORM
    for path in paths:
        if path.name not in (MARKS, DEVICE, "manifest.csv"):
            yield from (replace(take, form=form) for take in _takes(path, listed.get(path.name, []), root))


def _text(path: Path) -> str:
    return decode(unpack(read_bytes(path, LIMIT), str(path), LIMIT), str(path))


def _table(path: Path, *needed: str) -> Table:
    table = parse_table(_text(path), str(path), set(map(fold, needed)).issubset)
    if table is None:
        raise UserError(f"{path}: needs the columns {', '.join(needed)}")
    return table


def _records(path: Path, *needed: str) -> list[Record]:
    """Each with its `_file` and `_line`, for messages."""
    table = _table(path, *needed)
    return [
        dict(zip(table.header, cells, strict=False)) | {"_file": str(path), "_line": str(line)}
        for line, cells in table.rows
    ]


def _number(cell: str, source: str, line: int | str) -> float:
    try:
        value = number(cell)
    except ValueError:
        value = math.nan
    if not abs(value) <= LARGEST_NUMBER:
        raise UserError(f"{source}, line {line}: {cell[:40]!r} is not a usable number")
    return value


def _whole(record: Record, name: str) -> int:
    return int(_number(record[name], record["_file"], record["_line"]))


def _numbers(table: Table, names: Sequence[str]) -> Floats:
    """These columns, with 0 for any that the table lacks."""
    rows = list(table.rows)
    if not rows:
        raise UserError(f"{table.source}: has no rows")
    values = np.zeros((len(rows), len(names)))
    for index, at in enumerate(map(table.column, names)):
        if at is not None:
            values[:, index] = [_number(cells[at], table.source, line) for line, cells in rows]
    return values


def _form(path: Path) -> Form:
    return Form(*(_numbers(_table(path, "width", "height"), Form._fields)[0] / FORM_UNITS).tolist())


def _takes(path: Path, listed: list[Record], root: Path) -> Iterator[Take]:
    named = re.match(r"[a-z]+\d+", path.name.lower())
    person = listed[0].get("person") if listed else None
    person = person or (named[0] if named else path.stem if path.parent == root else path.parent.name)
    table = parse_table(_text(path), str(path), {"tms", "az"}.issubset)
    source = path.parent.name if table else root.name
    runs = list(_si_runs(table, listed) if table else _plain_runs(path))
    for motion, marks in runs:
        # Unmarked stretches of a marked recording may hold taps.
        if marks or not any(others for _, others in runs):
            typing = not marks and "typing" in f"{path.parent.name}/{path.name}".lower()
            yield from _take(source, person, motion, marks, typing=typing)


def _plain_runs(path: Path) -> Iterator[tuple[Motion, Marks]]:
    recording = read_recording(path)
    for motion in motions(recording.block):
        inside = [tap for tap in recording.taps if motion.times[0] <= tap.time_s <= motion.times[-1]]
        rows = np.searchsorted(motion.times, [tap.time_s for tap in inside]).tolist()
        yield motion, [(row, parse_label(tap.label, path)) for row, tap in zip(rows, inside, strict=True)]


def _si_runs(table: Table, listed: list[Record]) -> Iterator[tuple[Motion, Marks]]:
    """Columns `t_ms,ax,ay,az`, perhaps with `gx,gy,gz` and `run`, in m/s² and rad/s."""
    values = _numbers(table, ("run", "t_ms", *SI_COLUMNS))
    marks = [(_whole(mark, "row"), _label(mark)) for mark in listed]
    starts = np.flatnonzero(np.diff(values[:, 0], prepend=np.nan))
    for start, run in zip(starts.tolist(), np.split(values, starts[1:]), strict=True):
        inside = [(row - start, label) for row, label in marks if start <= row < start + len(run)]
        if inside or not marks:
            yield Motion(run[:, 1] / 1000, run[:, 2:]), inside


def _label(mark: Record) -> Floats:
    text = " ".join(f"{name}={mark[name]}" for name in MARK_LABELS if mark.get(name))
    return parse_label(text, f"{mark['_file']}, line {mark['_line']}")


def _knocks(folder: Path) -> Iterator[Take]:
    """Knock times are model-labelled: the strongest impulses of a file, up to its stated count."""
    for entry in _records(folder / KNOCKS, "file", "kind", "knocks"):
        if entry["kind"] == "poke":  # which may or may not be what we call a tap
            continue
        path = folder / Path(entry["file"]).name
        lines = enumerate(_text(path).splitlines(), 1)
        cells = ((line, [*text.split(","), ""]) for line, text in lines if text.strip())
        times, z = _numbers(Table(str(path), ["t", "z"], cells), ("t", "z")).T
        motion = Motion(times, np.outer(z, [0, 0, -GRAVITY, 0, 0, 0]))
        if _is_usable(motion):
            rows, strengths = impulses(motion)
            strongest = rows[np.argsort(-strengths)[: _whole(entry, "knocks")]]
            marks = [(int(row), ANY_TAP) for row in strongest]
            yield from _take(folder.name, path.stem, motion, marks, one_axis=True)


def _is_usable(motion: Motion) -> bool:
    return bool(motion.times[-1] - motion.times[0] > sum(ROOM_S)) and motion.rate_hz >= MIN_RATE_HZ


def _take(
    source: str, person: str, motion: Motion, marks: Marks, *, typing: bool = False, one_axis: bool = False
) -> Iterator[Take]:
    if not _is_usable(motion):
        return
    even = Motion(np.arange(len(motion.times)) / motion.rate_hz, motion.values)
    first, last = even.span(ROOM_S[0]), len(even.times) - even.span(ROOM_S[1])
    roomy = sorted((mark for mark in marks if first <= mark[0] <= last), key=lambda mark: mark[0])
    if roomy or not marks:
        rows, labels = np.array([row for row, _ in roomy], np.intp), np.array([label for _, label in roomy])
        yield Take(source, person, even, rows, labels.reshape(len(rows), len(ANY_TAP)), typing, one_axis)
