"""Fits the tap detector to a learner's earlier taps and typing, and checks it on the later ones."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from eyesup.calibration.taps.check import Check, Fault
from eyesup.calibration.taps.marks import MATCH_S, Mask, earliest_of_each_kind, nearest, peaks
from eyesup.calibration.taps.training import Examples, Schedule, train
from eyesup.recognition.layers import Weights, dense
from eyesup.recognition.taps import network
from eyesup.recognition.taps.detector import gestures_in
from eyesup.recognition.taps.gate import Motion, impulses, motions
from eyesup.recognition.taps.gestures import FIRM
from eyesup.recognition.taps.labels import ANY_TAP, COLUMNS_OF, NO_TAP, classes, labelled_heads, parse_label
from eyesup.recognition.taps.model import TapModel, likeliest, pack
from eyesup.recognition.taps.vector import inputs
from eyesup.signals.block import Floats
from eyesup.signals.recording import Recording

FIT_SHARE = 0.625  # of each label's taps: ten of the wizard's sixteen
QUIET_S = 1.0  # any further than this from a marked tap, there is no tap
LIFT_S = 0.2  # another impulse this soon after a tap is no tap either
USUAL_STRENGTH, MOST_GAIN = 4.0, 20.0  # m/s²; most taps that the network was trained on are stronger
STIFFNESS = 10.0  # how firmly the event head holds to its shipped weights
OWN_TAPS = Schedule(rounds=6, rate=3e-3, dropout=0.3, noise=0.3)


@dataclass(frozen=True, slots=True, eq=False)
class Run:
    """An unbroken stretch of the recording, split by time into what is fitted and what is checked."""

    motion: Motion
    marks_s: Floats
    labels: Floats
    fitted: Mask  # of the marks
    quiet_fitted: Mask  # of the samples
    quiet_checked: Mask


def fit(recording: Recording) -> tuple[TapModel, Check]:
    marks_s = np.array([tap.time_s for tap in recording.taps])
    labels = np.array([parse_label(tap.label, "a recording") for tap in recording.taps]).reshape(
        -1, len(ANY_TAP)
    )
    fitted = earliest_of_each_kind(labels, lambda count: round(FIT_SHARE * count))
    runs = [_split(motion, recording, marks_s, labels, fitted) for motion in motions(recording.block)]
    if not any(run.fitted.any() for run in runs):
        return TapModel(), Check(fault=Fault.TOO_FEW if runs else Fault.NO_SIGNAL)
    gain = _gain(runs)
    louder = [Motion(run.motion.times, gain * run.motion.values) for run in runs]
    events = Examples.join([_events(run, motion) for run, motion in zip(runs, louder, strict=True)])
    model = TapModel(gain, pack(_own_event_head(events)))
    check = _check(recording, model, runs, marks_s[~fitted])
    taps = Examples.join(
        [
            Examples(inputs(loud, peaks(loud, run.marks_s)), run.labels)
            for run, loud in zip(runs, louder, strict=True)
        ]
    )
    earlier = np.concatenate([run.fitted for run in runs])
    return _with_properties(model, check, taps.rows(earlier), taps.rows(~earlier))


def _split(motion: Motion, recording: Recording, marks_s: Floats, labels: Floats, fitted: Mask) -> Run:
    times = motion.times
    inside = (marks_s >= times[0]) & (marks_s <= times[-1])
    quiet = nearest(times, marks_s)[1] > QUIET_S
    keys_s = [key.time_s for key in recording.keys if times[0] <= key.time_s <= times[-1]]
    later = times > np.median(keys_s or (times[quiet] if quiet.any() else times))
    return Run(motion, marks_s[inside], labels[inside], fitted[inside], quiet & ~later, quiet & later)


def _gain(runs: list[Run]) -> float:
    """Raise faint taps to the usual strength, and lower strong ones only as far as typing demands."""
    strengths = [
        run.motion.strength[
            slice(*np.searchsorted(run.motion.times, (mark_s - MATCH_S, mark_s + MATCH_S)))
        ].max(initial=0)
        for run in runs
        for mark_s in run.marks_s[run.fitted]
    ]
    loudest = max(run.motion.strength[run.quiet_fitted].max(initial=FIRM) for run in runs)
    return float(max(USUAL_STRENGTH / max(np.median(strengths), USUAL_STRENGTH / MOST_GAIN), FIRM / loudest))


def _events(run: Run, motion: Motion) -> Examples:
    rows, _ = impulses(motion)
    tapped = np.isin(rows, peaks(motion, run.marks_s[run.fitted]))
    lifting = nearest(motion.times[rows] - LIFT_S / 2, run.marks_s[run.fitted])[1] < LIFT_S / 2
    other = (lifting | run.quiet_fitted[rows]) & ~np.isin(rows, peaks(motion, run.marks_s))
    return Examples(inputs(motion, rows), np.where(tapped[:, None], ANY_TAP, NO_TAP)).rows(tapped | other)


def _own_event_head(events: Examples) -> Weights:
    """Logistic regression on the head's hidden units, drawn towards the shipped layer.

    A learner's few examples must not undo what it knows of all the movements that they did not make.
    """
    from scipy.optimize import minimize
    from scipy.special import expit

    shipped = network.shipped()
    units = network.hidden(shipped, "event", network.trunk(shipped, events.inputs))
    odds = dense(shipped, "event.output", units) @ [-1, 1]
    signs = 2 * events.labels[:, 0] - 1

    def loss(change: Floats) -> tuple[float, Floats]:
        margins = signs * (odds + units @ change)
        slope = STIFFNESS * change - (signs * expit(-margins)) @ units
        return np.logaddexp(0, -margins).sum() + STIFFNESS / 2 * change @ change, slope

    change = minimize(loss, np.zeros(units.shape[1]), jac=True, method="L-BFGS-B").x
    return {
        "event.output.kernel": (shipped["event.output.kernel"] + np.outer(change, [0, 1])).astype(np.float32)
    }


def _check(recording: Recording, model: TapModel, runs: list[Run], later_s: Floats) -> Check:
    gestures = gestures_in(recording, model)
    found_s = np.array([tap.time_s for gesture in gestures for tap in gesture.taps])
    times = np.concatenate([run.motion.times for run in runs])
    checked = np.concatenate([run.quiet_checked for run in runs])

    def is_checked(moments_s: list[float]) -> Mask:
        rows, distance_s = nearest(np.array(moments_s), times)
        return checked[rows] & (distance_s < MATCH_S)

    false = np.array([gesture.count for gesture in gestures])[is_checked([each.time_s for each in gestures])]
    return Check(
        taps=len(later_s),
        caught=int((nearest(later_s, found_s)[1] <= MATCH_S).sum()),
        quiet_s=round(sum(int(run.quiet_checked.sum()) / run.motion.rate_hz for run in runs), 1),
        keys=int(is_checked([key.time_s for key in recording.keys]).sum()),
        flagged=int((false > 1).sum()),
        strays=int((false == 1).sum()),
    ).judged()


def _with_properties(
    model: TapModel, check: Check, earlier: Examples, later: Examples
) -> tuple[TapModel, Check]:
    """Train a copy of the whole network on whatever else the labels say, and keep the heads that pass."""
    trained = labelled_heads(earlier.labels)
    heads = [head for head in trained if head != "location"]
    if not heads:
        return model, check
    weights = train(earlier, Examples.join([]), trained, OWN_TAPS, start=network.shipped())
    placed = {}
    for head, answers in zip(heads, network.predict(weights, later.inputs, *heads), strict=True):
        truth = later.labels[:, COLUMNS_OF[head].start]
        right = likeliest(answers, classes(earlier.labels, head)) == truth
        placed[head] = int(right.sum()), int(np.isfinite(truth).sum())
    check = replace(check, placed=placed)
    known = {head: classes(earlier.labels, head) for head in heads if check.knows(head)}
    return replace(model, properties=pack(weights) if known else b"", classes=known), check
