"""One target of the board as a button, so that a click, the keyboard and a screen reader reach it too."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from eyesup.recognition.head.clusters import CLUSTER_OF, CLUSTERS, SPACE
from eyesup.tutor.head_board import ROWS, Kind, Target
from eyesup.ui import theme
from eyesup.ui.wording import tr

GAP = 3  # around each target, in pixels
HUE_STEP = 4  # of nine, so that neighbouring clusters differ most
TINT, POINTED_TINT = 0.2, 0.36
LETTER_SHARE = 0.38  # of a key's shorter side
WRAPPED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap


def cluster_colour(cluster: str) -> QColor:
    return QColor.fromHslF(int(cluster) * HUE_STEP / len(CLUSTERS) % 1, 0.75, 0.52)


class Key(QAbstractButton):
    def __init__(self, board: QWidget) -> None:
        super().__init__(board)
        self.target, self.title, self.pointed = Target("", None), "", False

    def show_target(self, target: Target) -> None:
        self.target = target
        self.title = tr(target.label) if target.kind in (Kind.COMMAND, Kind.SPACE) else target.label
        self.setAccessibleName(" ".join(self.title) if target.kind is Kind.CLUSTER else self.title)
        self.setAccessibleDescription(tr("chosen") if target.chosen else "")
        self.update()

    def point(self, pointed: bool) -> None:
        if pointed != self.pointed:
            self.pointed = pointed
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shades, target = theme.colours(), self.target
        box = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            fill, edge = self._colours()
            painter.setPen(QPen(edge, 2 if target.chosen else 1))
            painter.setBrush(fill)
            painter.drawRoundedRect(box, theme.RADIUS, theme.RADIUS)
            painter.setPen(shades.accent if target.chosen else shades.text)
            if target.kind is Kind.CLUSTER:
                self._paint_letters(painter)
            else:
                self._paint_title(painter, box.adjusted(theme.S, theme.XS, -theme.S, -theme.XS))

    def _colours(self) -> tuple[QColor, QColor]:
        shades, target = theme.colours(), self.target
        if target.kind in (Kind.CLUSTER, Kind.SPACE):
            hue = cluster_colour(SPACE if target.kind is Kind.SPACE else CLUSTER_OF[target.label[0]])
            tint = POINTED_TINT if self.pointed else TINT
            return theme.blend(shades.surface, hue, tint), theme.blend(shades.surface, hue, 2 * tint)
        if target.chosen:
            return QColor(shades.accent_soft), QColor(shades.accent)
        if not target.act:
            return QColor(shades.window), QColor(shades.window)
        return QColor(shades.accent_soft if self.pointed else shades.hover), QColor(shades.line)

    def _paint_letters(self, painter: QPainter) -> None:
        width = (self.width() + 2 * GAP) / len(self.title)
        painter.setFont(theme.font(LETTER_SHARE * min(width, self.height()), strong=True))
        for number, letter in enumerate(self.title.upper()):
            place = QRectF(number * width - GAP, 0, width, self.height())
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, letter)

    def _paint_title(self, painter: QPainter, box: QRectF) -> None:
        """In the largest size that fits. A tick marks a chosen setting, so that colour is not all."""
        is_choice = self.target.box.top < 3 / ROWS or self.target.box.height > 1 / ROWS  # and no key
        text = f"✓ {self.title}" if self.target.chosen and is_choice else self.title
        sizes = [theme.TITLE] * (is_choice or self.target.kind is Kind.TEXT) + [theme.HEADING, theme.BODY]
        for size in (theme.FIGURE,) if len(text) == 1 else (*sizes, theme.SMALL):
            painter.setFont(theme.font(size, strong=self.target.kind is not Kind.TEXT))
            if box.contains(QFontMetricsF(painter.font()).boundingRect(box, WRAPPED, text)):
                break
        painter.drawText(box, WRAPPED, text)
