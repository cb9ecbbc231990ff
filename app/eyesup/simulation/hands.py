"""Made-up hands that type in the air, and made-up errors in a sequence of strokes."""

from collections.abc import Sequence
from random import Random

import numpy as np

from eyesup.recognition.air.gestures import FLICKS, THUMBS, Gesture
from eyesup.signals.block import Floats
from eyesup.signals.hands import FINGERS, SIDES, Hands

RATE_HZ = 120
REST_S = 0.8  # before the first movement and after the last
STROKE_S = 0.3
GESTURE_S = 2.0
PALM_UP_S = 1.35
FLICK_S = 0.5
FLICK_MM = 110
NOISE_MM = 0.3
LETTER_FINGERS = (1, 2, 3, 4, 7, 8, 9, 10)

# A right hand, from the middle of its palm, thumb to pinky.
PALM_MM = (108, 200, 0)
BASES_MM = np.array([(-24, -8, 46), (-13, 6, 44), (-2, 8, 44), (10, 6, 44), (20, 2, 44)])
KNUCKLES_MM = np.array([(-24, -8, 46), (-25, 6, -20), (-5, 8, -23), (15, 6, -18), (32, 2, -9)])
BONES_MM = np.array([(44, 31, 22), (39, 22, 16), (44, 26, 17), (41, 25, 17), (32, 18, 16)])
SPLAYS_DEG = np.array([-42, -8, 0, 8, 19])
RESTING_DEG = np.array([5, 15, 22])  # how far each bone points down
PRESSING_DEG = np.array([28, 36, 40])  # and how much further at the bottom of a stroke


def simulate_hands(
    moves: Sequence[int | Gesture], seed: int = 0, drag: float = 0.3, depth: float = 1
) -> Hands:
    """Two hands that make these strokes and gestures. A finger drags its neighbours by the share `drag`."""
    thumbs = {gesture: finger for finger, gesture in THUMBS.items()}
    moves = [thumbs.get(move, move) if isinstance(move, Gesture) else move for move in moves]
    starts = REST_S + np.cumsum(
        [0, *(GESTURE_S if isinstance(move, Gesture) else STROKE_S for move in moves)]
    )
    times = np.arange(0, starts[-1] + REST_S, 1 / RATE_HZ)
    presses, slides, turns = (
        np.zeros((len(times), 2, 5)),
        np.zeros((len(times), 2)),
        np.zeros((len(times), 2)),
    )
    flicks = {gesture: flick for flick, gesture in FLICKS.items()}
    for start_s, move in zip(starts, moves, strict=False):
        if move is Gesture.START_OR_STOP:
            turns[:, 0] += np.pi * np.minimum(5 * _bump(times, start_s, PALM_UP_S), 1)
        elif isinstance(move, Gesture):
            side, direction = flicks[move]
            slides[:, SIDES.index(side)] += direction * FLICK_MM * _bump(times, start_s, FLICK_S)
        else:
            away = np.abs(np.array(FINGERS) - move)
            shares = (away == 0) + drag * (
                (away == 1) & np.isin(FINGERS, LETTER_FINGERS) & (move not in THUMBS)
            )
            presses += depth * _bump(times, start_s, STROKE_S)[:, None, None] * shares
    hands = _pose(times, presses, slides, turns)
    hands.joints[:] += np.random.default_rng(seed).normal(0, NOISE_MM, hands.joints.shape)
    return hands


def _bump(times: Floats, start_s: float, length_s: float) -> Floats:
    return np.asarray(np.sin(np.pi * np.clip((times - start_s) / length_s, 0, 1)) ** 2)


def _pose(times: Floats, presses: Floats, slides: Floats, turns: Floats) -> Hands:
    down = np.radians(RESTING_DEG + presses[..., None] * PRESSING_DEG)
    splay = np.radians(SPLAYS_DEG)[:, None]
    bones = np.stack([np.cos(down) * np.sin(splay), -np.sin(down), -np.cos(down) * np.cos(splay)], axis=-1)
    hands = Hands.unseen(times)
    joints = hands.joints
    joints[..., 0, :], joints[..., 1, :] = BASES_MM, KNUCKLES_MM
    joints[..., 2:, :] = KNUCKLES_MM[:, None] + np.cumsum(bones * BONES_MM[..., None], axis=-2)
    turned = (joints[..., 0] + 1j * joints[..., 1]) * np.exp(-1j * turns)[..., None, None]
    joints[..., 0], joints[..., 1] = turned.real, turned.imag
    hands.ids[:], hands.palm[:], hands.direction[:] = (1, 2), PALM_MM, (0, 0, -1)
    hands.normal[:] = np.stack([-np.sin(turns), -np.cos(turns), np.zeros_like(turns)], axis=-1)
    for vectors in (joints, hands.palm, hands.normal):
        vectors[:, 0, ..., 0] *= -1  # the left hand mirrors the right
    hands.palm[..., 0] += slides
    joints += hands.palm[:, :, None, None]
    return hands


def sloppy(
    fingers: Sequence[int], random: Random, neighbour: float, missed: float, extra: float
) -> list[int]:
    """The strokes with these shares moved to a finger beside theirs, dropped, and followed by any finger."""
    struck = []
    for finger in fingers:
        chance = random.random()
        if chance < neighbour:
            struck.append(random.choice([f for f in (finger - 1, finger + 1) if f in LETTER_FINGERS]))
        elif chance >= neighbour + missed:
            struck.append(finger)
        if random.random() < extra:
            struck.append(random.choice(LETTER_FINGERS))
    return struck
