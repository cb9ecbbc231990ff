"""The keyboard as a heat map, and the history of one key."""

from datetime import date
from functools import partial

from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from eyesup.keyboard.layout import Key, load_layout
from eyesup.reports.heat import Measure, heat_by_key, plain_characters, value
from eyesup.reports.learner import LearnerReport
from eyesup.reports.progress import key_history
from eyesup.reports.table import key_name
from eyesup.reports.tally import Tally
from eyesup.tutor.desk import Desk
from eyesup.ui import theme
from eyesup.ui.keyboard_view import KeyboardView
from eyesup.ui.panels import Card
from eyesup.ui.progress.advice import AdviceRow, Drill
from eyesup.ui.progress.tabs import Tab, reader_for
from eyesup.ui.progress.trace import Series, Trace
from eyesup.ui.widgets import STRETCH, column, holder, label, row, segments
from eyesup.ui.wording import tr

UNITS = {
    Measure.ERRORS: "Missed, in percent",
    Measure.TIME: "Time, in milliseconds",
    Measure.LOOKS: "Looked at, in percent",
}


class KeyboardTab(Tab):
    _report: LearnerReport

    def __init__(self, desk: Desk, drill: Drill) -> None:
        super().__init__()
        self.measure, self.reader = Measure.ERRORS, reader_for(self, desk)
        self._history: list[tuple[date, Tally]] = []
        self.board, self.trace = (
            KeyboardView(load_layout("us"), hands=False),
            Trace(tr("The key's history"), 1, tr("Nothing measured here for this key yet.")),
        )
        self.keys = QComboBox(maxVisibleItems=16)
        self.keys.setAccessibleName(tr("Key"))
        self.chosen, self.legend, self._unit = (
            AdviceRow(drill),
            label(role="small", wrap=True),
            label(role="small"),
        )
        self.measures = segments(
            tr("Colour by"), {one: tr(one) for one in Measure}, self.measure, self._colour
        )
        heat = _card(self.board, label(tr("Heat map"), "heading"), self.measures, self.legend)
        history = _card(self.trace, label(tr("One key's history"), "heading"), self.keys, self._unit)
        body = column(self.chosen, spacing=theme.S)
        body.insertWidget(0, heat, 3)
        body.insertWidget(1, history, 2)
        self.setLayout(body)
        self.board.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.board.key_clicked.connect(self._clicked)
        self.keys.activated.connect(lambda _: self._show_key())

    def prepare(self, report: LearnerReport) -> tuple[LearnerReport, list[str]]:
        return report, [*report.drill_keys, *report.judgements]

    def fill(self, prepared: tuple[LearnerReport, list[str]]) -> None:
        self._report, weakest = prepared
        wanted = next((key for key in (self.keys.currentData(), *weakest) if key in weakest), None)
        self.keys.clear()
        for key in sorted(self._report.recent, key=lambda key: (not key.islower(), key)):
            self.keys.addItem(key_name(key), key)
        self.keys.setCurrentIndex(self.keys.findData(wanted))
        self.board.set_layout(self._report.layout)
        self.chosen.setVisible(bool(weakest))
        self._history = []
        self._colour(self.measure)
        self._show_key()

    def _colour(self, measure: Measure) -> None:
        self.measure, heat = measure, heat_by_key(self._report.recent, measure)
        places = plain_characters(self._report.layout)
        self.board.set_heat({place: heat[key] for place, key in places.items() if key in heat})
        if measure is Measure.LOOKS and not heat:
            self.legend.setText(tr("Looks are not measured: that takes a calibrated webcam or glasses."))
        else:
            words = tr("{unit}, over each key's latest tries. A key with no figure has too few.")
            self.legend.setText(words.format(unit=tr(UNITS[measure])))
        self._draw_history(self._history)

    def _clicked(self, key: Key) -> None:
        if (index := self.keys.findData(key.levels[0])) >= 0:
            self.keys.setCurrentIndex(index)
            self._show_key()

    def _show_key(self) -> None:
        key = self.keys.currentData()
        self.board.show_next(key)
        if key:
            self.chosen.show_judgement([key], self._report.judgements[key])
            self.reader.work_out(partial(key_history, self._report.work, key), self._draw_history)

    def _draw_history(self, history: list[tuple[date, Tally]]) -> None:
        self._history = history
        self._unit.setText(tr(UNITS[self.measure]))
        values = [value(tally, self.measure) for _, tally in history]
        self.trace.draw(Series([day for day, _ in history], values))


def _card(picture: QWidget, *beside: QWidget) -> Card:
    side = holder(column(*beside, STRETCH, spacing=theme.S))
    side.setFixedWidth(theme.FIELD_WIDTH)
    line = row(side, spacing=theme.L)
    line.addWidget(picture, 1)
    return Card("", line)
