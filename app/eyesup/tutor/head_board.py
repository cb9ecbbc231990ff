"""The board that the head points at: its targets, and the dwell that chooses one.

A place on the board runs from 0 to 1 across and down. Its five rows are the candidates, three of letters,
and the space bar's.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from math import dist
from typing import NamedTuple

from eyesup.recognition.head.clusters import Point

COLUMNS, ROWS = 10, 5
AWAY = 1.5  # times the comfortable reach; a head turned further is looking at something else
STILL_SLACKS = 2.5


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def holds(self, place: Point, slack: float = 0.0) -> bool:
        x, y = place[0] - self.left, place[1] - self.top
        return -slack <= x <= self.width + slack and -slack <= y <= self.height + slack


NOWHERE, BOARD = Box(0, 0, 0, 0), Box(0, 0, 1, 1)


def cell(column: float, row: float, columns: float, rows: float = 1) -> Box:
    return Box(column / COLUMNS, row / ROWS, columns / COLUMNS, rows / ROWS)


def in_keys(place: Point) -> Point:
    return place[0] * COLUMNS - 0.5, place[1] * ROWS - 1.5


def on_board(keys: Point) -> Point:
    return (keys[0] + 0.5) / COLUMNS, (keys[1] + 1.5) / ROWS


def from_reach(turn: Point) -> Point:
    """The place for a turn of -1 to 1 each way. Full reach is the middle of the outermost keys."""
    return 0.5 + turn[0] * (1 - 1 / COLUMNS) / 2, 0.5 + turn[1] * (1 - 1 / ROWS) / 2


def pointed_at(turn: Point) -> Point:
    """Going a little past a side or the bottom still counts. Above is the text, which is safe to read."""
    x, y = from_reach(turn)
    return (x, y) if max(map(abs, turn)) > AWAY else (min(max(x, 0), 1), min(y, 1))


class Kind(Enum):
    COMMAND = auto()
    TEXT = auto()  # its label is the user's, and is not translated
    CANDIDATE = auto()
    CLUSTER = auto()  # its label is its letters
    SPACE = auto()  # the ninth cluster


@dataclass(frozen=True, slots=True)
class Target:
    label: str
    act: Callable[[], object] | None = field(compare=False)  # None if it is only shown
    kind: Kind = Kind.COMMAND
    box: Box = NOWHERE
    chosen: bool = False
    dwells: float = 1.0  # times the user's dwell time


class Dwell:
    """Chooses a target once the pointer has stayed on it, and not again until the pointer has left."""

    def __init__(self) -> None:
        self.target: Target | None = None
        self.share = 0.0
        self.spent = False
        self._since: tuple[float, Point] | None = None
        self._disarmed_at: Point | None = None

    def interrupt(self) -> None:
        self._since, self.share = None, 0.0

    def disarm(self, targets: Sequence[Target], place: Point | None) -> None:
        """After a change of targets, whichever now lies under the pointer was not aimed at."""
        if self.target not in targets:
            self.target = _under(targets, place) if place else None
        self.spent, self._disarmed_at = True, place
        self.interrupt()

    def follow(
        self, targets: Sequence[Target], time_s: float, place: Point, dwell_s: float, slack: float
    ) -> Target | None:
        if self._disarmed_at and dist(place, self._disarmed_at) < STILL_SLACKS * slack:
            return None  # a head left near a border must not drift into choosing the neighbour
        self._disarmed_at = None
        if not (self.target and self.target.box.holds(place, slack)):
            self.target, self.spent = _under(targets, place), False
            self.interrupt()
        if not self.target or self.spent:
            return None
        # A cluster is wide enough to be crossed slowly, so there the pointer must also be still.
        wide = self.target.kind is Kind.CLUSTER
        if not self._since or (wide and abs(place[0] - self._since[1][0]) > STILL_SLACKS * slack):
            self._since = time_s, place
        self.share = min((time_s - self._since[0]) / (dwell_s * self.target.dwells), 1.0)
        return self.target if self.share == 1 else None


def _under(targets: Sequence[Target], place: Point) -> Target | None:
    return next((target for target in targets if target.act and target.box.holds(place)), None)
