"""Reads a folder of labelled recordings, `<person>/<lesson kind>.csv`, into what the experiments need."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from eyesup.calibration.folds import Indices
from eyesup.calibration.glances import BLOCK_S, fit_models
from eyesup.calibration.tuning import Labels
from eyesup.devices.recordings import read_recording
from eyesup.errors import UserError
from eyesup.evaluation.glances.paper import examples
from eyesup.recognition.glance.judge import Model
from eyesup.recognition.glance.messages import family_of
from eyesup.recognition.glance.sitting import Step, judge_recording, steps
from eyesup.signals.block import Floats
from eyesup.signals.recording import Recording

SUFFIXES = (".csv", ".csv.gz")

Verdicts = NDArray[np.object_]  # True, False or None


@dataclass(frozen=True, slots=True, eq=False)
class Person:
    """A person's recordings, laid end to end. The arrays have a row for each labelled key."""

    recordings: list[Recording]
    cuts: list[list[Step]]
    numbers: Indices  # among all the keys
    table: Floats  # the paper's features
    labels: Labels
    kinds: NDArray[np.str_]
    times: Floats

    @property
    def blocks(self) -> Indices:
        return (self.times // BLOCK_S).astype(np.intp)

    def judged(self, model: Model | None) -> Verdicts:
        """Our verdicts, as the learner would have had them key by key."""
        pairs = zip(self.recordings, self.cuts, strict=True)
        said = [each for recording, cut in pairs for each in judge_recording(recording, model, cut)]
        return np.array(said, dtype=object)[self.numbers]

    def calibrated(self, trains: Iterable[Indices]) -> Iterator[Verdicts]:
        """Our verdicts after a calibration on each set of rows. They are unknown if none could be fitted."""
        for model in fit_models(self.recordings, (self.numbers[rows] for rows in trains)):
            yield self.judged(model) if model else np.full(len(self.labels), None)


def read_people(folder: Path) -> tuple[dict[str, Person], tuple[str, ...]]:
    """Everyone by name, and the channels that all their recordings have."""
    found: dict[str, dict[str, Recording]] = {}
    shared: list[str] | None = None
    for path in sorted(folder.glob("*/*")):
        hidden = path.name.startswith(".") or path.parent.name.startswith((".", "__"))
        if hidden or not path.name.lower().endswith(SUFFIXES):
            continue
        recording = read_recording(path)
        if all(key.looked is None for key in recording.keys):
            raise UserError(f"{path}: has no labelled keys; it needs `key` and `looked` columns")
        block = recording.block
        live = [name for name in block.channels if np.isfinite(block[name]).any()]
        shared = [name for name in shared or live if name in live]
        if not family_of(tuple(shared)):
            raise UserError(f"{path}: every recording needs acc_x, acc_y and acc_z, or every one needs pitch")
        kind = path.name[: path.name.lower().rindex(".csv")]
        found.setdefault(path.parent.name, {})[kind] = recording
    if not shared:
        cause = "holds no <person>/<lesson kind>.csv" if folder.is_dir() else "is not a folder"
        raise UserError(f"{folder}: {cause}")
    return {name: _person(own, tuple(shared)) for name, own in found.items()}, tuple(shared)


def _person(recordings: dict[str, Recording], channels: tuple[str, ...]) -> Person:
    keys, start_s = [], 0.0
    for kind, recording in recordings.items():
        keys += [
            (kind, start_s + key.time_s - recording.keys[0].time_s, key.looked) for key in recording.keys
        ]
        start_s = (keys[-1][1] // BLOCK_S + 1) * BLOCK_S
    kinds, times, looked = zip(*keys, strict=True)
    numbers = np.flatnonzero([label is not None for label in looked])
    tables, labels = zip(*(examples(each, channels) for each in recordings.values()), strict=True)
    return Person(
        list(recordings.values()),
        [list(steps(each)) for each in recordings.values()],
        numbers,
        np.vstack(tables),
        np.concatenate(labels),
        np.array(kinds)[numbers],
        np.array(times)[numbers],
    )
