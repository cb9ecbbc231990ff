"""The on-screen keyboard: finger colours, the next key and its finger, or a heat map."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QRegion, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from eyesup.keyboard.fingers import Finger
from eyesup.keyboard.layout import Key, Layout, Press
from eyesup.ui import theme
from eyesup.ui.widgets import on_theme
from eyesup.ui.wording import key_name, tr

COLUMNS, ROWS = 15, 5
HAND_ROWS = 0.95
LARGEST_KEY_PX, SMALLEST_KEY_PX = 58, 24
TINT = 0.2  # how much of its finger's colour a key has
HOTTEST_TINT = 0.55  # keeps a label's contrast on the hottest key
BUMPS = ("AC04", "AC07")
FINGER_LENGTHS = (0.46, 0.64, 0.72, 0.64, 0.3)  # pinky to thumb, in keys

_CENTRE = Qt.AlignmentFlag.AlignCenter


class KeyboardView(QWidget):
    """Draws the resting board once; a key then costs two small patches."""

    key_clicked = Signal(object)  # a Key

    def __init__(self, layout: Layout, *, hands: bool = True) -> None:
        super().__init__()
        self.keyboard = layout
        self.caption = ""
        self.lit: tuple[Key, ...] = ()
        self._rows = ROWS + (HAND_ROWS if hands else 0)
        self._heat: Mapping[str, tuple[float, str]] | None = None
        self._hints: dict[str | None, tuple[tuple[Key, ...], str, QRegion]] = {}
        self._next: str | None = None
        self._board: QPixmap | None = None
        self._unit, self._left = 0, 0
        self.setAccessibleName(tr("On-screen keyboard"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, hands)
        on_theme(self, self._redraw)

    def set_layout(self, layout: Layout) -> None:
        if layout is not self.keyboard:
            self.keyboard = layout
            self._redraw()

    def set_heat(self, heat: Mapping[str, tuple[float, str]]) -> None:
        """Colour keys by a heat from 0 to 1, with a figure on each, by position. The others are plain."""
        self._heat = heat
        self._redraw()

    def show_next(self, character: str | None) -> None:
        """Light the keys and fingers that type it."""
        if character != self._next:
            before = self._hint(self._next)[2]
            self._next = character
            self.lit, self.caption, region = self._hint(character)
            self.update(region + before)

    def sizeHint(self) -> QSize:
        return QSize(COLUMNS * LARGEST_KEY_PX, round(self._rows * LARGEST_KEY_PX))

    def minimumSizeHint(self) -> QSize:
        return QSize(COLUMNS * SMALLEST_KEY_PX, round(self._rows * SMALLEST_KEY_PX))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._unit = int(min(self.width() / COLUMNS, self.height() / self._rows))
        self._left = (self.width() - COLUMNS * self._unit) // 2
        self._redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for key in self.keyboard.keys:
            if self._key_box(key).contains(event.position()):
                self.key_clicked.emit(key)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._board is None or self._board.devicePixelRatio() != self.devicePixelRatio():
            self._board = self._draw_board()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._board)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            shades = theme.colours()
            for key in self.lit:
                self._draw_key(painter, key, QColor(shades.accent), shades.on_accent)
            if self.lit and self._rows > ROWS:
                for key in self.lit:
                    self._draw_finger(painter, key.finger, QColor(shades.accent))
                painter.setPen(shades.muted)
                painter.setFont(theme.font(max(self._unit * 0.3, theme.SMALL)))
                painter.drawText(self._caption_box(), _CENTRE | Qt.TextFlag.TextWordWrap, self.caption)

    def _redraw(self) -> None:
        self._board = None
        self._hints.clear()
        self.lit, self.caption, _ = self._hint(self._next)
        self.update()

    def _hint(self, character: str | None) -> tuple[tuple[Key, ...], str, QRegion]:
        if character not in self._hints:
            presses = self.keyboard.presses(character or "")
            keys = tuple(key for press in presses for key in (press.key, *press.modifiers))
            region = QRegion(self._caption_box())
            for key in keys:
                region += self._key_box(key).toAlignedRect()
                region += self._finger_box(key.finger).toAlignedRect()
            self._hints[character] = keys, tr(", then ").join(map(_describe, presses)), region
        return self._hints[character]

    def _key_box(self, key: Key) -> QRectF:
        unit, gap = self._unit, max(self._unit // 20, 1)
        box = QRectF(self._left + key.x * unit, key.y * unit, key.width * unit, key.height * unit)
        return box.adjusted(gap, gap, -gap, -gap)

    def _finger_box(self, finger: Finger) -> QRectF:
        place = finger - 1 if finger.is_left else len(Finger) - finger
        width, length = 0.27, FINGER_LENGTHS[place]
        outer = 1.9 + place * 0.34
        x = outer if finger.is_left else COLUMNS - outer - width
        unit = self._unit
        return QRectF(self._left + x * unit, (self._rows - length) * unit - 1, width * unit, length * unit)

    def _caption_box(self) -> QRect:
        unit = self._unit
        return QRect(self._left + round(3.7 * unit), round(5.1 * unit), round(7.6 * unit), round(0.85 * unit))

    def _draw_board(self) -> QPixmap:
        shades, ratio = theme.colours(), self.devicePixelRatio()
        board = QPixmap(self.size() * ratio)
        board.setDevicePixelRatio(ratio)
        opaque = self.testAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        board.fill(shades.window if opaque else Qt.GlobalColor.transparent)
        with QPainter(board) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for key in self.keyboard.keys:
                typing_key = bool(key.levels[0].strip())
                self._draw_key(
                    painter, key, self._resting_colour(key), shades.text if typing_key else shades.muted
                )
            for finger in Finger if self._rows > ROWS else ():
                self._draw_finger(
                    painter, finger, theme.blend(shades.surface, theme.finger_colour(finger), 0.4)
                )
        return board

    def _resting_colour(self, key: Key) -> QColor:
        shades = theme.colours()
        if self._heat is not None:
            heat, _ = self._heat.get(key.position, (0.0, ""))
            return theme.blend(shades.hover, shades.series[1], heat * HOTTEST_TINT)
        if not key.levels[0].strip():
            return QColor(shades.hover)
        return theme.blend(shades.surface, theme.finger_colour(key.finger), TINT)

    def _draw_key(self, painter: QPainter, key: Key, fill: QColor, ink: str) -> None:
        box, unit = self._key_box(key), self._unit
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        painter.drawRoundedRect(box, unit / 7, unit / 7)
        painter.setPen(ink)
        shifted = key.levels[1] if key.levels[1] != key.label else ""
        small = self._heat.get(key.position, (0, ""))[1] if self._heat is not None else shifted
        if small:
            upper, lower = box.adjusted(0, 0, 0, -unit * 0.4), box.adjusted(0, unit * 0.36, 0, 0)
            small_box, box = (upper, lower) if self._heat is None else (lower, upper)
            painter.setFont(theme.font(unit * 0.26))
            painter.drawText(small_box, _CENTRE, small)
        painter.setFont(theme.font(unit * (0.34 if key.levels[0].strip() else 0.25)))
        painter.drawText(box, _CENTRE, key.label)
        if key.position in BUMPS and self._heat is None:
            middle, reach = QPointF(box.center().x(), box.bottom() - unit * 0.13), QPointF(unit * 0.12, 0)
            painter.drawLine(middle - reach, middle + reach)

    def _draw_finger(self, painter: QPainter, finger: Finger, fill: QColor) -> None:
        box = self._finger_box(finger)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        painter.drawRoundedRect(box, box.width() / 2, box.width() / 2)


def _describe(press: Press) -> str:
    name = press.key.label or key_name(press.key.levels[0])
    words = tr("{key} with the {finger}").format(key=name, finger=tr(press.key.finger.title))
    names = {"LFSH": tr("left Shift"), "RTSH": tr("right Shift"), "RALT": tr("right Alt")}
    held = " + ".join(names[modifier.position] for modifier in press.modifiers)
    return tr("hold {held}, {press}").format(held=held, press=words) if held else words
