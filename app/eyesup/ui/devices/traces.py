"""The last few seconds of any device's channels, as live plots."""

from collections import deque
from html import escape
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from eyesup.signals.block import Block
from eyesup.ui import plots, theme
from eyesup.ui.widgets import clear, column, listen
from eyesup.ui.wording import tr

SHOWN_S = 6.0
DRAW_EVERY_S = 0.07
AXIS_WIDTH, LEAST_HEIGHT = 44, 64
LABEL_ROOM = 0.2  # of the axis, so that the labels at its two ends are not cut off
# Lines differ in pattern as well as in colour. Each has the characters that draw it in the legend.
PATTERNS = (
    (Qt.PenStyle.SolidLine, "——"),
    (Qt.PenStyle.DashLine, "– –"),
    (Qt.PenStyle.DotLine, "····"),
    (Qt.PenStyle.DashDotLine, "– ·"),
)


class Group(NamedTuple):
    title: str
    least_span: float  # so that the noise of a still head does not fill the plot
    names: dict[str, str]  # by channel, the one that shows a look first


GROUPS = (
    Group("Acceleration (g)", 0.5, {"acc_y": "forward", "acc_x": "right", "acc_z": "up"}),
    Group("Turning (°/s)", 60, {"gyro_x": "nod", "gyro_y": "tilt", "gyro_z": "turn"}),
    Group(
        "Eye electrodes", 400, {"eog_v": "vertical", "eog_h": "sideways", "eog_l": "left", "eog_r": "right"}
    ),
    Group("Head (°)", 30, {"pitch": "up", "yaw": "turn", "roll": "tilt"}),
    Group("Eyes", 0.5, {"openness": "open", "lid": "lid", "iris_y": "iris down", "iris_x": "iris sideways"}),
    Group("Palm height (mm)", 100, {"left_palm_y": "left", "right_palm_y": "right"}),
)


class Traces(QWidget):
    """Give it each block with `add`. It draws as they come, and only while it is in view."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Live traces"))
        self.curves: dict[str, Any] = {}
        self._plots: list[tuple[Group, Any]] = []
        self._blocks: deque[Block] = deque()
        self._channels: tuple[str, ...] = ()  # that the plots are made for
        self._ends: dict[str, list[float]] = {}  # of each plot's axis
        self._drawn_s = -np.inf
        self._body = column(spacing=theme.XS)
        self.setLayout(self._body)
        listen(self, theme.changed, self._remove_plots)

    def add(self, block: Block) -> None:
        if block.channels != self._channels:
            self._remove_plots()
            self._build(block)
        self.show()
        self._blocks.append(block)
        end_s = block.times[-1]
        while self._blocks[0].times[-1] < end_s - SHOWN_S:
            self._blocks.popleft()
        if self.isVisible() and end_s - self._drawn_s >= DRAW_EVERY_S:
            self._drawn_s = end_s
            self._draw(Block.join(self._blocks).shifted(-end_s))

    def clear(self) -> None:
        """Hide until the next block. The plots are kept, as making them again would hold the window up."""
        self._blocks.clear()
        self._drawn_s = -np.inf
        self.hide()

    def _remove_plots(self) -> None:
        self.clear()
        self._ends.clear()
        self._plots, self.curves, self._channels = [], {}, ()
        clear(self._body)

    def _build(self, block: Block) -> None:
        self._channels = block.channels
        for group in GROUPS:
            if not (channels := [channel for channel in group.names if block.has(channel)]):
                continue
            widget = plots.plot(tr(group.title))
            legend = [f'<span style="font-weight: 600">{escape(tr(group.title))}</span>']
            for series, (channel, (style, sample)) in enumerate(zip(channels, PATTERNS, strict=False)):
                pen = plots.pen(series, width=1)
                pen.setStyle(style)
                self.curves[channel] = widget.plot(pen=pen, connect="finite")
                name = escape(tr(group.names[channel]))
                legend.append(f'<b style="color: {pen.color().name()}">{sample}</b> {name}')
            shade, size = theme.colours().muted, f"{theme.SMALL}px"
            widget.setTitle("&nbsp; &nbsp;".join(legend), color=shade, size=size, justify="left")
            widget.hideAxis("bottom")
            widget.getAxis("left").setWidth(AXIS_WIDTH)
            widget.setXRange(-SHOWN_S, 0, padding=0)
            widget.setMinimumHeight(LEAST_HEIGHT)
            widget.setSizePolicy(self.sizePolicy().Policy.Ignored, self.sizePolicy().Policy.Ignored)
            self._body.addWidget(widget, 1)
            self._plots.append((group, widget))

    def _draw(self, shown: Block) -> None:
        for channel, curve in self.curves.items():
            curve.setData(shown.times, shown[channel])
        for group, widget in self._plots:
            values = shown.pick(tuple(group.names))
            if len(values := values[np.isfinite(values)]):
                # In whole steps, so that the axis stands still.
                step = group.least_span / 2
                low, high = np.floor(values.min() / step), np.ceil(values.max() / step)
                ends = [step * low, step * max(high, low + 2)]
                if ends != self._ends.get(group.title):
                    self._ends[group.title] = ends
                    widget.setYRange(*ends, padding=LABEL_ROOM)
                    widget.getAxis("left").setTicks([[(end, f"{end + 0:g}") for end in ends]])
