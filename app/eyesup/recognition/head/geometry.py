"""The geometric decoder: how well a path's knots fit each word's line, once a steady offset is taken out.

Arrays of words are shaped (letter, word), with complex places, and padded with the last letter.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from eyesup.recognition.head.clusters import MIDDLE
from eyesup.recognition.head.path import Knots

Places = NDArray[np.complex64]
Costs = NDArray[np.float32]  # negative natural logarithms of probabilities

CENTRE = complex(*MIDDLE)
GAIN_SPREAD = 0.1
FIT_WIDTHS = (2.2, 1.4, 1.0)  # each round of fitting the offset matches letters more narrowly
NO_KNOT_PULL = 0.02  # a letter that no knot pulls harder than this has little say in the offset
TAIL = 4.0  # a miss costs its square at first and its logarithm later, so that one wild knot is survived
STRAY_END_COST = 5.0  # of an end that is neither a letter, the keyboard's middle nor the space bar
MIDDLE_SPREAD = 8.0  # squared aiming errors; nobody aims at the middle with care
SPACE_EDGE = 2.5
REPEAT_COST = 0.3
GLIDE_STAY = 0.3  # of the usual stay; a glide spends this long near any knot


@dataclass(frozen=True, slots=True)
class Aim:
    """One way of aiming. Pairs are standard deviations across and down, in keys."""

    error: tuple[float, float]  # of a stop from its target
    offset: tuple[float, float]  # of the whole path
    wander: float  # of a knot on the way from the straight line, in aiming errors
    passing_cost: float  # of a knot that is no letter
    stay_cost: float  # more for each usual stay spent there
    skip_cost: float  # of a letter with no knot
    lead_cost: float  # of starting from the keyboard's middle, as the paper's users do


# From a search on simulated paths. The letters' error is rounder than the simulator's flat clusters give.
AT_LETTERS = Aim((0.35, 0.25), (0.4, 0.2), 2.0, 0.5, 2.0, 2.0, 1.5)
AT_CLUSTERS = Aim((0.6, 0.25), (0.6, 0.3), 1.2, 0.5, 2.0, 2.5, 0.5)


def costs(knots: Knots, letters: Places, lengths: NDArray[np.intp], aim: Aim) -> Costs:
    """How unlikely the path is for each word."""
    places = (knots.places @ (1, 1j)).astype(np.complex64)
    stays = np.clip(knots.stays - GLIDE_STAY, 0, 1).astype(np.float32)
    moved, fit_costs = _remove_offset(places, stays, letters, lengths, aim)
    vagueness = len(places) * np.log(aim.error[0] / AT_LETTERS.error[0])  # a wider aim fits anything better
    return fit_costs + np.float32(vagueness) + _align(places, stays, moved, lengths, aim)


def _in_errors(places: Places, aim: Aim) -> Places:
    scaled: Places = places.real / aim.error[0] + 1j * (places.imag / aim.error[1])
    return scaled


def squared(gaps: Places) -> Costs:
    return gaps.real**2 + gaps.imag**2


def miss_cost(squared_errors: Costs) -> Costs:
    cost: Costs = TAIL * np.log1p(squared_errors / (2 * TAIL))
    return cost


def _squared_from_line(points: Places, starts: Places, ends: Places) -> Costs:
    line, gaps = ends - starts, points - starts
    along = np.clip((gaps * line.conj()).real / (squared(line) + 1e-6), 0, 1)
    return squared(gaps - along * line)


def _remove_offset(
    places: Places, stays: Costs, letters: Places, lengths: NDArray[np.intp], aim: Aim
) -> tuple[Places, Costs]:
    """Shift and stretch each word towards the knots near its letters. Give it with the cost of doing so."""
    real = np.arange(len(letters))[:, None] < lengths
    own, moved = letters - CENTRE, letters
    for width in FIT_WIDTHS:
        spreads = squared(_in_errors(places, aim)[:, None, None] - _in_errors(moved, aim))
        pull = (GLIDE_STAY + stays[:, None, None]) * np.exp(spreads / (-2 * width**2))
        share = real / (pull.sum(axis=0) + NO_KNOT_PULL)
        trust = pull.sum(axis=0) * share
        gaps = np.tensordot(places, pull, 1) * share - letters * trust
        dx, cost_x = _fit_axis(own.real, gaps.real, trust, aim.error[0], aim.offset[0])
        dy, cost_y = _fit_axis(own.imag, gaps.imag, trust, aim.error[1], aim.offset[1])
        moved = letters + dx + 1j * dy
    return moved, cost_x + cost_y


def _fit_axis(
    own: Costs, weighted_gaps: Costs, trust: Costs, error: float, offset: float
) -> tuple[Costs, Costs]:
    """Ridge regression of the gaps on the letters' places: each letter's move, and each word's cost."""
    a = trust.sum(axis=0) + (error / offset) ** 2
    b = (trust * own).sum(axis=0)
    c = (trust * own**2).sum(axis=0) + (error / GAIN_SPREAD) ** 2
    u, v = weighted_gaps.sum(axis=0), (weighted_gaps * own).sum(axis=0)
    shift, stretch = (c * u - b * v) / (a * c - b * b), (a * v - b * u) / (a * c - b * b)
    return shift + stretch * own, ((shift / offset) ** 2 + (stretch / GAIN_SPREAD) ** 2) / 2


def _align(places: Places, stays: Costs, letters: Places, lengths: NDArray[np.intp], aim: Aim) -> Costs:
    """An edit distance: a knot is a letter or lies between two, and a letter may lack a knot."""
    knots, letters = _in_errors(places, aim)[:, None, None], _in_errors(letters, aim)
    words = np.arange(letters.shape[1])
    first, last = (np.broadcast_to(knots[end], letters[:1].shape) for end in (0, -1))
    line = np.concatenate([first, np.where(np.arange(len(letters))[:, None] < lengths, letters, last), last])
    match = miss_cost(squared(knots - letters) * (1 + stays[:, None, None]))  # a longer stop is better aimed
    passing = miss_cost(_squared_from_line(knots, line[:-1], line[1:]) / aim.wander**2)
    passing += aim.passing_cost + aim.stay_cost * stays[:, None, None]
    if len(places) > 1:
        from_middle = float(squared(_in_errors(places[:1] - CENTRE, aim))[0]) / MIDDLE_SPREAD
        passing[0, 0] = min(from_middle + aim.lead_cost, STRAY_END_COST) + aim.stay_cost * stays[0] / 2
        passing[-1, lengths, words] = (
            0 if places[-1].imag > SPACE_EDGE else STRAY_END_COST + aim.stay_cost * stays[-1]
        )
    else:
        passing[:] = np.inf
    skip = aim.skip_cost + miss_cost(
        _squared_from_line(letters, knots, np.concatenate([knots[1:], knots[-1:]]))
    )
    skip[:, 1:] = np.where(letters[1:] == letters[:-1], REPEAT_COST, skip[:, 1:])
    skipped = np.pad(skip, ((0, 0), (1, 0), (0, 0))).cumsum(axis=1)
    best = np.full(passing.shape[1:], np.inf, dtype=np.float32)  # by the number of letters behind
    best[0] = 0
    for knot in range(len(places)):
        reached = best + passing[knot]
        np.minimum(reached[1:], best[:-1] + match[knot], out=reached[1:])
        best = np.minimum.accumulate(reached - skipped[knot]) + skipped[knot]
    aligned: Costs = best[lengths, words]
    return aligned
