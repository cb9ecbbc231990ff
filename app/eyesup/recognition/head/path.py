"""Reduces a pointer's path, rows of (seconds, x, y), to its knots: the places where it stops or turns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from eyesup.signals.block import Floats

RATE_HZ = 60
MOST_SAMPLES = 900
MOST_KNOTS = 64
FURTHEST = 60  # keys; pixels would exceed it
LATEST_S = 1e11
SMOOTHING = np.array([1, 2, 3, 2, 1]) / 9
STRETCH = np.array([1.0, 1.5])  # a key up or down says more than a key sideways
TOLERANCE = 0.3  # keys that a path may stray from a straight, even glide
FLICK_S = 0.04
SHORTEST_USUAL_STAY = 9  # samples
REACH = 0.42  # keys within which the pointer is still at a knot


@dataclass(frozen=True, slots=True, eq=False)
class Knots:
    places: Floats  # a row of x and y for each
    stays: Floats  # the time spent at each, as a multiple of the usual stay


def evenly_timed(path: Floats) -> Floats:
    """The path's x and y, smoothed, at even steps of time."""
    path = _without_flick(path)
    times = path[:, 0]
    count = int(np.clip((times[-1] - times[0]) * RATE_HZ, len(path), None))
    grid = np.linspace(times[0], times[-1], min(count, MOST_SAMPLES))
    margin = len(SMOOTHING) // 2
    grid = np.concatenate([grid[:1].repeat(margin), grid, grid[-1:].repeat(margin)])
    return np.column_stack(
        [np.convolve(np.interp(grid, times, axis), SMOOTHING, "valid") for axis in path.T[1:]]
    )


def find_knots(points: Floats) -> Knots:
    """The knots of evenly timed points."""
    stretched = points * STRETCH
    groups: list[list[int]] = []
    for bend in _bends(stretched):
        if groups and np.hypot(*(stretched[bend] - stretched[groups[-1]].mean(axis=0))) < REACH:
            groups[-1].append(bend)
        else:
            groups.append([bend])
    places: list[Floats] = []
    stays: list[int] = []
    for number, group in enumerate(groups):
        start = groups[number - 1][-1] if number else 0
        end = groups[number + 1][0] if number + 1 < len(groups) else len(points)
        centre = stretched[group[0] : group[-1] + 1].mean(axis=0)
        distances = np.hypot(*(stretched[start:end] - centre).T)
        near = points[start:end][distances <= distances.min() + REACH]
        place, stay = near.mean(axis=0), len(near)
        if places and np.hypot(*(place - places[-1]) * STRETCH) < REACH:  # one stop, split by a twitch
            place, stay = np.average([place, places.pop()], 0, [stay, stays[-1]]), max(stay, stays.pop())
        places.append(place)
        stays.append(stay)
    # The ends are left out of the usual stay where possible, since people wait there.
    usual = max(float(np.percentile(stays[1:-1] or [min(stays)], 75)), SHORTEST_USUAL_STAY)
    return Knots(np.array(places), np.array(stays) / usual)


def _without_flick(path: Floats) -> Floats:
    """Leave out a jump from rest in the last instant: that is the pointer leaving, and no letter."""
    kept = path[path[:, 0] < path[-1, 0] - FLICK_S]
    if len(kept) < 3:
        return path
    rest, jump = (np.hypot(*(row - kept[-1])[1:]) for row in (kept[-3], path[-1]))
    return kept if jump > 3 * rest and kept[-1, 0] - kept[-3, 0] < 4 * FLICK_S else path


def _bends(points: Floats) -> list[int]:
    """Douglas and Peucker's simplification, measured at equal times so that a stop is a bend too."""
    bends, steps, places = [0, len(points) - 1], np.arange(len(points)), points @ (1, 1j)
    while len(bends) < MOST_KNOTS:
        strays = np.abs(places - np.interp(steps, bends, places[bends]))
        if strays.max() < TOLERANCE:
            break
        bends = sorted([*bends, int(strays.argmax())])
    return bends


def checked(rows: Sequence[tuple[float, float, float]]) -> Floats:
    """A path from outside as an array. Raises ValueError, with the cause, for one that no pointer traced."""
    path = np.array(rows, dtype=float).reshape(-1, 3)
    if len(back := np.flatnonzero(np.diff(path[:, 0]) < 0)):
        raise ValueError(f"time runs backwards at point {back[0] + 2} of the path")
    if len(path) and not (np.abs(path[:, 1:]).max() <= FURTHEST and np.abs(path[:, 0]).max() < LATEST_S):
        raise ValueError("the path is not in seconds and key widths from the centre of Q")
    path[:, 0] = path[:, 0].round(9)  # a vanishing step of time would make a speed overflow
    return path
