"""The strokes of the word under way, each as its finger's letters, or a line of guidance in their place."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from eyesup.keyboard.fingers import Finger
from eyesup.ui import theme
from eyesup.ui.wording import tr

HEIGHT = theme.XL + theme.XS


class StrokesView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.strokes: Sequence[tuple[Finger, str]] = ()
        self.setFixedHeight(HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(tr("Strokes so far"))

    def show_strokes(self, text: str, strokes: Sequence[tuple[Finger, str]] = ()) -> None:
        self.text, self.strokes = text, strokes
        self.setAccessibleDescription(", ".join([text, *(tr(finger.title) for finger, _ in strokes)]))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shades = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(strong=True))
            painter.setPen(shades.text)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, self.text)
            left = 1 + painter.fontMetrics().horizontalAdvance(self.text) + theme.S * bool(self.text)
            painter.setFont(theme.font(mono=True))
            widths = [painter.fontMetrics().horizontalAdvance(text) + theme.L for _, text in self.strokes]
            left = min(left, self.width() - sum(widths))  # a long word keeps its newest strokes in view
            for (finger, letters), width in zip(self.strokes, widths, strict=True):
                chip = QRectF(left, theme.XS, width - theme.XS, HEIGHT - 2 * theme.XS)
                painter.setPen(QPen(theme.finger_colour(finger)))
                painter.setBrush(theme.blend(shades.surface, theme.finger_colour(finger), 0.15))
                painter.drawRoundedRect(chip, theme.RADIUS, theme.RADIUS)
                painter.setPen(shades.text)
                painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, letters)
                left += width
