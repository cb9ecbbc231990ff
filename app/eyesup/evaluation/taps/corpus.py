"""Reads a folder of tap recordings: plain ones, or the public sets in their own formats."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from eyesup.devices.recordings import LIMIT, read_recording
from eyesup.errors import UserError
from eyesup.files.compressed import unpack
from eyesup.files.table import number, parse_table
from eyesup.files.text import decode, read_bytes
from eyesup.recognition.taps.gate import GRAVITY, MIN_RATE_HZ, Motion, Rows, impulses, motions
from eyesup.recognition.taps.labels import ANY_TAP, parse_label
from eyesup.signals.block import Floats

SI_COLUMNS = ("ax", "ay", "az", "gx", "gy", "gz")
MARKS, KNOCKS = "marks.csv", "index.csv"
MARK_LABELS = ("cell", "region", "x", "y", "direction", "finger", "fingerpart", "label")
ROOM_S = (0.053, 0.15)  # a mark needs this much signal before and after it

Marks = list[tuple[int, Floats]]  # a row, and its label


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


def read_corpus(*folders: Path) -> list[Take]:
    takes: list[Take] = []
    for root in folders:
        paths = sorted(path for path in root.rglob("*") if path.name.lower().endswith((".csv", ".csv.gz")))
        if not paths:
            raise UserError(f"{root}: is not a folder of CSV recordings")
        for folder in dict.fromkeys(path.parent for path in paths):
            if (folder / KNOCKS).exists():
                takes += _knocks(folder)
                continue
            listed = _records(folder / MARKS, "file", "row") if (folder / MARKS).exists() else []
            for path in paths:
                if path.parent == folder and path.name not in (MARKS, "manifest.csv"):
                    takes += _takes(path, [mark for mark in listed if mark["file"] == path.name], root)
    return takes


def _text(path: Path) -> str:
    return decode(unpack(read_bytes(path, LIMIT), str(path), LIMIT), str(path))


def _records(path: Path, *needed: str) -> list[dict[str, str]]:
    table = parse_table(_text(path), str(path), set(needed).issubset)
    if table is None:
        raise UserError(f"{path}: needs the columns {', '.join(needed)}")
    return [dict(zip(table.header, cells, strict=False)) for _, cells in table.rows]


def _numbers(path: Path, rows: list[list[str]]) -> Floats:
    try:
        values = np.array([[number(cell) for cell in row] for row in rows])
    except ValueError as error:
        raise UserError(f"{path}: must hold rows of numbers: {error}") from error
    if not values.size or not np.isfinite(values).all():
        raise UserError(f"{path}: must hold rows of finite numbers")
    return values


def _takes(path: Path, listed: list[dict[str, str]], root: Path) -> Iterator[Take]:
    named = re.match(r"[a-z]+\d+", path.name.lower())
    person = listed[0].get("person") if listed else None
    person = person or (named[0] if named else path.stem if path.parent == root else path.parent.name)
    table = parse_table(_text(path), str(path), {"tms", "az"}.issubset)
    if table is None:
        source = root.name
        runs = list(_plain_runs(path))
    else:
        source, cells = (
            path.parent.name,
            [dict(zip(table.header, row, strict=False)) for _, row in table.rows],
        )
        runs = list(_si_runs(path, cells, listed))
    for motion, marks in runs:
        # Unmarked stretches of a marked recording may hold taps.
        if marks or not any(others for _, others in runs):
            typing = not marks and "typing" in f"{path.parent.name}/{path.name}".lower()
            yield from _take(source, person, motion, marks, typing=typing)


def _plain_runs(path: Path) -> Iterator[tuple[Motion, Marks]]:
    recording = read_recording(path)
    for motion in motions(recording.block):
        inside = [tap for tap in recording.taps if motion.times[0] <= tap.time_s <= motion.times[-1]]
        yield (
            motion,
            [
                (int(np.searchsorted(motion.times, tap.time_s)), parse_label(tap.label, path))
                for tap in inside
            ],
        )


def _si_runs(
    path: Path, cells: list[dict[str, str]], listed: list[dict[str, str]]
) -> Iterator[tuple[Motion, Marks]]:
    """Columns `t_ms,ax,ay,az`, perhaps with `gx,gy,gz` and `run`, in m/s² and rad/s."""
    values = _numbers(path, [[row.get(name, "0") for name in ("run", "tms", *SI_COLUMNS)] for row in cells])
    rows = _numbers(path.parent / MARKS, [[mark["row"]] for mark in listed])[:, 0] if listed else ()
    texts = (" ".join(f"{name}={mark[name]}" for name in MARK_LABELS if mark.get(name)) for mark in listed)
    marks = [
        (int(row), parse_label(text, path.parent / MARKS)) for row, text in zip(rows, texts, strict=True)
    ]
    starts = np.flatnonzero(np.diff(values[:, 0], prepend=np.nan))
    for start, run in zip(starts, np.split(values, starts[1:]), strict=True):
        inside = [(row - start, label) for row, label in marks if start <= row < start + len(run)]
        yield Motion(run[:, 1] / 1000, run[:, 2:]), inside


def _knocks(folder: Path) -> Iterator[Take]:
    """Knock times are model-labelled: the strongest impulses of a file, up to its stated count."""
    for entry in _records(folder / KNOCKS, "file", "kind", "knocks"):
        if entry["kind"] == "poke":  # which may or may not be what we call a tap
            continue
        path = folder / Path(entry["file"]).name
        table = _numbers(path, [[*line.split(","), ""][:2] for line in _text(path).split()])
        motion = Motion(table[:, 0], np.outer(table[:, 1], [0, 0, -GRAVITY, 0, 0, 0]))
        rows, strengths = impulses(motion) if _is_usable(motion) else (np.zeros(0, np.intp), np.zeros(0))
        count = int(_numbers(folder / KNOCKS, [[entry["knocks"]]])[0, 0])
        marks = [(int(row), ANY_TAP) for row in rows[np.argsort(-strengths)[:count]]]
        yield from _take(folder.name, path.stem, motion, marks, one_axis=True)


def _is_usable(motion: Motion) -> bool:
    return bool(motion.times[-1] - motion.times[0] > sum(ROOM_S)) and motion.rate_hz >= MIN_RATE_HZ


def _take(source: str, person: str, motion: Motion, marks: Marks, **kind: bool) -> Iterator[Take]:
    if not _is_usable(motion):
        return
    even = Motion(np.arange(len(motion.times)) / motion.rate_hz, motion.values)
    first, last = even.span(ROOM_S[0]), len(even.times) - even.span(ROOM_S[1])
    roomy = sorted((mark for mark in marks if first <= mark[0] <= last), key=lambda mark: mark[0])
    if roomy or not marks:
        rows, labels = np.array([row for row, _ in roomy], np.intp), np.array([label for _, label in roomy])
        yield Take(source, person, even, rows, labels.reshape(len(rows), len(ANY_TAP)), **kind)
