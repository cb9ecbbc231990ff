"""TapNet's five heads, and what a tap's label in a recording says about each."""

import math
import re

import numpy as np

from eyesup.errors import UserError
from eyesup.files.table import number
from eyesup.signals.block import Floats

DIRECTIONS = ("front", "back", "left", "right", "top", "bottom")
FINGER_PARTS = ("pad", "nail")
COLUMNS, ROWS = 5, 7  # of regions
HEADS = {"event": 2, "direction": len(DIRECTIONS), "finger": 2, "region": COLUMNS * ROWS, "location": 2}
CORNERS = {"top-left": 0, "top-right": 2, "bottom-left": 6, "bottom-right": 8}  # cells of a 3 by 3 grid

# Labels are a row of six numbers, NaN where unknown: a class for each of four heads, then x and y.
EVENT, DIRECTION, FINGER, REGION, X, Y = range(6)
COLUMNS_OF = {head: slice(at, at + 1 if at < X else None) for at, head in enumerate(HEADS)}
NO_TAP, ANY_TAP = (np.array([event, *[np.nan] * 5]) for event in (0.0, 1.0))

_CORNER = re.compile(r"(top|bottom)[-_ ]?(left|right)")
_NUMBER = re.compile(r"\b(cell|region|x|y|^(?=\d$))[=:_ ]?(-?\d+(?:[.,]\d+)?)")
_LIMITS = {"cell": 8, "region": COLUMNS * ROWS - 1, "x": 1, "y": 1}


def region_centre(region: int) -> tuple[float, float]:
    return (region % COLUMNS + 0.5) / COLUMNS, (region // COLUMNS + 0.5) / ROWS


def parse_label(text: str, source: object) -> Floats:
    """Read a label such as `left`, `cell 4` or `back nail x=0.2 y=0.7`. Other words just mean a tap."""
    label, text = ANY_TAP.copy(), text.strip().casefold()
    numbers = {name or "cell": number(value) for name, value in _NUMBER.findall(text)}
    for name, value in numbers.items():
        if not 0 <= value <= _LIMITS[name] and not text.isdigit():
            raise UserError(
                f"{source}: in the tap label {text[:40]!r}, {name} must be from 0 to {_LIMITS[name]}"
            )
    if corner := _CORNER.search(text):
        numbers["cell"], text = CORNERS["-".join(corner.groups())], _CORNER.sub("", text)
    for word in re.findall(r"[a-z]+", text):
        for column, names in ((DIRECTION, DIRECTIONS), (FINGER, FINGER_PARTS)):
            if word in names:
                label[column] = names.index(word)
    if "x" in numbers and "y" in numbers:
        label[X:] = numbers["x"], numbers["y"]
    elif "region" in numbers:
        label[X:] = region_centre(int(numbers["region"]))
    elif numbers.get("cell", math.inf) <= _LIMITS["cell"]:
        row, column = divmod(int(numbers["cell"]), 3)
        label[X:] = (column + 0.5) / 3, (row + 0.5) / 3
    if not np.isnan(label[X]):
        label[REGION] = min(int(label[Y] * ROWS), ROWS - 1) * COLUMNS + min(
            int(label[X] * COLUMNS), COLUMNS - 1
        )
    return label


CORNER_REGIONS = {int(parse_label(corner, "")[REGION]): corner for corner in CORNERS}


def labelled_heads(labels: Floats) -> list[str]:
    """The heads for which these labels hold at least two different answers."""
    known = {head: labels[:, at][~np.isnan(labels[:, at.start])] for head, at in COLUMNS_OF.items()}
    return [head for head, answers in known.items() if (answers != answers[:1]).any()]


def classes(labels: Floats, head: str) -> list[int]:
    """The classes of this head that occur among the labels."""
    column = labels[:, COLUMNS_OF[head].start]
    return [int(each) for each in np.unique(column[np.isfinite(column)])]
