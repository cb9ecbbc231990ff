"""What is drawn over the board: the pointer, a word's trail, the practice's guide and calibration's cue."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from eyesup.calibration.head import Cue, RangeFinder
from eyesup.recognition.head.clusters import KEYS, Point
from eyesup.tutor import head_pages as pages
from eyesup.tutor.head import HeadTyping
from eyesup.tutor.head_board import BOARD, Kind, from_reach, on_board
from eyesup.ui import theme

DOT, RING, CUE_RING = 8, 22, 30  # radii in pixels
STROKE = 5
SHOWN_POINTS = 400
FULL_TURN = 360 * 16  # in Qt's units of angle


class Overlay(QWidget):
    def __init__(self, board: QWidget, head: HeadTyping) -> None:
        super().__init__(board)
        self._board, self._head = board, head
        self._drawn = QRect()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def follow(self) -> None:
        """Repaint only around the pointer or the cue, since this happens at every pose."""
        finder, place = self._head.finder, self._head.pointer
        if finder and finder.cue:
            place = from_reach(finder.cue.value)
        reach = CUE_RING + STROKE
        now = QRect()
        if place:
            now = (
                QRectF(self._within(place), self._within(place))
                .adjusted(-reach, -reach, reach, reach)
                .toRect()
            )
        self.update(now | self._drawn)
        self._drawn = now

    def paintEvent(self, event: QPaintEvent) -> None:
        head, shades = self._head, theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if head.finder:
                self._paint_cues(painter, head.finder)
                return
            if head.maker is pages.keyboard and not head.lost:
                self._paint_lines(painter)
            if (
                (focused := self._board.focusWidget())
                and focused.hasFocus()
                and focused.parent() is self._board
            ):
                painter.setPen(_pen(shades.text, 3))
                painter.drawRoundedRect(focused.geometry().adjusted(2, 2, -2, -2), theme.RADIUS, theme.RADIUS)
            if head.pointer:
                self._paint_pointer(painter, head.pointer)

    def _at(self, place: Point) -> QPointF:
        return QPointF(place[0] * self.width(), place[1] * self.height())

    def _within(self, place: Point) -> QPointF:
        """A pointer that has left the board stays at its edge, to show the way back."""
        at = self._at(place)
        return QPointF(min(max(at.x(), DOT), self.width() - DOT), min(max(at.y(), DOT), self.height() - DOT))

    def _line(self, keys: Iterable[Point]) -> QPolygonF:
        return QPolygonF([self._at(on_board(place)) for place in keys])

    def _paint_lines(self, painter: QPainter) -> None:
        head, shades = self._head, theme.colours()
        painter.save()
        painter.setOpacity(0.45)
        if head.practice and head.practice.step:
            word = [KEYS[letter] for letter in head.practice.step[0]]
            guide = self._line([*word, (word[-1][0], KEYS[" "][1])] if head.composer.trail else word)
            painter.setPen(_pen(shades.text, 3, Qt.PenStyle.DotLine))
            painter.drawPolyline(guide)
            painter.setPen(_pen(shades.text, 3))
            painter.drawEllipse(guide.first(), CUE_RING, CUE_RING)
        if trail := head.composer.trail:
            points = list(trail.points)
            painter.setPen(_pen(shades.accent, STROKE))
            painter.drawPolyline(
                self._line(point[1:] for point in points[:: len(points) // SHOWN_POINTS + 1])
            )
        painter.restore()

    def _paint_pointer(self, painter: QPainter, place: Point) -> None:
        shades, at = theme.colours(), self._within(place)
        dwell = self._head.dwell
        painter.setOpacity(0.8)
        if (
            dwell.share and dwell.target and dwell.target.kind is not Kind.CANDIDATE
        ):  # a word must stay legible
            _paint_ring(painter, at, RING, dwell.share)
        painter.setPen(_pen(shades.surface if BOARD.holds(place) else shades.muted, 2))
        painter.setBrush(QColor(shades.accent if BOARD.holds(place) else shades.surface))
        painter.drawEllipse(at, DOT, DOT)

    def _paint_cues(self, painter: QPainter, finder: RangeFinder) -> None:
        if self._head.lost or not finder.cue:
            return
        shades = theme.colours()
        _paint_ring(painter, self._at(from_reach(finder.cue.value)), CUE_RING - STROKE, finder.share)
        painter.setPen(Qt.PenStyle.NoPen)
        for cue in Cue if finder.whole else [finder.cue]:
            radius = theme.M if cue is finder.cue else theme.XS
            painter.setBrush(QColor(shades.accent if cue is finder.cue else shades.border))
            painter.drawEllipse(self._at(from_reach(cue.value)), radius, radius)


def _pen(colour: str | QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def _paint_ring(painter: QPainter, centre: QPointF, radius: float, share: float) -> None:
    shades, box = theme.colours(), QRectF(centre, centre).adjusted(-radius, -radius, radius, radius)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(_pen(theme.blend(shades.surface, shades.accent, 0.25), STROKE))
    painter.drawEllipse(box)
    painter.setPen(_pen(shades.accent, STROKE))
    painter.drawArc(box, FULL_TURN // 4, -round(FULL_TURN * share))
