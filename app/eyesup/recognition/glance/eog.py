"""Finds eye movements and blinks in electro-oculography, which shows each as a pulse and holds no level."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from eyesup.signals.block import Floats

STEP_S = 0.02
LAG = 4  # steps; a saccade is over within this
DECAY = float(np.exp(-LAG * STEP_S / 0.15))  # the pulses in the maker's recordings decay in about 0.15 s
MIN_PULSE = 18.0  # counts; the maker's recordings have a noise of 5
NOISE_MARGIN = 4.0  # standard deviations
BLINK_S = 0.19  # the lid is on its way back within this
BLINK_RETURN = 0.45  # the way back is at least this share of the spike; a saccade's own decay gives less
UNDERSHOOT_S, UNDERSHOOT = 0.45, 0.35  # what follows a blink this soon and this small belongs to it
CLEAR_S = 0.35
SIDEWAYS_LEAK = 0.5  # up to this share of a sideways movement shows in the vertical channel


class Edge(NamedTuple):
    time_s: float
    size: float  # counts; for a blink, all that it left behind, which may hide a movement
    spike: float = 0.0  # a blink's height, else 0
    clear: bool = True  # false just after a blink, whose undershoot could pass for a movement


def find_edges(times: Floats, vertical: Floats, sideways: Floats) -> list[Edge]:
    """The vertical movements and blinks in samples that are STEP_S apart."""
    push, across = _push(vertical), np.nan_to_num(np.abs(_push(sideways)))
    gate = max(MIN_PULSE, NOISE_MARGIN * 1.48 * float(np.median(np.abs(push))))
    side = np.sign(push) * (np.abs(push) > gate)
    bounds = np.flatnonzero(np.diff(side, prepend=0, append=0))
    lobes = [
        (start, start + int(np.abs(push[start:end]).argmax()), end)
        for start, end in pairwise(bounds)
        if side[start]
    ]
    edges: list[Edge] = []
    blink_s = -np.inf
    while lobes:
        start, peak, end = lobes.pop(0)
        size, time_s = float(push[peak]), float(times[LAG + peak]) - LAG * STEP_S / 2
        if lobes and (lobes[0][1] - peak) * STEP_S < BLINK_S and push[lobes[0][1]] / size < -BLINK_RETURN:
            end = lobes.pop(0)[2]
            while lobes and (lobes[0][1] - peak) * STEP_S < UNDERSHOOT_S:
                if abs(push[lobes[0][1]] / size) > UNDERSHOOT:
                    break
                lobes.pop(0)
            edges.append(Edge(time_s, float(push[start:end].sum()) / LAG, size))
            blink_s = time_s
        elif abs(size) > SIDEWAYS_LEAK * across[start:end].max():
            edges.append(Edge(time_s, size, clear=time_s - blink_s > CLEAR_S))
    return edges


def _push(channel: Floats) -> Floats:
    """What is new in each sample, beyond the decay of earlier pulses and the electrode's offset."""
    push: Floats = channel[LAG:] - DECAY * channel[:-LAG]
    return push - float(np.median(push))
