"""A table of figures that sorts by any column, with the mouse or the keyboard."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QTableView

from eyesup.reports.table import Style, Table, sorted_rows
from eyesup.ui import theme
from eyesup.ui.wording import tr

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

ROW_PX = 34
PADDING_PX, WIDEST_PX = 22, 280
MEASURED_ROWS = 100  # a column is as wide as these need

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class TableModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.table = Table("", [], [])
        self.order: list[int] = []  # the table's row that each line shows
        self.signs: dict[int, str] = {}

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.order)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.table.columns)

    def text(self, line: int, place: int) -> str:
        return self.table.columns[place].show(self.table.rows[self.order[line]][place])

    def title(self, place: int) -> str:
        """With the sign of its sorting, since Qt's own would cover a title that is set right."""
        return tr(self.table.columns[place].title) + self.signs.get(place, "")

    def font(self, place: int) -> QFont:
        return theme.font(strong=not place, mono=self.table.columns[place].style is Style.KEYS)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.text(index.row(), index.column())
        if role == Role.TextAlignmentRole:
            return self._alignment(index.column())
        if role == Role.FontRole:
            return self.font(index.column())
        if role == Role.ForegroundRole and self.table.rows[self.order[index.row()]][index.column()] is None:
            return QColor(theme.colours().muted)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical or section >= len(self.table.columns):
            return None
        column = self.table.columns[section]
        if role == Role.DisplayRole:
            return self.title(section)
        if role == Role.ToolTipRole:
            return tr(column.meaning) or None
        return self._alignment(section) if role == Role.TextAlignmentRole else None

    def _alignment(self, place: int) -> Qt.AlignmentFlag:
        """Words straight after a column of numbers are centred, to keep the two apart."""
        if self.table.columns[place].is_number:
            return _RIGHT
        return Qt.AlignmentFlag.AlignCenter if place and self.table.columns[place - 1].is_number else _LEFT


class TableView(QTableView):
    """Each row stands for an item. Enter opens it, and the digits sort by that column."""

    chosen = Signal(object)  # the item that the cursor has moved to
    opened = Signal(object)

    def __init__(self, name: str, *, click_opens: bool = False) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.lines = TableModel()
        self._items: Sequence[Any] = ()
        self._widths: list[int] = []
        self.setModel(self.lines)
        self.setAccessibleDescription(tr("Press a digit to sort by that column."))
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_PX)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(lambda *_: self.show_table(self.lines.table, self._items))
        self.selectionModel().currentRowChanged.connect(lambda *_: self._tell(self.chosen))
        (self.clicked if click_opens else self.doubleClicked).connect(lambda _: self._tell(self.opened))
        if click_opens:
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def item(self) -> Any:
        line = self.currentIndex().row()
        return self._items[self.lines.order[line]] if line >= 0 else None

    def show_table(self, table: Table, items: Sequence[Any]) -> None:
        """One item for each row. The order and the cursor's item stay as they were."""
        before, header = self.item, self.horizontalHeader()
        falling = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        order = sorted_rows(table, header.sortIndicatorSection(), falling=falling)
        self.lines.beginResetModel()
        self.lines.table, self.lines.order, self._items = table, order, items
        self.lines.signs = {header.sortIndicatorSection(): " ↓" if falling else " ↑"}
        self.lines.endResetModel()
        self._widths = [self._width(place) for place in range(len(table.columns))]
        self._spread()
        self.choose(before)

    def choose(self, item: object) -> None:
        """Put the cursor on the item, or else on the first row."""
        found = (line for line, row in enumerate(self.lines.order) if self._items[row] == item)
        self.setCurrentIndex(self.lines.index(0 if item is None else next(found, 0), 0))
        self.scrollTo(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        header, digit = self.horizontalHeader(), event.text()
        if event.key() in ENTER_KEYS:
            self._tell(self.opened)
        elif digit.isdecimal() and (place := (int(digit) - 1) % 10) < header.count():
            rising = header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
            again = rising and header.sortIndicatorSection() == place
            header.setSortIndicator(
                place, Qt.SortOrder.DescendingOrder if again else Qt.SortOrder.AscendingOrder
            )
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._spread()

    def _tell(self, signal: Any) -> None:
        if (item := self.item) is not None:
            signal.emit(item)

    def _width(self, place: int) -> int:
        cells, title = (
            QFontMetrics(self.lines.font(place)),
            QFontMetrics(theme.font(theme.SMALL, strong=True)),
        )
        texts = {self.lines.text(line, place) for line in range(min(len(self.lines.order), MEASURED_ROWS))}
        heading = title.horizontalAdvance(self.lines.title(place))
        return min(max([heading, *map(cells.horizontalAdvance, texts)]) + PADDING_PX, WIDEST_PX)

    def _spread(self) -> None:
        spare = max(self.viewport().width() - sum(self._widths), 0) // max(len(self._widths), 1)
        for place, width in enumerate(self._widths):
            self.setColumnWidth(place, width + spare)
