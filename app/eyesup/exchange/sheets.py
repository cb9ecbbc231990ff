"""Opens CSV files, XLSX workbooks, and folders or zips of CSV files, within limits."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from eyesup.errors import UserError
from eyesup.files.table import SEPARATORS, HeaderTest, Row, Table, find_table, parse_table
from eyesup.files.text import MB, decode, read_bytes

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

TABLE_LIMIT = 50 * MB  # of a file, and of all that a zip unpacks to
MOST_MEMBERS = 1_000
MOST_CELLS = 5_000_000
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]*(?<!/)>""")


@dataclass(frozen=True, slots=True)
class Sheet:
    source: str  # names it in messages
    title: str
    content: str | list[Row]  # CSV text, or a worksheet's rows

    def table(self, is_header: HeaderTest) -> Table | None:
        if isinstance(self.content, str):
            table = parse_table(self.content, self.source, is_header)
            if table and _is_cut_off(self.content, len(table.header)):
                line = self.content.count("\n") + 1
                raise UserError(f"{self.source}, line {line}: has too few cells; is the file cut off?")
            return table
        return find_table(self.content, self.source, is_header)


def _is_cut_off(text: str, width: int) -> bool:
    """Whether the text stops in the middle of a row, below rows that were whole."""
    *above, last = text[-10_000:].split("\n")[-3:]
    return not last.lower().startswith("total") and any(
        0 < last.count(mark) < width - 1 and all(line.count(mark) >= width - 1 for line in above)
        for mark in SEPARATORS
    )


def unzip(content: bytes, source: str) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            if len(members) > MOST_MEMBERS:
                raise UserError(f"{source}: holds more than the limit of {MOST_MEMBERS:,} files")
            if sum(member.file_size for member in members) > TABLE_LIMIT:
                raise UserError(f"{source}: unpacks to more than the limit of {TABLE_LIMIT / MB:g} MB")
            return {member.filename: _unpack(archive, member) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError) as error:
        raise UserError(f"{source}: is a cut-off, damaged or locked zip or workbook: {error}") from error


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Python bounds a read only for these two methods, and the stated size may be a lie.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it uses a rare compression method")
    with archive.open(member) as file:
        return file.read(member.file_size)


def zipped_sheets(members: dict[str, bytes], source: str, wanted: Collection[str]) -> dict[str, Sheet]:
    """The wanted CSV files of a zip, at any depth, by their name in lower case."""
    sheets: dict[str, Sheet] = {}
    for name, content in members.items():
        path = PurePosixPath(name.replace("\\", "/").lower())
        if path.suffix == ".csv" and path.stem in wanted:
            if path.stem in sheets:
                raise UserError(f"{source}: holds {path.name} twice; import one roster at a time")
            sheets[path.stem] = Sheet(f"{source}, {name}", path.stem, decode(content, f"{source}, {name}"))
    return sheets


def folder_sheets(folder: Path, wanted: Collection[str]) -> dict[str, Sheet]:
    """The wanted CSV files of a folder, by their name in lower case."""
    return {
        path.stem.lower(): Sheet(str(path), path.stem, decode(read_bytes(path, TABLE_LIMIT), str(path)))
        for path in folder.glob("*.[cC][sS][vV]")
        if path.stem.lower() in wanted
    }


def worksheets(content: bytes, members: dict[str, bytes], path: Path) -> list[Sheet]:
    """The visible sheets of a workbook that hold anything. A lone sheet takes the file's name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    # The reader fills the whole rectangle around a sheet's cells, however few they are.
    if sum(map(_area, members.values())) > MOST_CELLS:
        raise UserError(f"{path}: its sheets span more than the limit of {MOST_CELLS:,} cells")
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        found = {
            sheet.name: list(_rows(book.get_sheet_by_name(sheet.name, load_merged_cells=True)))
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except CalamineError as error:
        raise UserError(f"{path}: is a damaged workbook: {error}") from error
    filled = {name: rows for name, rows in found.items() if rows}
    return [
        Sheet(f"{path}, sheet {name}", name if len(filled) > 1 else path.stem, rows)
        for name, rows in filled.items()
    ]


def _area(xml: bytes) -> int:
    columns = rows = 0
    for cell in FILLED_CELL.finditer(xml):
        column = 0
        for letter in cell[1].upper():
            column = column * 26 + letter - ord("A") + 1
        columns, rows = max(columns, column), max(rows, int(cell[2]))
    return columns * rows


def _rows(sheet: "CalamineSheet") -> Iterator[Row]:
    values = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in (sheet.merged_cell_ranges or [])[:MOST_MEMBERS]:
        if (
            left == right and top < len(values) and left < len(values[top])
        ):  # a class's name beside its pupils
            for below in values[top + 1 : bottom + 1]:
                below[left] = values[top][left]
    for line, row in enumerate(values, 1):
        cells = [str(int(v) if isinstance(v, float) and v.is_integer() else v).strip() for v in row]
        if any(cells):
            yield line, cells
