"""Simulated taps and recordings of them."""

import numpy as np

from eyesup.recognition.taps.gate import Motion
from eyesup.signals.recording import RecordedKey, RecordedTap, Recording
from eyesup.simulation.taps import as_block, made_up, spliced

TWISTS = {"left": (0, 1), "right": (0, -1), "top-left": (1, 1), "top-right": (1, -1)}
TWISTS |= {"bottom-left": (-1, 1), "bottom-right": (-1, -1)}


def tap(label="", gain=1.0):
    """One tap, which twists the device in a way that depends on the place in its label."""
    plain = made_up(np.random.default_rng(0))
    values = plain.values.copy()
    values[:, 3:5] = 0.1 * np.outer(values[:, 2], TWISTS.get(label.partition(" ")[0], (0, 0)))
    return Motion(plain.times, gain * values)


def group(count, label="", gap_s=0.3):
    return [(number * gap_s, tap(label)) for number in range(count)]


def recording(taps_s, seconds=None, rate_hz=100, keys_s=(), labels=None, gain=1.0, unmarked_s=()):
    times = np.arange(0, seconds or max(taps_s) + 1.5, 1 / rate_hz)
    still = np.random.default_rng(1).normal((0, 0, 9.8, 0, 0, 0), 0.02 * abs(gain), (len(times), 6))
    marks = tuple(map(RecordedTap, taps_s, labels or ["tap"] * len(taps_s)))
    felt = [(time_s, tap(label, gain)) for time_s, label in (*marks, *((at, "") for at in unmarked_s))]
    keys = tuple(RecordedKey(time_s, "f") for time_s in keys_s)
    return Recording(as_block(spliced(Motion(times, still), felt)), keys, taps=marks)


def cued(places=("tap",), pairs=16, **options):
    """Double taps on each place in turn, then twenty seconds of typing."""
    taps_s = [1 + 2 * pair + 0.3 * second for pair in range(pairs) for second in (0, 1)]
    labels = [places[number // 2 % len(places)] for number in range(len(taps_s))]
    keys_s = np.arange(2 * pairs + 2, 2 * pairs + 22, 0.25)
    return recording(taps_s, 2 * pairs + 23, keys_s=keys_s, labels=labels, **options)
