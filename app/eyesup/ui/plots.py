"""A pyqtgraph plot in the theme's colours. Importing this takes a fifth of a second."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QPen

from eyesup.ui import theme
from eyesup.ui.widgets import on_theme

GRID_ALPHA = 0.12


def plot(name: str, *, left: str = "", bottom: str = "", dates: bool = False) -> Any:
    """A PlotWidget for a card, which the mouse cannot drag. With `dates`, x is seconds since 1970."""
    widget = pg.PlotWidget(axisItems={"bottom": pg.DateAxisItem()} if dates else None, enableMenu=False)
    widget.setAccessibleName(name)
    widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    widget.setMouseEnabled(x=False, y=False)
    widget.setAntialiasing(True)
    widget.hideButtons()
    widget.showGrid(y=True, alpha=GRID_ALPHA)

    def paint() -> None:
        widget.setBackground(theme.colours().surface)
        for side, title in (("left", left), ("bottom", bottom)):
            axis = widget.getAxis(side)
            axis.setStyle(tickFont=theme.font(theme.SMALL), tickLength=0, maxTickLevel=1)
            axis.setPen(theme.colours().border)
            axis.setTextPen(theme.colours().muted)
            axis.enableAutoSIPrefix(False)
            if title:
                axis.setLabel(title, color=theme.colours().muted)

    on_theme(widget, paint)
    return widget


def pen(series: int = 0, width: float = 2, *, dashed: bool = False) -> QPen:
    """Widths above 1 are slow to draw, so live traces should ask for 1."""
    colours = theme.colours().series
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    made: QPen = pg.mkPen(colours[series % len(colours)], width=width, style=style)
    return made
