"""The heat map of learners by keys."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from eyesup.reports.classes import ClassReport
from eyesup.reports.heat import Heat, Measure, heat_by_key
from eyesup.reports.table import key_name
from eyesup.ui import theme
from eyesup.ui.classes.attention import Actions
from eyesup.ui.keyboard_view import HOTTEST_TINT
from eyesup.ui.progress.advice import AdviceRow, Drill
from eyesup.ui.progress.tabs import Tab
from eyesup.ui.table_view import ENTER_KEYS, Index, Role
from eyesup.ui.widgets import column, label, row, segments
from eyesup.ui.wording import tr

ROW_PX, NARROWEST_PX, WIDEST_NAME_PX = 24, 18, 200
TOO_FEW = "·"
SHADES = {
    Measure.ERRORS: "Stronger colour, more misses.",
    Measure.TIME: "Stronger colour, slower than their other keys.",
    Measure.LOOKS: "Stronger colour, more looks.",
}

Heats = dict[Measure, list[dict[str, Heat]]]  # for each learner


class MapModel(QAbstractTableModel):
    report: ClassReport

    def __init__(self) -> None:
        super().__init__()
        self.keys: list[str] = []
        self.heat: list[dict[str, Heat]] = []

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.heat)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.keys)

    def name(self, line: int) -> str:
        return self.report.names[self.report.learners[line].learner.id]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.AccessibleTextRole, Role.ToolTipRole):
            return None
        key = self.keys[index.column()]
        heat, judged = self.heat[index.row()].get(key), self.report.learners[index.row()].judgements.get(key)
        return ", ".join(
            filter(None, (heat and heat.label, tr(judged.verdict) if judged else tr("not typed")))
        )

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole:
            return None
        return self.name(section) if orientation == Qt.Orientation.Vertical else key_name(self.keys[section])


class Cells(QStyledItemDelegate):
    """A cell's shade is its heat, and its sign the verdict, so that neither rests on colour alone."""

    def __init__(self, model: MapModel) -> None:
        super().__init__(model)
        self._model, self._font = model, theme.font(theme.SMALL, strong=True)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, shades, box = self._model, theme.colours(), option.rect.adjusted(0, 0, -1, -1)
        key = model.keys[index.column()]
        heat = model.heat[index.row()].get(key)
        if heat:
            painter.fillRect(box, theme.blend(shades.window, shades.series[1], heat.level * HOTTEST_TINT))
        if sign := model.report.learners[index.row()].mark(key) or ("" if heat else TOO_FEW):
            painter.setFont(self._font)
            painter.setPen(shades.text)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, sign)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(shades.accent)
            painter.drawRects([box.adjusted(0, 0, -1, -1), box.adjusted(1, 1, -2, -2)])


class KeyMapTab(Tab):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._actions, self._measure = actions, Measure.ERRORS
        self._heats: Heats = {}
        self.cells = MapModel()
        self.grid = self._make_grid()
        self.chosen, self.legend = (
            AdviceRow(Drill(tr("Assign drill"), self._assign)),
            label(role="small", wrap=True),
        )
        top = row(segments(tr("Colour by"), {one: tr(one) for one in Measure}, self._measure, self._colour))
        top.addWidget(self.legend, 1)
        self.setLayout(column(top, self.grid, self.chosen, spacing=theme.S))

    def prepare(self, report: ClassReport) -> tuple[ClassReport, list[str], Heats]:
        heats = {
            measure: [heat_by_key(one.recent, measure) for one in report.learners] for measure in Measure
        }
        return report, report.map_keys, heats

    def fill(self, prepared: tuple[ClassReport, list[str], Heats]) -> None:
        report, keys, self._heats = prepared
        line, place = self.grid.currentIndex().row(), self.grid.currentIndex().column()
        self.cells.beginResetModel()
        self.cells.report, self.cells.keys, self.cells.heat = report, keys, self._heats[self._measure]
        self.cells.endResetModel()
        kept = self.cells.index(line, place)
        self.grid.setCurrentIndex(kept if kept.isValid() else self.cells.index(0, 0))
        self._colour(self._measure)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.grid.currentIndex().isValid():
            self._open(self.grid.currentIndex().row())
        else:
            event.ignore()

    def _make_grid(self) -> QTableView:
        grid = QTableView(showGrid=False)
        grid.setAccessibleName(tr("Learners by keys"))
        grid.setTabKeyNavigation(False)
        grid.setModel(self.cells)
        grid.setItemDelegate(Cells(self.cells))
        grid.setSelectionMode(grid.SelectionMode.SingleSelection)
        grid.setCornerButtonEnabled(False)
        grid.setStyleSheet("QTableCornerButton::section { background: transparent; border: 0; }")
        keys, names = grid.horizontalHeader(), grid.verticalHeader()
        keys.setStyleSheet(f"::section {{ padding: {theme.XS}px 0; font-family: '{theme.MONO}'; }}")
        keys.setMinimumSectionSize(NARROWEST_PX)
        keys.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        names.setStyleSheet(f"::section {{ padding: 0 {theme.S}px; border: 0; }}")
        names.setMinimumSectionSize(ROW_PX)
        names.setDefaultSectionSize(ROW_PX)
        names.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        names.setMaximumWidth(WIDEST_NAME_PX)
        names.sectionClicked.connect(self._open)
        grid.doubleClicked.connect(lambda index: self._open(index.row()))
        grid.selectionModel().currentChanged.connect(lambda *_: self._advise())
        return grid

    def _colour(self, measure: Measure) -> None:
        self._measure, self.cells.heat = measure, self._heats[measure]
        self.grid.viewport().update()
        if any(self.cells.heat):
            signs = tr("H looks from habit, ? not yet known, E error-prone, · too few tries.")
            self.legend.setText(f"{tr(SHADES[measure])} {signs}")
        elif measure is Measure.LOOKS:
            self.legend.setText(tr("Looks are not measured: that takes a calibrated webcam or glasses."))
        else:
            self.legend.setText(tr("The map fills in once pupils have typed a few lessons."))
        self._advise()

    def _advise(self) -> None:
        index = self.grid.currentIndex()
        self.chosen.setVisible(index.isValid())
        if not index.isValid():
            return
        key, name = self.cells.keys[index.column()], self.cells.name(index.row())
        heat = self.cells.heat[index.row()].get(key)
        if judged := self.cells.report.learners[index.row()].judgements.get(key):
            figure = f" ({heat.label}{' ms' * (self._measure is Measure.TIME)})" if heat else ""
            self.chosen.show_judgement([key], judged, f"{name}{figure}: ")
        else:
            self.chosen.show_advice([key], tr("{name} has not typed this key.").format(name=name))

    def _assign(self, keys: str) -> None:
        self._actions.assign(keys, [self.cells.report.learners[self.grid.currentIndex().row()].learner.id])

    def _open(self, line: int) -> None:
        self._actions.open_learner(self.cells.report.learners[line].learner)
