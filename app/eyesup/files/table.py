"""Reads a table as people save it: any separator or letter case, empty rows, a title above the header."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from eyesup.errors import UserError

SEPARATORS = ",;\t|"
HEADER_WITHIN_ROWS = 30

Row = tuple[int, list[str]]  # the line number, and the trimmed cells
HeaderTest = Callable[[set[str]], bool]  # is given the folded cells of a row


@dataclass(frozen=True, slots=True)
class Table:
    source: str
    header: list[str]  # folded
    rows: Iterator[Row]  # read once; never empty, and never narrower than the header

    def column(self, *names: str) -> int | None:
        """The index of the first of these names that the header has."""
        return next((self.header.index(name) for name in map(fold, names) if name in self.header), None)


def fold(name: str) -> str:
    """A column name with case, spaces and punctuation removed: `Given Name` is `givenname`."""
    return re.sub(r"[\W_]+", "", name).casefold()


def number(cell: str) -> float:
    """A number with a decimal point or comma. Raises ValueError for anything else."""
    return float(cell.replace(",", ".").replace("−", "-"))


def find_table(rows: Iterable[Row], source: str, is_header: HeaderTest) -> Table | None:
    """The table below the first row that passes the test. A spreadsheet's rows can be given too."""
    filled = (row for row in rows if any(row[1]))
    for _, cells in islice(filled, HEADER_WITHIN_ROWS):
        header = [fold(cell) for cell in cells]
        if is_header(set(header)):
            return Table(source, header, ((n, row + [""] * (len(header) - len(row))) for n, row in filled))
    return None


def parse_table(text: str, source: str, is_header: HeaderTest) -> Table | None:
    """The table in CSV text, by the separator that gives the widest header; None if no row is a header."""
    tables, faults = [], []
    for separator in SEPARATORS:
        try:
            tables.append(find_table(_csv_rows(text, source, separator), source, is_header))
        except UserError as fault:  # sound quoting looks broken under the wrong separator
            faults.append(fault)
    if len(faults) == len(SEPARATORS):
        raise faults[0]
    return max(filter(None, tables), key=lambda table: len(table.header), default=None)


def _csv_rows(text: str, source: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise UserError(f"{source}, line {line}: is not valid CSV: {error}") from error


def _lines(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r".*\n|.+", text))
