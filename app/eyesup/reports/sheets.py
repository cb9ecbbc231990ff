"""Writes tables as CSV and XLSX, in which people's text is never taken for a formula."""

import csv
import io
from collections.abc import Sequence
from datetime import date

from eyesup.reports.table import NOT_MEASURED, Column, Rate, Style, Table, Value

WIDEST = 75  # characters
_FORMULA_STARTS = tuple("=+-@\t\r\n＝＋－＠")
_NUMBER_FORMATS = {
    Style.TEXT: "@",
    Style.KEYS: "@",
    Style.DATE: "yyyy-mm-dd",
    Style.WHOLE: "#,##0",
    Style.TENTHS: "0.0",
    Style.CHANGE: "+0.0;-0.0;0.0",
    Style.SHARE: "0.0%",
}


def as_csv(table: Table) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    table, text = _flat(table), io.StringIO()
    rows: list[list[Value]] = [[column.title for column in table.columns], *table.rows]
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(tables: Sequence[Table]) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        for table in map(_flat, tables):
            sheet = book.add_worksheet(table.title)
            for place, column in enumerate(table.columns):
                align = {"align": "right" if column.is_number else "left", "indent": 1}
                body = book.add_format({"num_format": _NUMBER_FORMATS[column.style], **align})
                values = [row[place] for row in table.rows]
                sheet.write_string(
                    0, place, column.title, book.add_format({"bold": True, "bottom": 1, **align})
                )
                for line, value in enumerate(values, 1):
                    if isinstance(value, str):
                        sheet.write_string(line, place, value, body)
                    elif value is not None:
                        write = sheet.write_datetime if isinstance(value, date) else sheet.write_number
                        write(line, place, value, body)
                width = max(
                    map(len, [column.title, *(v if isinstance(v, str) else column.show(v) for v in values)])
                )
                sheet.set_column(place, place, min(width + 6, WIDEST))
            sheet.freeze_panes(1, 1)
            sheet.autofilter(0, 0, len(table.rows), len(table.columns) - 1)
            sheet.set_landscape()
            sheet.repeat_rows(0)
            sheet.fit_to_pages(1, 0)
    return content.getvalue()


def _flat(table: Table) -> Table:
    """The same table with one number a cell, so that a rate takes three."""
    columns: list[Column] = []
    for column in table.columns:
        if column.style is Style.RATE:
            titles = column.title, f"{column.title} low", f"{column.title} high"
            columns += [column._replace(title=title, style=Style.SHARE) for title in titles]
        else:
            columns.append(column)
    rows = [
        [cell for pair in zip(table.columns, row, strict=True) for cell in _cells(*pair)]
        for row in table.rows
    ]
    return Table(table.title, columns, rows)


def _cells(column: Column, value: Value) -> list[Value]:
    if isinstance(value, Rate):
        return [value.value, value.low, value.high]
    if value is None and column.missing == NOT_MEASURED:
        value = NOT_MEASURED
    return [value, None, None] if column.style is Style.RATE else [value]


def _csv_cell(value: Value) -> Value:
    if isinstance(value, str) and value.startswith(_FORMULA_STARTS):
        return f"'{value}"
    return round(value, 4) if isinstance(value, float) else value
