"""A table of figures, which the window, the page and the spreadsheet all show in their own way."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from enum import Enum
from typing import Any, NamedTuple

import msgspec


class Rate(msgspec.Struct, frozen=True, order=True):
    """A share, with its Wilson 95% interval."""

    value: float
    low: float
    high: float


Value = str | float | date | Rate | None

NOT_MEASURED = "not measured"
HEAD_DOWN_ONLY = "head-down looks only"
_KEY_NAMES = {" ": "Space", "\n": "Enter", "\t": "Tab"}


class Style(Enum):
    """How a value is written, as a format string."""

    TEXT = "{}"
    KEYS = "{!s}"  # characters to be read one by one
    DATE = "{:%Y-%m-%d}"
    TIME = "{:%Y-%m-%d %H:%M}"
    WHOLE = "{:,.0f}"
    TENTHS = "{:,.1f}"
    CHANGE = "{:+z.1f}"
    SHARE = "{:.1%}"
    RATE = "{0.value:.0%} ({0.low:.0%}–{0.high:.0%})"

    def show(self, value: Value, missing: str = "–") -> str:
        return missing if value is None else self.value.format(value)


class Column(NamedTuple):
    title: str
    read: Callable[[Any], Value]
    style: Style = Style.TEXT
    missing: str = "–"
    meaning: str = ""  # where the title alone does not tell it

    @property
    def is_number(self) -> bool:
        return self.style not in (Style.TEXT, Style.KEYS, Style.DATE, Style.TIME)

    def show(self, value: Value) -> str:
        return self.style.show(value, self.missing)


class Table(NamedTuple):
    title: str
    columns: Sequence[Column]
    rows: list[list[Value]]

    def without(self, *titles: str) -> "Table":
        kept = [place for place, column in enumerate(self.columns) if column.title not in titles]
        return Table(
            self.title, [self.columns[place] for place in kept], [[row[p] for p in kept] for row in self.rows]
        )


def tabulate(title: str, columns: Sequence[Column], items: Iterable[object]) -> Table:
    return Table(title, columns, [[column.read(item) for column in columns] for item in items])


def sorted_rows(table: Table, place: int, *, falling: bool = False) -> list[int]:
    """The numbers of the rows in the order of a column, if there is one there. Empty cells come last."""
    if not 0 <= place < len(table.columns):
        return list(range(len(table.rows)))
    cells: list[Any] = [row[place] for row in table.rows]
    keys = [cell.casefold() if isinstance(cell, str) else cell for cell in cells]
    known = [number for number, key in enumerate(keys) if key is not None]
    known.sort(key=keys.__getitem__, reverse=falling)
    return known + [number for number, key in enumerate(keys) if key is None]


def key_name(key: str) -> str:
    """A character as it can be read alone."""
    if key in _KEY_NAMES:
        return _KEY_NAMES[key]
    return f"U+{ord(key):04X}" if len(key) == 1 and unicodedata.category(key)[0] in "CMZ" else key


def key_names(keys: Iterable[str]) -> str:
    return " ".join(map(key_name, keys))
