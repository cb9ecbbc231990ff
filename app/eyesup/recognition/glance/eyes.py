"""Adds EOG edges up into how far the eyes are lowered, so that a look is held across several keys."""

from collections import deque
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eyesup.recognition.glance.eog import Edge
from eyesup.recognition.glance.frames import Frame
from eyesup.signals.block import Floats

# Levels and steps are shares of a usual look. All were chosen on simulated typists.
HOLD_S = 6.0  # the way back can be missed, so EOG alone shows a look for no longer than this
WHOLE, PART_HOLD_S = 0.72, 0.8  # a lesser level is more often a miscount than a look, and is soon dropped
CALM_S = 3.0  # eyes that rise after this long at rest were raised, and come back down without a look
LEAST_STEP, MOST_STEP = 0.35, 2.0
BACK = 0.5  # an edge that undoes this share of the level undoes it all
HIDDEN = 0.28
HEAD_DOWN, HEAD_UP = 0.6, 0.2
LEAD_S, LAG_S = 0.7, 0.3  # the eyes move this near to the moment when the head leaves the screen
STIR, HIDDEN_LEAD = 0.4, 0.3  # the least movement that leads the head, in the open and behind a blink
RETURN, RETURN_S = 0.5, 0.15  # eyes that rise this far end a look this soon, even if the head stays low
LEAST_BLINKS = 3


class Level(NamedTuple):
    lowered: float = 0.0
    since_s: float = -np.inf

    def at(self, times: Floats) -> Floats:
        hold_s = HOLD_S if self.lowered > WHOLE else PART_HOLD_S
        return np.where(times - self.since_s < hold_s, max(self.lowered, 0.0), 0.0)

    def after(self, step: float, edge: Edge) -> "Level":
        age_s = edge.time_s - self.since_s
        if self.lowered > 0 and -step > BACK * min(self.lowered, 1):
            return Level(0.0, edge.time_s)
        before = self.lowered if age_s < (HOLD_S if self.lowered > 0 else CALM_S) else 0.0
        raised = age_s > CALM_S and not edge.spike and self.lowered <= 0
        return Level(before + step if raised else max(before + step, 0.0), edge.time_s)


class Eyes:
    def __init__(self, look_size: float) -> None:
        self._look_size = look_size
        self._level = Level()
        self._until_s = self._head_down_s = -np.inf
        self._head_up_s, self._led = -np.inf, True
        self._residues: deque[float] = deque(maxlen=9)  # what each blink left behind, for its height

    def trace(self, frame: Frame, head: Floats, keep: bool) -> Floats:
        """The level at each of the frame's times. With `keep`, time moves on."""
        level, times = self._level, frame.times
        head_down_s = times[head > HEAD_DOWN].max(initial=self._head_down_s)
        trace = level.at(times)
        for edge in frame.edges or ():
            if self._until_s < edge.time_s <= times[-1] and abs(step := self._step(edge, keep)) > LEAST_STEP:
                if step < 0 and level.lowered <= 0 and edge.time_s - head_down_s < CALM_S:
                    step = 0.0  # the end of a look whose beginning was missed
                level = level.after(step, edge)
                trace = np.where(times >= level.since_s, level.at(times), trace)
        if level.lowered > 0 and level.since_s < head_down_s and head[-1] < HEAD_UP:
            trace[times > head_down_s] = 0.0  # the head came back up, so the eyes did too
            level = Level(0.0, head_down_s)
        if keep:
            self._level, self._until_s, self._head_down_s = level, times[-1], head_down_s
        return trace

    def led(self, frame: Frame, head: Floats, lowered: Floats, keep: bool) -> NDArray[np.bool_]:
        """For each time, whether the eyes went down with the head and stayed. A sagging head is no look."""
        if frame.edges is None:
            self._led |= keep
            return np.ones(len(head), dtype=bool)
        times = frame.times
        up_s = np.maximum.accumulate(np.where(head < 2 * HEAD_UP, times, self._head_up_s))
        led: NDArray[np.bool_] = (up_s == self._head_up_s) & self._led
        for edge in frame.edges:
            step, near = (
                self._hidden(edge) if edge.spike else edge.size / self._look_size,
                up_s - LEAD_S < edge.time_s,
            )
            if step is None:
                led |= near & (edge.time_s < up_s + LAG_S)
            elif step > (HIDDEN_LEAD if edge.spike else STIR):
                led |= near & (edge.time_s < times + LAG_S)
            elif step < -RETURN:
                led &= (times < edge.time_s + RETURN_S) | (edge.time_s < up_s)
        led |= lowered > STIR
        if keep:
            self._head_up_s, self._led = float(up_s[-1]), bool(led[-1])
        return led

    def _step(self, edge: Edge, keep: bool) -> float:
        """In doubt, the eyes are up."""
        if not edge.spike:
            step = edge.size / self._look_size
            return step if step < 0 or (edge.clear and step < MOST_STEP) else 0.0
        hidden = self._hidden(edge) or 0.0
        if keep:
            self._residues.append(edge.size / edge.spike)
        return -1.0 if hidden < -HIDDEN else 0.0

    def _hidden(self, blink: Edge) -> float | None:
        """The movement behind a blink, from what it left beyond the usual. None until the usual is known."""
        if len(self._residues) < LEAST_BLINKS:
            return None
        return (blink.size - median(self._residues) * blink.spike) / self._look_size
