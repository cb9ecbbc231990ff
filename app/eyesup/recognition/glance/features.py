"""The numbers that describe a keystroke: the paper's, and ours.

Raise `calibration.kept.FEATURES_VERSION` with any change to what `features` gives.
"""

import numpy as np

from eyesup.recognition.glance.eog import STEP_S
from eyesup.recognition.glance.frames import Frame
from eyesup.recognition.glance.gaze import Gaze
from eyesup.signals.block import Block, Floats

PAPER_STATISTICS = ("mean", "max", "min", "variance", "sd")
STATISTICS = ("peak", "at_key", "mean", "anywhere")
NAMES = (
    *(f"{part}_{name}" for part in ("gaze", "head", "eyes") for name in STATISTICS),
    "nod_down",
    "nod_up",
)
LEADING = [index for index, name in enumerate(NAMES) if name.startswith("gaze")]  # a model begins with one
# These also see the end of the look for the key before, so a model needs examples of that to use them.
SEE_THE_TAIL = [index for index, name in enumerate(NAMES) if name.endswith(("anywhere", "nod_up"))]
TAIL_S = 0.3
SATURATION = 1.2  # a deeper look is no more of a look, and would pull the boundary down after it
DESCENT = 0.4  # of a look's depth: going down this far within the frame begins a new look


def features(gaze: Gaze, frame: Frame, keep: bool = True) -> Floats:
    """Our features, in the order of NAMES and in shares of a usual look. None is the time between keys."""
    traces = gaze.trace(frame, keep)
    late = traces[:, len(frame.times) // 2 :]
    table = np.column_stack([own_peak(traces), traces[:, -1], late.mean(axis=1), traces.max(axis=1)])
    table = np.clip(table, 0, SATURATION)
    nod = frame.turning @ gaze.geometry.axis
    return np.concatenate([table.ravel(), [-nod.min(), nod.max()]])


def own_peak(traces: Floats) -> Floats:
    """The lowest that each trace went for this key, which leaves out the end of an earlier look."""
    steps = traces.shape[-1]
    late = np.arange(steps) >= min(round(TAIL_S / STEP_S), steps - 1)
    own = late | (traces - np.minimum.accumulate(traces, axis=-1) > DESCENT)
    peak: Floats = np.where(own, traces, -np.inf).max(axis=-1)
    return peak


def paper_features(samples: Block, key_times: Floats) -> Floats:
    """The baseline, from "Touch-Typing Detection Using Eyewear": a row a key.

    Five statistics of each channel between the previous key and this one, then the interval: 51 in all for
    the glasses. The first key's frame is as long as the usual one. A frame with no samples gives NaN.
    """
    usual_s = float(np.median(np.diff(key_times))) if len(key_times) > 1 else 1.0
    starts = np.concatenate([key_times[:1] - usual_s, key_times[:-1]])
    rows = np.full((len(key_times), len(samples.channels), len(PAPER_STATISTICS)), np.nan)
    for row, (start, end) in enumerate(np.searchsorted(samples.times, [starts, key_times], "right").T):
        frame = samples.values[max(0, min(start, end - 1)) : end]
        if len(frame := frame[np.isfinite(frame).all(axis=1)]):
            rows[row] = np.column_stack([f(frame, axis=0) for f in (np.mean, np.max, np.min, np.var, np.std)])
    return np.column_stack([rows.reshape(len(key_times), -1), key_times - starts])
