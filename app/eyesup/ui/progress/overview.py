"""Speed, accuracy and looks over time, against the learner's own first day."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from eyesup.reports.learner import LearnerReport
from eyesup.reports.progress import Chart, charts
from eyesup.reports.table import HEAD_DOWN_ONLY, NOT_MEASURED
from eyesup.reports.work import Figures
from eyesup.ui.panels import Card, Stat
from eyesup.ui.progress.tabs import Tab
from eyesup.ui.progress.trace import Series, Trace
from eyesup.ui.widgets import add, choice, clear, column, label, row, scrolling
from eyesup.ui.wording import UNDEFINED, tr


class Gauge(NamedTuple):
    title: str
    read: Callable[[Figures], float | None]
    series: int
    form: str
    most: float | None = None
    nothing: str = "Nothing to draw yet."


GAUGES = (
    Gauge("Words a minute", lambda found: found.wpm, 0, "{:.0f}"),
    Gauge("Accuracy", lambda found: found.accuracy and found.accuracy * 100, 2, "{:.1f}%", most=100),
    Gauge(
        "Looks a minute",
        lambda found: found.looks_a_minute,
        1,
        "{:.1f}",
        nothing="Looks are counted once a webcam or glasses has been calibrated, under Devices.",
    ),
)


class GaugeCard(Card):
    def __init__(self, gauge: Gauge) -> None:
        self.stat, self.trace = Stat(tr(gauge.title)), Trace(tr(gauge.title), gauge.series, tr(gauge.nothing))
        super().__init__("", self.stat)
        self.body.addWidget(self.trace, 1)
        self._gauge = gauge

    def show_chart(self, chart: Chart, first_day: str) -> None:
        gauge = self._gauge
        known = [value for value in map(gauge.read, chart.by_day) if value is not None]
        first = known[0] if known else None
        if not known:
            self.stat.set(UNDEFINED, tr(NOT_MEASURED))
        elif len(known) == 1:
            self.stat.set(gauge.form.format(known[0]), tr("The first day sets the mark"))
        else:
            self.stat.set(gauge.form.format(known[-1]), first_day.format(value=gauge.form.format(first)))
        values = [*map(gauge.read, chart.points)]
        self.trace.draw(Series(chart.days, values, chart.daily, first, gauge.most))


class Overview(Tab):
    def __init__(self, *below: QWidget) -> None:
        super().__init__()
        self.cards, self.note = [*map(GaugeCard, GAUGES)], label(role="muted", wrap=True)
        self._charts: dict[str, Chart] = {}
        self._track, self._first_day, self._tracks = "", "", row()
        gauges, words = row(), row(self._tracks)
        for card in self.cards:
            gauges.addWidget(card, 1)
        words.insertWidget(0, self.note, 1)
        body = column(words, *below)
        body.insertLayout(0, gauges, 1)
        self.setLayout(column(scrolling(body)))

    def prepare(self, report: LearnerReport) -> tuple[LearnerReport, dict[str, Chart]]:
        return report, charts(report)

    def fill(self, prepared: tuple[LearnerReport, dict[str, Chart]]) -> None:
        report, self._charts = prepared
        self._first_day = (
            tr("{value} on the first of these days") if any(report.period) else tr("{value} on the first day")
        )
        self.note.setText(" ".join(_notes(report)))
        track = self._track if self._track in self._charts else next(iter(self._charts))
        clear(self._tracks)
        if len(self._charts) > 1:
            titles = {title: tr(title) for title in self._charts}
            add(self._tracks, choice(tr("Kind of practice"), titles, track, self._choose))
        self._draw(track)

    def _choose(self, track: str) -> None:
        self._track = track
        self._draw(track)

    def _draw(self, track: str) -> None:
        for card in self.cards:
            card.show_chart(self._charts[track], self._first_day)


def _notes(report: LearnerReport) -> list[str]:
    notes = [tr("Large figures are the latest day's, and the dashed line is the first day.")]
    if report.history:
        return [
            *notes,
            tr("They are from {source}, as that tutor measures them.").format(source=report.source),
        ]
    notes.append(tr("Speed dips when one stops looking at the keys, and comes back with practice."))
    if report.head_down_only:
        notes.append(tr("The sensor sees {looks}.").format(looks=tr(HEAD_DOWN_ONLY)))
    if report.disputed_looks:
        notes.append(tr("Withdrawn with “That was not a look”: {count}.").format(count=report.disputed_looks))
    return notes
