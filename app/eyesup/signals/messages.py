"""What devices and recognisers hear, apart from samples."""

from typing import NamedTuple


class KeyPress(NamedTuple):
    """A key that went down anywhere in the window."""

    number: int  # counts up from the start of the program
    time_s: float
    text: str  # what it committed, "\b" for Backspace, or "" for a key such as Shift


class KeyRelease(NamedTuple):
    time_s: float


class Tick(NamedTuple):
    """Time passing, so that a recogniser can give up on samples that never come."""

    time_s: float


class LowerHead(NamedTuple):
    """Tells the simulated glasses that their wearer looks down, or up again."""

    down: bool
