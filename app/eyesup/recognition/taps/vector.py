"""What TapNet sees of an impulse: the paper's 300 values, the device, and the moments around it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eyesup.recognition.taps.gate import Motion, Rows
from eyesup.signals.block import Floats

Singles = NDArray[np.float32]

POINTS, POINT_S, LEAD = 50, 1 / 416, 5  # so that the peak of acceleration z is the 106th value
OFFSETS_S = (np.arange(POINTS) - LEAD) * POINT_S
# The derivative's span for each sensor. Phones repeat a gyroscope value for up to 20 ms, and a
# shorter span would turn that staircase into spikes that fall anywhere.
SPANS_S = (0.01, 0.02)
UNITS = (1.0, 0.15)  # m/s² and rad/s: each sensor's usual change during a tap
# The paper's window opens 12 ms before the peak, too late to tell a tap from the ringing of the last
# one. So the network also gets the greatest strength between each pair of these times.
CONTEXT_EDGES_S = np.array([-0.4, -0.3, -0.22, -0.16, -0.11, -0.07, -0.025, 0.025, 0.06, 0.1])
QUIET = 0.3  # m/s²; sensors differ below this, and taps do not
BEFORE_S, AFTER_S = -float(CONTEXT_EDGES_S[0]), float(OFFSETS_S[-1]) + max(SPANS_S) / 2


class Form(NamedTuple):
    """The paper's device vector. Lengths are in units of 100 mm, and 0 stands for unknown."""

    width: float = 0.0
    height: float = 0.0
    sensor_x: float = 0.0
    sensor_y: float = 0.0
    sign_x: float = 0.0
    sign_y: float = 0.0
    sign_z: float = 0.0


UNKNOWN_FORM = Form()
SIDE_WIDTH = len(UNKNOWN_FORM) + len(CONTEXT_EDGES_S) - 1


class Inputs(NamedTuple):
    signal: Singles  # a row an impulse: six channels of 50 points, end to end
    side: Singles  # the device vector, then the context

    def rows(self, which: Rows | NDArray[np.bool_]) -> "Inputs":
        return Inputs(self.signal[which], self.side[which])

    @staticmethod
    def join(parts: "list[Inputs]") -> "Inputs":
        none = Inputs(np.zeros((0, 6 * POINTS), np.float32), np.zeros((0, SIDE_WIDTH), np.float32))
        return Inputs(*map(np.concatenate, zip(none, *parts, strict=True)))


# Where the two ends of each of the 300 differences lie, in seconds from the peak.
_ENDS_S = np.tile(OFFSETS_S, 6) + np.outer((-0.5, 0.5), np.repeat(SPANS_S, 3 * POINTS))
_CHANNELS = np.repeat(np.arange(6), POINTS)
_UNITS = np.repeat(UNITS, 3 * POINTS)


def inputs(motion: Motion, peaks: Rows, form: Form = UNKNOWN_FORM) -> Inputs:
    """The network's inputs for the impulses at these rows."""
    last = len(motion.times) - 1
    at = (peaks[:, None, None] + (_ENDS_S - SPANS_S[0] / 2) * motion.rate_hz).clip(0, last)
    below = np.minimum(at.astype(np.intp), last - 1)
    low, high = motion.values[below, _CHANNELS], motion.values[below + 1, _CHANNELS]
    ends = low + (high - low) * (at - below)
    signal = np.arcsinh((ends[:, 1] - ends[:, 0]) / _UNITS)  # a hard knock must not drown the shape
    side = np.empty((len(peaks), SIDE_WIDTH), np.float32)
    side[:, : len(form)], side[:, len(form) :] = form, _context(motion, peaks)
    return Inputs(signal.astype(np.float32), side)


def _context(motion: Motion, peaks: Rows) -> Floats:
    edges = np.rint(CONTEXT_EDGES_S * motion.rate_hz).astype(np.intp)
    around = (peaks[:, None] + np.arange(edges[0], edges[-1] + 1)).clip(0, len(motion.times) - 1)
    highest = np.maximum.reduceat(motion.strength[around], edges[:-1] - edges[0], axis=1)
    return np.asarray(np.log(np.maximum(highest, QUIET)))
