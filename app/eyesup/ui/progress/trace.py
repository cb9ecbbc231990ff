"""One figure over time, as a line with a dashed mark to compare it with."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from PySide6.QtCore import QDate, QLocale, Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from eyesup.ui import theme
from eyesup.ui.widgets import column, label, on_theme
from eyesup.ui.wording import tr

MOST_DOTS = 45
DOT_PX = 6
LEAST_HEIGHT_PX = 90
EDGE = 0.12  # of the width, left free so that the first and last labels fit


class Series(NamedTuple):
    days: Sequence[date]
    values: Sequence[float | None]
    daily: bool = False  # the points lie by the calendar, and not evenly
    mark: float | None = None
    most: float | None = None  # the scale runs up to this, or else up from 0


class Trace(QWidget):
    """The plot is made after the first paint, so that the figures do not wait for pyqtgraph to load."""

    def __init__(self, name: str, colour: int, nothing: str) -> None:
        super().__init__(accessibleName=name)
        self.series = Series([], [])
        self.plot: Any = None
        self._colour, self._nothing = colour, label(nothing, "muted", wrap=True, centre=True)
        self._body = column(self._nothing)
        self.setLayout(self._body)
        self.setMinimumHeight(LEAST_HEIGHT_PX)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def values(self) -> list[float]:
        return [value for value in self.series.values if value is not None]

    def draw(self, series: Series) -> None:
        self.series = series
        values = self.values
        self._nothing.setVisible(not values)
        words = tr("From {first:.0f} to {last:.0f}")
        self.setAccessibleDescription(words.format(first=values[0], last=values[-1]) if values else "")
        if self.plot is not None:
            self._draw_line()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.plot is None and self.values:
            QTimer.singleShot(0, self, self._make_plot)

    def _make_plot(self) -> None:
        from eyesup.ui import plots

        def paint() -> None:
            pen = plots.pen(self._colour)
            self._line.setData([], [], pen=pen, symbolBrush=pen.color(), symbolPen=None, symbolSize=DOT_PX)
            self._mark.setPen(theme.colours().muted, style=Qt.PenStyle.DashLine)
            self._draw_line()

        if self.plot is not None:
            return
        self.plot = plots.plot(self.accessibleName())
        self._mark, self._line = self.plot.plot(), self.plot.plot()
        self.plot.getAxis("left").setTickDensity(0.7)
        self.plot.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)  # the wheel scrolls the page
        self._body.addWidget(self.plot)
        on_theme(self, paint)

    def _draw_line(self) -> None:
        days, values, daily, mark, most = self.series
        places = [day.toordinal() for day in days] if daily else list(range(len(days)))
        known = [place for place, value in zip(places, values, strict=True) if value is not None]
        self.plot.setVisible(bool(known))
        if not known:
            return
        first, last = places[0], places[-1]
        edge = max(last - first, 1) * EDGE
        self._line.setData(known, self.values, symbol="o" if len(known) <= MOST_DOTS else None)
        self._mark.setData(*(([], []) if mark is None else ([first - edge, last + edge], [mark, mark])))
        shown = [*self.values, *([] if mark is None else [mark])]
        heights = (min(*shown, 0.9 * most), most) if most else (0, max(*shown, 1) * 1.1)
        self.plot.setRange(xRange=(first - edge, last + edge), padding=0)
        self.plot.setYRange(*heights, padding=0.06)
        ends = dict(zip((first, last), _ends(days), strict=True))
        self.plot.getAxis("bottom").setTicks([list(ends.items())])


def _ends(days: Sequence[date]) -> list[str]:
    if days[0] == days[-1]:
        return [tr("first"), tr("latest")]
    form = "d MMM" if (days[-1] - days[0]).days < 365 else "MMM yyyy"
    return [QLocale().toString(QDate(day.year, day.month, day.day), form) for day in (days[0], days[-1])]
