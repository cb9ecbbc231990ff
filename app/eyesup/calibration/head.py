"""Finds the centre and the comfortable reach of a head from poses alone: holding still ends each step."""

from collections import deque
from enum import Enum
from math import hypot
from statistics import median

from eyesup.recognition.head.pointer import Reach
from eyesup.recognition.head.pose import Pose

READING_S = 1.2  # to read a cue and turn, before holding counts
HOLD_S = 1.0
STEADY_DEG = 1.2  # allowed at first; a head that cannot hold so still is allowed more as it waits
LOOSENING_DEG_A_S = 0.4
LEAST_REACH_DEG = 2.5
PATIENCE_S = 20.0


class Cue(Enum):
    """Each value is the place on the board to look at."""

    CENTRE = (0, 0)
    LEFT = (-1, 0)
    RIGHT = (1, 0)
    UP = (0, -1)
    DOWN = (0, 1)


class RangeFinder:
    """Follows the cues in turn: all of them to calibrate, and the first alone to recentre."""

    def __init__(self, whole: bool) -> None:
        self.whole = whole
        self._cues = list(Cue) if whole else [Cue.CENTRE]
        self._found: list[tuple[float, float]] = []
        self._held: deque[Pose] = deque()
        self._began_s: float | None = None
        self.share = 0.0  # of the hold
        self.gave_up = False

    @property
    def cue(self) -> Cue | None:
        """None once all are done."""
        return self._cues[len(self._found)] if len(self._found) < len(self._cues) else None

    @property
    def centre(self) -> tuple[float, float]:
        return self._found[0]

    @property
    def reach(self) -> Reach:
        return Reach(
            *(self._turn(cue, angles) for cue, angles in zip(self._cues[1:], self._found[1:], strict=True))
        )

    def interrupt(self) -> None:
        """Begin this step again, as when the face was lost."""
        self._began_s, self.share = None, 0.0
        self._held.clear()

    def feed(self, pose: Pose) -> None:
        if self._began_s is None:
            self._began_s = pose.time_s
        waited_s = pose.time_s - self._began_s - READING_S
        if waited_s < 0:
            return
        self.gave_up = waited_s > PATIENCE_S and self.cue is not Cue.CENTRE
        self._held.append(pose)
        steady_deg = STEADY_DEG + LOOSENING_DEG_A_S * waited_s
        while (
            hypot(pose.right_deg - self._held[0].right_deg, pose.up_deg - self._held[0].up_deg) > steady_deg
        ):
            self._held.popleft()
        angles = median(held.right_deg for held in self._held), median(held.up_deg for held in self._held)
        if not self._answers_cue(angles):
            self._held = deque([pose])
        self.share = min((pose.time_s - self._held[0].time_s) / HOLD_S, 1.0)
        if self.share == 1:
            self._found.append(angles)
            self.interrupt()

    def _turn(self, cue: Cue, angles: tuple[float, float]) -> float:
        axis = 0 if cue.value[0] else 1
        return angles[axis] - self.centre[axis]

    def _answers_cue(self, angles: tuple[float, float]) -> bool:
        """Whether the head is far enough from the centre and, for the second of a pair, on the other side."""
        cue = self.cue
        if cue is None or cue is Cue.CENTRE:
            return True
        turn = self._turn(cue, angles)
        same_side = cue in (Cue.RIGHT, Cue.DOWN) and turn * self._turn(cue, self._found[-1]) > 0
        return abs(turn) >= LEAST_REACH_DEG and not same_side
