"""Cuts each keystroke's frame out of any sensor's samples, cleaned of taps and blinks."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from eyesup.recognition.glance.eog import STEP_S, Edge, find_edges
from eyesup.recognition.glance.messages import WAIT_S
from eyesup.signals.block import ACC, GYRO, Block, Floats

FACE = ("iris_y", "lid")
TURN_DIP, MOST_TURN_DEG = 0.003, 35.0  # in Pointing'04 a face turned by 25° reads as lowered by 2°
LONGEST_FRAME_S = 3.0  # a look that ended longer ago than this was not for this key
FIRST_FRAME_S = 0.4  # for a key with none before it
MEMORY_S = 7.0  # samples wanted before it, for the EOG's noise level and for a look that is still held
LONGEST_GAP_S = 0.3  # a brief glance could hide in a longer one
TAP_STEPS = 9  # a running median this wide removes a tap's ringing and keeps a nod
TAP_G = 0.15
TAP_S = 0.3  # touching the glasses disturbs the electrodes for about this long
BLINK_STEPS = 21  # on camera, eyes that are lowered for less than this were blinking
MARGIN = BLINK_STEPS - 1  # steps of context before the frame


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    """The time from the previous key to this one, a row every STEP_S. NaN marks what the sensor lacks."""

    times: Floats
    gravity: Floats  # unit vectors in the sensor's axes
    turning: Floats  # degrees a second
    face: Floats  # the FACE channels, with MARGIN rows before the frame and WAIT_S after it
    edges: list[Edge] | None  # those of the last MEMORY_S; None without EOG

    @property
    def posture(self) -> Floats:
        """Gravity and the face side by side, as a posture is kept."""
        return np.hstack([self.gravity, self.face[MARGIN : MARGIN + len(self.times)]])


def postures(block: Block) -> Floats:
    """A row a sample: the way gravity points, then the FACE channels."""
    gravity = block.pick(ACC)
    if np.isnan(gravity).all():
        pitch_deg, yaw_deg = block.pick(("pitch", "yaw")).T
        dip_deg = TURN_DIP * np.minimum(np.abs(np.nan_to_num(yaw_deg)), MOST_TURN_DEG) ** 2
        pitch = np.radians(pitch_deg + dip_deg * block.has("lid"))
        gravity = np.column_stack([0 * pitch, -np.sin(pitch), -np.cos(pitch)])
    gravity = np.where(gravity.any(axis=1, keepdims=True), gravity, np.nan)  # all zero is a dead sensor
    return np.hstack([gravity, block.pick(FACE)])


def usual_posture(rows: Floats) -> Floats | None:
    """The median of some postures, or None if there is no signal in them."""
    rows = rows[np.isfinite(rows[:, :3]).all(axis=1)]
    if not len(rows):
        return None
    middle = np.ma.median(np.ma.masked_invalid(rows), axis=0).filled(np.nan)  # type: ignore[no-untyped-call]
    return np.concatenate([unit(middle[:3]), middle[3:]])


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt((vectors**2).sum(axis=-1, keepdims=True))
    return vectors / np.maximum(lengths, 1e-12)


def cut_frame(samples: Block, previous_s: float | None, key_s: float) -> Frame | None:
    """The frame that ends at a key, or None if the head was out of sight for part of it."""
    span_s = FIRST_FRAME_S if previous_s is None else min(key_s - previous_s, LONGEST_FRAME_S)
    steps = max(1, round(span_s / STEP_S))
    block = samples.between(key_s - MEMORY_S, key_s + WAIT_S + STEP_S)
    grid = key_s + STEP_S * np.arange(1 - steps - MARGIN, round(WAIT_S / STEP_S) + 1)
    times, posture = grid[MARGIN : MARGIN + steps], postures(block)
    if not _covers(block.times, posture[:, :3], times):
        return None
    motion = np.hstack([_on(grid, block.times, posture[:, :3]), _on(grid, block.times, block.pick(GYRO))])
    half = TAP_STEPS // 2
    steady = np.sort(sliding_window_view(motion, TAP_STEPS, axis=0), axis=2)[..., half]
    taps = grid[half:-half][np.abs(motion[half:-half] - steady)[:, :3].max(axis=1) > TAP_G]
    steady = steady[MARGIN - half :][:steps]
    seen = _covers(block.times, posture[:, 3:], times)
    face = _on(grid, block.times, posture[:, 3:]) if seen else np.full((len(grid), len(FACE)), np.nan)
    return Frame(times, unit(steady[:, :3]), steady[:, 3:], face, _edges(block, times, taps))


def _covers(sample_times: Floats, values: Floats, times: Floats) -> bool:
    """Whether there are samples all through these times."""
    known = sample_times[np.isfinite(values).all(axis=1)]
    if not len(known):
        return False
    after = np.searchsorted(known, times)
    ahead, behind = known[np.minimum(after, len(known) - 1)], known[np.maximum(after - 1, 0)]
    distance = np.minimum(np.abs(ahead - times), np.abs(times - behind))
    return bool(distance[times >= min(known[0], times[-1])].max() <= LONGEST_GAP_S / 2)


def _on(grid: Floats, times: Floats, values: Floats) -> Floats:
    """The columns at other times, drawn straight across missing samples."""
    known = np.isfinite(values).all(axis=1)
    if not known.any():
        return np.full((len(grid), values.shape[1]), np.nan)
    return np.column_stack([np.interp(grid, times[known], column) for column in values[known].T])


def _edges(block: Block, frame_times: Floats, taps: Floats) -> list[Edge] | None:
    if block.has("eog_v"):
        eog = block.pick(("eog_v", "eog_h"))
    elif block.has("eog_l", "eog_r"):
        eog = block.pick(("eog_l", "eog_r")) @ np.array([[-0.5, 1], [-0.5, -1]])
    else:
        return None
    # The same fine grid for every key, so that an edge keeps its time; pairs of steps cancel mains hum.
    fine = np.arange(2 * np.ceil(block.times[0] / STEP_S), 2 * block.times[-1] / STEP_S) * STEP_S / 2
    if len(fine) < 2 * BLINK_STEPS or not _covers(block.times, eog[:, :1], frame_times):
        return None
    vertical, sideways = (
        np.convolve(_on(fine, block.times, eog[:, [column]])[:, 0], np.full(4, 0.25), "valid")[::2]
        for column in (0, 1)
    )
    edges = find_edges(fine[2:-1:2], vertical, sideways)
    return [edge for edge in edges if not (np.abs(taps + TAP_S / 3 - edge.time_s) < TAP_S / 1.5).any()]
