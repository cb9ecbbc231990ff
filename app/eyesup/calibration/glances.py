"""Turns labelled recordings into one learner's glance detector, and checks it on blocks that it never saw."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from joblib import Parallel, delayed
from msgspec.structs import replace

from eyesup.calibration.check import LEAST_BLOCKS, LEAST_KEYS, Check, Fault
from eyesup.calibration.cues import EYES_ONLY
from eyesup.calibration.folds import Indices, blocked_folds
from eyesup.calibration.geometry import learn_geometry
from eyesup.calibration.tuning import tune
from eyesup.recognition.glance.features import LEADING, NAMES, SEE_THE_TAIL, features
from eyesup.recognition.glance.frames import LONGEST_FRAME_S, Frame, cut_frame, usual_posture
from eyesup.recognition.glance.gaze import Gaze, Geometry
from eyesup.recognition.glance.judge import Model
from eyesup.recognition.glance.messages import DISPUTED
from eyesup.recognition.glance.sitting import steps
from eyesup.signals.block import Floats
from eyesup.signals.recording import Recording

BLOCK_S = 5.0
FOLDS = 5
FIRST_KEYS = 60
LEAST_LED = 0.85  # of head-down looks
HEAD = NAMES.index("head_peak")
LEAST_TAILS = 10  # honest keys straight after a look
SLOWER = 1.25  # looks this much slower than honest keys call for the test of timing
MOST_SLOW_FLAGGED = 0.3
LEAST_SIGNAL = 0.05  # of a usual look: the classes must differ by this much in what the sensor measured


@dataclass(frozen=True, slots=True, eq=False)
class Key:
    frame: Frame
    number: int  # among all the keys of the recordings
    sitting: int
    reference: Floats | None
    looked: bool | None
    cue: str
    time_s: float  # sittings are laid end to end
    # An honest key's frame drawn back over the honest keys before it, to last as long as a look's.
    slow: Frame | None


def calibrate(
    recordings: Sequence[Recording], progress: Callable[[float], object] = lambda share: None
) -> tuple[Model | None, Check]:
    """The detector, if one could be fitted, and its check."""
    keys = _keys(recordings)
    rows = np.flatnonzero([key.looked is not None for key in keys])
    looked = np.array([bool(keys[row].looked) for row in rows], dtype=bool)
    cues = np.array([keys[row].cue for row in rows], dtype=str)
    blocks = np.array([keys[row].time_s // BLOCK_S for row in rows], dtype=np.intp)
    eyes = looked & np.isin(cues, EYES_ONLY)
    looks, honest = looked & ~eyes, ~looked & (cues != DISPUTED)
    check = Check(looks=int(looks.sum()), honest=int(honest.sum()), eye_looks=int(eyes.sum()))
    enough = all(
        each.sum() >= LEAST_KEYS and len(set(blocks[each])) >= LEAST_BLOCKS for each in (looks, honest)
    )
    lost = sum(key.looked is not None for each in recordings for key in each.keys) > 1.1 * len(rows)
    scarce = None if enough else Fault.NO_SIGNAL if lost else Fault.TOO_FEW
    if min(len(set(blocks[looks])), len(set(blocks[honest]))) < 2:
        return None, replace(check, fault=scarce)

    folds = [*blocked_folds(blocks, looked, FOLDS), (np.arange(len(rows)), rows[:0])]
    scores, slow_scores, model, signal = np.full(len(rows), -1.0), np.full(len(rows), np.nan), None, 0.0
    fits = Parallel(n_jobs=2, prefer="threads", return_as="generator")(
        delayed(_fit)(keys, rows[train]) for train, _ in folds
    )
    for done, ((_, test), (model, table, slow)) in enumerate(zip(folds, fits, strict=True), 1):
        if model:
            scores[test] = np.nan_to_num(model.scores(table[rows[test]]), nan=-1.0)
            slow_scores[test] = model.scores(slow[rows[test]])
            signal = float(np.nanmean(table[rows[looks], 0]) - np.nanmean(table[rows[honest], 0]))
        progress(done / len(folds))
    said = scores > 0
    check = replace(
        check,
        caught=int(said[looks].sum()),
        flagged=int(said[honest].sum()),
        eyes_caught=int(said[eyes].sum()),
        keys=[
            (round(keys[row].time_s, 2), round(float(s), 2), bool(keys[row].looked))
            for row, s in zip(rows, scores, strict=True)
        ],
    )
    fault = scarce or check.counts_fault()
    if not fault and (slow_scores > 0).sum() > MOST_SLOW_FLAGGED * np.isfinite(slow_scores).sum():
        fault = Fault.TIMING
    if not fault and (model is None or not signal > LEAST_SIGNAL):
        fault = Fault.NO_DIFFERENCE
    return model, replace(check, fault=fault)


def fit_models(recordings: Sequence[Recording], trains: Iterable[Indices]) -> Iterator[Model | None]:
    """A detector from each set of keys, numbered through the recordings, for experiments that test it."""
    keys = _keys(recordings)
    numbers = [-1 if key.looked is None else key.number for key in keys]
    return (_fit(keys, np.flatnonzero(np.isin(numbers, train)))[0] for train in trains)


def _fit(keys: list[Key], train: Indices) -> tuple[Model | None, Floats, Floats]:
    """A model from these keys alone, with every key's features and those of its slow frame."""
    screens = _screens(keys, train)
    looks, honest = (
        [
            (keys[row].frame, screens[keys[row].sitting])
            for row in train
            if screens and keys[row].looked is label
        ]
        for label in (True, False)
    )
    if not looks or not honest:
        return None, np.zeros(0), np.zeros(0)
    geometry = learn_geometry(looks, honest)
    table, slow = _tables(keys, screens, geometry)
    if geometry.eog:
        led, led_slow = _tables(keys, screens, replace(geometry, eyes_lead=True))
        down = [row for row in train if keys[row].looked and table[row, HEAD] > 0.6]
        if down and np.mean(led[down, HEAD] > 0.6) >= LEAST_LED:
            geometry, table, slow = replace(geometry, eyes_lead=True), led, led_slow
    eyes_only = [row for row in train if keys[row].cue in EYES_ONLY]
    if eyes_only and not np.median(table[eyes_only, 0]) > 0.5:  # unseen, they would only blur the boundary
        train = np.setdiff1d(train, eyes_only)
    slowed = train[np.isfinite(slow[train]).any(axis=1)][::2]
    examples, rows = np.vstack([table[train], slow[slowed]]), np.concatenate([train, slowed])
    usable = np.isfinite(examples).mean(axis=0) > 0.9
    tails = sum(keys[row].looked is False and bool(keys[row - 1].looked) for row in train)
    usable[SEE_THE_TAIL] &= tails >= LEAST_TAILS
    if geometry.face:  # on camera, the head or the eyes alone serve on one day and fail on the next
        usable &= np.isin(np.arange(len(NAMES)), LEADING)
    whole = np.isfinite(examples[:, usable]).all(axis=1)
    examples, rows = np.where(usable, examples, 0)[whole], rows[whole]
    labels = np.array([keys[row].looked for row in rows], dtype=bool)
    blocks = np.array([keys[row].time_s // BLOCK_S for row in rows], dtype=np.intp)
    svm = tune(examples, labels, blocks, LEADING) if usable.any() and len(rows) else None
    return (Model(geometry, svm) if svm else None), table, slow


def _screens(keys: list[Key], train: Indices) -> dict[int, Floats]:
    """Each sitting's screen posture: that of its first honest keys, else its reference, else the others'."""
    honest = [keys[row] for row in train if keys[row].looked is False and keys[row].cue != DISPUTED]
    screens = {}
    for sitting in {key.sitting for key in keys} if honest else ():
        own = [key.frame.posture[-1] for key in honest if key.sitting == sitting][:FIRST_KEYS]
        referred = [key.reference for key in keys if key.sitting == sitting and key.reference is not None]
        screen = usual_posture(np.array(own or referred or [key.frame.posture[-1] for key in honest]))
        assert screen is not None  # every frame has a posture
        screens[sitting] = screen
    return screens


def _tables(keys: list[Key], screens: dict[int, Floats], geometry: Geometry) -> tuple[Floats, Floats]:
    table, slow, gaze, sitting = [], [], Gaze(geometry), None
    for key in keys:
        if key.sitting != sitting:
            gaze, sitting = Gaze(replace(geometry, home=None)), key.sitting
            gaze.refer(screens[sitting])
        if key.reference is not None:
            gaze.refer(key.reference)
        slowed = key.slow and features(gaze, key.slow, keep=False)
        table.append(features(gaze, key.frame))
        slow.append(table[-1] * np.nan if slowed is None else slowed)
    return np.array(table), np.array(slow)


def _keys(recordings: Sequence[Recording]) -> list[Key]:
    """Every key that has a frame, in order."""
    keys: list[Key] = []
    numbers = count()
    for sitting, recording in enumerate(each for each in recordings if each.keys):
        start_s = (keys[-1].time_s // BLOCK_S + 1) * BLOCK_S if keys else 0.0
        reference = None
        for key, step, slow in zip(recording.keys, steps(recording), _slow_frames(recording), strict=True):
            number, reference = next(numbers), reference if step.reference is None else step.reference
            if step.frame:
                time_s = start_s + key.time_s - recording.keys[0].time_s
                keys.append(Key(step.frame, number, sitting, reference, key.looked, key.cue, time_s, slow))
                reference = None
    return keys


def _slow_frames(recording: Recording) -> list[Frame | None]:
    """People type more slowly when they look, and a long frame holds more movement by chance."""
    keys = recording.keys
    gaps = np.minimum(np.diff([key.time_s for key in keys], prepend=keys[0].time_s), LONGEST_FRAME_S)
    looks, honest = (gaps[[key.looked is label for key in keys]] for label in (True, False))
    frames: list[Frame | None] = [None] * len(keys)
    if not len(looks) or not len(honest) or np.median(looks) < SLOWER * np.median(honest):
        return frames
    run_start_s = np.inf
    for index, key in enumerate(keys):
        run_start_s = min(run_start_s, key.time_s) if key.looked is False else np.inf
        start_s = max(run_start_s, key.time_s - looks[index % len(looks)])
        if key.time_s - start_s > SLOWER * gaps[index]:
            frames[index] = cut_frame(recording.block, start_s, key.time_s)
    return frames
