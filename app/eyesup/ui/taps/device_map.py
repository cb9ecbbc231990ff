"""A drawing of the phone or the glasses, which shows where to tap and where taps landed."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from eyesup.recognition.taps.gestures import Tap
from eyesup.ui import theme
from eyesup.ui.widgets import on_theme
from eyesup.ui.wording import tr

Spot = tuple[float, float]  # shares of the device's width and height

SPOTS: dict[str, Spot] = {"left": (0.0, 0.4), "right": (1.0, 0.4)}
SPOTS |= {"top-left": (1 / 6, 1 / 6), "top-right": (5 / 6, 1 / 6)}
SPOTS |= {"bottom-left": (1 / 6, 5 / 6), "bottom-right": (5 / 6, 5 / 6)}
SHAPES = {"phone": QSize(55, 100), "glasses": QSize(100, 34)}
LINE = 2


class DeviceMap(QWidget):
    def __init__(self, side_px: int) -> None:
        super().__init__(accessibleName=tr("Where taps land"))
        self._source, self._target = "phone", ""
        self._taps: Sequence[Tap] = ()
        self.setFixedSize(side_px, side_px)
        on_theme(self, self.update)

    def draw(self, source: str, taps: Sequence[Tap] = (), target: str = "") -> None:
        self._source, self._taps, self._target = source, taps, target
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, room = theme.colours(), self.rect().adjusted(theme.L, theme.S, -theme.L, -theme.S)
        body = QRectF(QPointF(), SHAPES[self._source].scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
        body.moveCenter(QRectF(room).center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours.accent if self._taps else colours.border), LINE))
            painter.setBrush(QColor(colours.accent_soft if self._taps else colours.hover))
            painter.drawPath(_phone(body) if self._source == "phone" else _glasses(body))
            painter.setPen(QPen(QColor(colours.accent), LINE))
            if self._target:
                painter.setBrush(QColor(colours.accent_soft))
                painter.drawEllipse(_at(body, SPOTS[self._target]), theme.L - LINE, theme.L - LINE)
            painter.setBrush(QColor(colours.accent))
            for spot in (
                SPOTS.get(self._target),
                *(tap.location or SPOTS.get(tap.place) for tap in self._taps),
            ):
                if spot:
                    painter.drawEllipse(_at(body, spot), theme.XS, theme.XS)


def _at(body: QRectF, spot: Spot) -> QPointF:
    return body.topLeft() + QPointF(spot[0] * body.width(), spot[1] * body.height())


def _phone(body: QRectF) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(body, theme.M, theme.M)
    path.moveTo(_at(body, (0.4, 0.05)))
    path.lineTo(_at(body, (0.6, 0.05)))
    return path


def _glasses(body: QRectF) -> QPainterPath:
    path = QPainterPath()
    for left in (0.05, 0.55):
        path.addRoundedRect(QRectF(_at(body, (left, 0)), _at(body, (left + 0.4, 1))), theme.L, theme.L)
    for start, end in ((0, 0.05), (0.45, 0.55), (0.95, 1)):
        path.moveTo(_at(body, (start, 0.4)))
        path.lineTo(_at(body, (end, 0.4)))
    return path
