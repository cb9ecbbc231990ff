"""Made-up users who point at letters or clusters with the head, and the paths that they trace."""

import zlib
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

import numpy as np

from eyesup.recognition.head.clusters import CENTRES, CLUSTER_OF, CLUSTER_SIZE, KEYS, MIDDLE, Point, sequence
from eyesup.signals.block import Floats

TIMING_SPREAD = 0.15  # of each move and hold, on a log scale
TREMOR_HZ = (3.0, 8.0)


class Repeat(Enum):
    """How a user shows the same target twice running."""

    WAIT = auto()  # stays for as long as another move and hold would take
    BOB = auto()  # dips away and returns
    NOT_AT_ALL = auto()


@dataclass(frozen=True, slots=True)
class User:
    """Distances are in clusters. The defaults are a steady user who makes about 50 gestures a minute."""

    offset: Point = (0.0, 0.0)
    gain: Point = (1.0, 1.0)
    aiming_error: float = 0.0  # standard deviation on each axis
    speed: float = 1.0
    overshoot: float = 0.0  # share of a move
    curvature: float = 0.0  # share of a move
    tremor: float = 0.0
    move_s: float = 0.7
    hold_s: float = 0.5
    first_hold_s: float = 0.5
    aims_at_letters: bool = False
    starts_in_middle: bool = False
    repeat: Repeat = Repeat.WAIT
    rate_hz: float = 30.0


def study_user(random: np.random.Generator) -> User:
    """Someone doing the paper's task: from the keyboard's middle, to one cluster after another."""
    return User(
        offset=(random.uniform(-0.3, 0.3), random.uniform(-0.3, 0.3)),
        gain=(random.uniform(0.8, 1.2), random.uniform(0.8, 1.2)),
        aiming_error=0.15,
        speed=2 ** random.uniform(-1, 1),
        overshoot=random.uniform(0, 0.12),
        curvature=random.uniform(0, 0.12),
        tremor=random.uniform(0.005, 0.04),
        first_hold_s=0.15,
        starts_in_middle=True,
    )


def any_user(random: np.random.Generator) -> User:
    """Someone from a far wider range of habits, from smooth sweeps to the jumps of an eye pointer."""
    user = study_user(random)
    if random.random() < 0.35:
        return user
    letters, in_middle = random.random() < 0.55, random.random() < 0.3
    move_s = random.choice([0.1, 0.3, 0.5, 0.7])
    hold_s = random.uniform(0.15 if move_s < 0.2 else 0.0, 0.45)
    care = random.uniform(0.1, 0.8 if letters else 1.1)
    return replace(
        user,
        offset=(care * user.offset[0], care * user.offset[1]),
        gain=(user.gain[0] ** care, user.gain[1] ** care),
        aiming_error=random.uniform(0.03, 0.12 if letters else 0.18),
        tremor=random.uniform(0.005, 0.06),
        move_s=move_s,
        hold_s=hold_s,
        first_hold_s=random.uniform(0, 0.25) if in_middle else hold_s + random.choice([0, 0, 0.5, 1.2]),
        aims_at_letters=letters,
        starts_in_middle=in_middle,
        repeat=list(Repeat)[random.choice(len(Repeat), p=[0.45, 0.15, 0.4])],
        rate_hz=random.choice([15, 30, 30, 60]),
    )


def trace(text: str, user: User, random: np.random.Generator) -> Floats:
    """The path, as rows of (seconds, x, y), of this user writing lower-case letters and spaces."""
    aims, moves_s, holds_s = _plan(text, user, random)
    aims = aims + random.normal(0, user.aiming_error, aims.shape) * CLUSTER_SIZE
    moves_s, holds_s = np.array([moves_s, holds_s]) * random.lognormal(0, TIMING_SPREAD, (2, len(aims)))
    starts = (moves_s + holds_s).cumsum() - moves_s - holds_s
    times = np.arange(0, starts[-1] + moves_s[-1] + holds_s[-1] + 1e-3, user.speed / user.rate_hz)
    leg = np.searchsorted(starts, times, side="right") - 1
    phase = np.clip((times - starts[leg]) / np.maximum(moves_s[leg], 1e-6), 0, 1)[:, None]
    done = phase**3 * (10 - 15 * phase + 6 * phase**2)  # minimum jerk
    overshoot = (user.overshoot * random.uniform(0, 2, (len(aims), 1)))[leg] * np.sin(np.pi * phase**3) ** 2
    bow = random.normal(0, user.curvature, (len(aims), 1))[leg] * np.sin(np.pi * done)
    move = np.diff(aims, axis=0, prepend=aims[:1])[leg]
    sideways = (move / CLUSTER_SIZE)[:, ::-1] * CLUSTER_SIZE * (-1, 1)
    points = aims[leg] + (done - 1 + overshoot) * move + bow * sideways
    times = times / user.speed
    shake = np.sin(2 * np.pi * (times[:, None] * random.uniform(*TREMOR_HZ, 2) + random.random(2)))
    error = user.offset + user.tremor * (shake + random.normal(0, 0.7, points.shape))
    return np.column_stack([times, MIDDLE + (points - MIDDLE) * user.gain + error * CLUSTER_SIZE])


def _plan(text: str, user: User, random: np.random.Generator) -> tuple[Floats, Floats, Floats]:
    """Where the user aims, and for each aim the time to get there and the time held."""
    aims = [KEYS[letter] if user.aims_at_letters else CENTRES[CLUSTER_OF[letter]] for letter in text]
    if user.aims_at_letters and text.endswith(" "):  # any part of the long space bar will do
        left, right = sorted([aims[-2][0], aims[-1][0]])
        aims[-1] = (random.uniform(left, right), aims[-1][1])
    if user.starts_in_middle:
        aims.insert(0, MIDDLE)
    legs = [(*aims[0], 0.0, user.first_hold_s)]
    for last, (x, y) in pairwise(aims):
        move_s = user.move_s * (0.75 + 0.07 * np.hypot(x - last[0], y - last[1]))
        if (x, y) != last or user.repeat is Repeat.WAIT:
            legs.append((x, y, move_s, user.hold_s))
        elif user.repeat is Repeat.BOB:
            legs += [(x, y + random.choice([-0.35, 0.35]), move_s / 2, 0), (x, y, move_s / 2, user.hold_s)]
    plan = np.array(legs)
    return plan[:, :2], plan[:, 2], plan[:, 3]


def is_held_out(word: str) -> bool:
    """Whether training leaves out this word's cluster sequence, as it does a tenth of the longer ones."""
    return len(word) > 3 and zlib.crc32(sequence(word).encode()) % 10 == 0
