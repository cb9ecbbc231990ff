"""The check as a picture: every key's score, against the line above which it counts as a look."""

import pyqtgraph as pg
from PySide6.QtWidgets import QWidget

from eyesup.calibration.check import Check
from eyesup.ui import theme
from eyesup.ui.plots import plot
from eyesup.ui.widgets import column, label, on_theme
from eyesup.ui.wording import tr

MARK_PX = 9
REACH = 1.6  # scores beyond this are drawn at it


class ScoresPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._check = Check()
        self._plot = plot(tr("The score of each key in the check"), bottom=tr("seconds"))
        self._plot.setMinimumHeight(3 * theme.XL)
        self._plot.showGrid(y=False)
        self._plot.setYRange(-REACH, REACH)
        self._plot.getAxis("left").setTicks([[(1, tr("Looked")), (-1, tr("Did not"))]])
        key = tr("▼ told to look down    ● told to look at the screen    Above the line counts as a look.")
        body = column(label(key, "small", centre=True), spacing=theme.XS)
        body.insertWidget(0, self._plot, 1)
        self.setLayout(body)
        on_theme(self, self._draw)

    def show_check(self, check: Check) -> None:
        self._check = check
        self._draw()

    def _draw(self) -> None:
        shades = theme.colours()
        self._plot.clear()
        self._plot.addItem(pg.InfiniteLine(0, angle=0, pen=pg.mkPen(shades.border)))
        for looked, symbol, shade in ((False, "o", shades.series[0]), (True, "t", shades.series[1])):
            keys = [key for key in self._check.keys if key[2] is looked]
            times, scores = [key[0] for key in keys], [max(-REACH, min(key[1], REACH)) for key in keys]
            self._plot.addItem(
                pg.ScatterPlotItem(times, scores, symbol=symbol, size=MARK_PX, pen=None, brush=shade)
            )
