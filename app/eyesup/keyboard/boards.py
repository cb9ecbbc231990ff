"""The shapes of ANSI, ISO and JIS keyboards, and the finger that owns each position."""

from collections.abc import Iterator
from dataclasses import dataclass

from eyesup.keyboard.fingers import Finger

HOME_POSITIONS = ("AC01", "AC02", "AC03", "AC04", "AC07", "AC08", "AC09", "AC10")

# Rows of XKB position names from the top. "AD:12" is AD01 to AD12, and "TAB=1.5" gives a width.
# "-" is room that no key of this row fills, such as the lower half of a tall Enter.
_BOTTOM_ROW = "LCTL=1.5 LWIN=1.25 LALT=1.25 SPCE=6.25 RALT=1.5 RWIN=1.5 RCTL=1.75"
_BOARDS = {
    "ansi": (
        "TLDE AE:12 BKSP=2",
        "TAB=1.5 AD:12 BKSL=1.5",
        "CAPS=1.75 AC:11 RTRN=2.25",
        "LFSH=2.25 AB:10 RTSH=2.75",
        _BOTTOM_ROW,
    ),
    "iso": (
        "TLDE AE:12 BKSP=2",
        "TAB=1.5 AD:12 -=0.25 RTRN=1.25",
        "CAPS=1.75 AC:11 BKSL",
        "LFSH=1.25 LSGT AB:10 RTSH=2.75",
        _BOTTOM_ROW,
    ),
    "jis": (
        "HZTG AE:13 BKSP",
        "TAB=1.5 AD:12 -=0.25 RTRN=1.25",
        "CAPS=1.75 AC:11 BKSL",
        "LFSH=2.25 AB:11 RTSH=1.75",
        "LCTL=1.5 LWIN=1.25 LALT=1.25 MUHE=1.25 SPCE=3.75 HENK=1.25 HKTG=1.5 RALT=1.5 RCTL=1.75",
    ),
}
_COLUMN_FINGERS = (1, 2, 3, 4, 4, 7, 7, 8, 9, 10, 10, 10, 10)
_NAMED_FINGERS = {
    Finger.LEFT_PINKY: ("TLDE", "HZTG", "TAB", "CAPS", "LFSH", "LSGT", "LCTL"),
    Finger.LEFT_THUMB: ("LWIN", "LALT", "MUHE"),
    Finger.RIGHT_THUMB: ("SPCE", "RALT", "RWIN", "HENK", "HKTG"),
    Finger.RIGHT_PINKY: ("BKSP", "BKSL", "RTRN", "RTSH", "RCTL"),
}


@dataclass(frozen=True)
class Slot:
    """Where a key sits, in key widths from the board's top left corner."""

    position: str
    x: float
    y: float
    width: float
    height: float
    finger: Finger


def slots(board: str) -> Iterator[Slot]:
    """Every key of a board, row by row."""
    for y, row in enumerate(_BOARDS[board]):
        x = 0.0
        for position, width in _expand(row):
            if position != "-":
                height = 2 if position == "RTRN" and board != "ansi" else 1
                yield Slot(position, x, y, width, height, _finger(position))
            x += width


def _expand(row: str) -> Iterator[tuple[str, float]]:
    for entry in row.split():
        prefix, _, count = entry.partition(":")
        if count:
            yield from ((f"{prefix}{column:02}", 1) for column in range(1, int(count) + 1))
        else:
            position, _, width = entry.partition("=")
            yield position, float(width or 1)


def _finger(position: str) -> Finger:
    if position[2:].isdigit():
        return Finger(_COLUMN_FINGERS[int(position[2:]) - 1])
    return next(finger for finger, named in _NAMED_FINGERS.items() if position in named)
