"""Runs a whole recording through the steps that the live recogniser takes one key at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from eyesup.recognition.glance.frames import Frame, cut_frame, postures, usual_posture
from eyesup.recognition.glance.gaze import CARELESS, NEAR, REMOUNT_DEG, Geometry
from eyesup.recognition.glance.judge import Judge, Model
from eyesup.signals.block import Floats
from eyesup.signals.recording import Recording

REFERENCE_S = 5.0
GUESS_S = 60.0  # with no reference, the screen posture is sought in this much of the start


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    reference: Floats | None  # a reference posture that was completed since the key before
    frame: Frame | None


def steps(recording: Recording) -> Iterator[Step]:
    """A step for each key. The first reference counts from the start, wherever it stands."""
    references, previous_s = _references(recording), None
    for key in recording.keys:
        reference = None
        while references and (references[-1][0] <= key.time_s or (previous_s is None and reference is None)):
            reference = references.pop()[1]
        yield Step(reference, cut_frame(recording.block, previous_s, key.time_s))
        previous_s = key.time_s


def judge_recording(
    recording: Recording, model: Model | None, cut: Iterable[Step] | None = None
) -> list[bool | None]:
    """A verdict for each key. `cut` saves cutting the recording's steps again."""
    judge, verdicts = Judge(model, recording.block), list[bool | None]()
    for step in cut or steps(recording):
        reference = step.reference
        if reference is None and not verdicts:
            reference = _guess_reference(recording, judge.gaze.geometry)
        if reference is not None:
            judge.refer(reference)
        verdicts.append(judge.verdict(step.frame))
    return verdicts


def upper_posture(rows: Floats, geometry: Geometry) -> Floats | None:
    """The screen posture, from postures of which most may be looks."""
    if (middle := usual_posture(rows)) is None:
        return None
    down = geometry.down_deg(middle, rows)
    return usual_posture(rows[down < np.nanquantile(down, 0.2) + NEAR * geometry.depth_deg])


def _references(recording: Recording) -> list[tuple[float, Floats]]:
    """When each stretch of reference was complete, and its posture, the last first."""
    bounds = np.flatnonzero(np.diff(recording.reference, prepend=False, append=False))
    found = []
    for start, end in bounds.reshape(-1, 2)[::-1]:
        run = recording.block.rows(slice(start, end))
        run = run.between(run.times[0], run.times[0] + REFERENCE_S)
        if (posture := usual_posture(postures(run))) is not None:
            found.append((float(run.times[-1]), posture))
    return found


def _guess_reference(recording: Recording, geometry: Geometry) -> Floats | None:
    """The upper posture near the start. None if it is the only one and the calibration calls it a look."""
    first_s = recording.keys[0].time_s
    rows = postures(recording.block.between(first_s - REFERENCE_S, first_s + GUESS_S))
    posture = upper_posture(rows, geometry)
    if posture is None or not geometry.home:
        return posture
    lower = geometry.down_deg(np.array(geometry.home, dtype=float), posture)
    lower_still = np.nanquantile(geometry.down_deg(posture, rows), 0.97)
    careless_deg = max(CARELESS * geometry.depth_deg, 1.5 * REMOUNT_DEG)
    return None if lower > careless_deg and lower_still < NEAR * geometry.depth_deg else posture
