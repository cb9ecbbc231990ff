"""Runs the whole detector with no veto, where nobody taps and on real taps spliced into groups."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from eyesup.calibration.taps.marks import MATCH_S, nearest
from eyesup.evaluation.taps.corpus import Take
from eyesup.evaluation.taps.folds import tappers
from eyesup.recognition.taps.detector import gestures_in
from eyesup.recognition.taps.gate import Motion
from eyesup.recognition.taps.gestures import COMMAND_COUNTS, Gesture
from eyesup.recognition.taps.model import TapModel
from eyesup.signals.recording import Recording
from eyesup.simulation.taps import as_block, cut, resampled, spliced

RATES_HZ = (50, 100, 200, 400)
GROUPS, GROUP_S = 200, 2.0  # for each person and rate
GAPS_S = (0.2, 0.45)
CUT_S = (0.08, 0.22, 0.02)  # before the peak, after it, and the fade: long enough to keep the finger's lift


def _gestures(motion: Motion, model: TapModel) -> list[Gesture]:
    return gestures_in(Recording(as_block(motion)), model)


def false_commands(takes: Sequence[Take], model: TapModel) -> tuple[Counter[str], Counter[str]]:
    """For each no-tap set, with its typing apart: how many, and in how many seconds."""
    found, seconds = Counter[str](), Counter[str]()
    for take in takes:
        if not len(take.marks):
            name = f"{take.source}, typing" if take.typing else take.source
            found[name] += sum(each.count in COMMAND_COUNTS for each in _gestures(take.motion, model))
            seconds[name] += round(take.motion.times[-1])
    return found, seconds


def recognised(takes: Sequence[Take], model: TapModel, count: int, rate_hz: float) -> list[float]:
    """For each tapper, the share of their spliced groups of `count` taps that are found with that count.

    The taps are laid over real typing, or over stillness where the recordings hold none.
    """
    random, shares = np.random.default_rng(9), []
    times = np.arange(0, (GROUPS + 1) * GROUP_S, 1 / rate_hz)
    changes = [np.diff(resampled(take.motion, rate_hz).values, axis=0) for take in takes if take.typing]
    background = Motion(
        times, np.resize(np.concatenate([np.zeros((1, 6)), *changes]), (len(times), 6)).cumsum(0)
    )
    for person in tappers(takes):
        pool = [(take.motion, row) for take in takes if take.person == person for row in take.marks]
        taps_s = (
            random.uniform(*GAPS_S, (GROUPS, count)).cumsum(axis=1) + GROUP_S * np.arange(GROUPS)[:, None]
        )
        taps = [(time_s, cut(*pool[random.integers(len(pool))], *CUT_S)) for time_s in taps_s.ravel()]
        found_s = [each.time_s for each in _gestures(spliced(background, taps), model) if each.count == count]
        shares.append(float((nearest(taps_s[:, 0], np.array(found_s))[1] <= 2 * MATCH_S).mean()))
    return shares
