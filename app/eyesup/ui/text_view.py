"""The lesson text: a few large lines that follow the caret."""

from bisect import bisect_right
from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent, QStaticText
from PySide6.QtWidgets import QSizePolicy

from eyesup.practice.sheet import Mark, Sheet, line_starts
from eyesup.tutor.desk import Desk
from eyesup.ui import theme
from eyesup.ui.key_input import KeyInput
from eyesup.ui.widgets import on_theme
from eyesup.ui.wording import tr

TEXT_PX, SINGLE_PX = 30, 110
LINE_SPACING = 1.75
MOST_LINES, MOST_COLUMNS = 3, 52
FEWEST_COLUMNS = 16
CARET_PX = 3
SHOWN_AS = {"\n": "↵"}
WRONG_SPACE = "·"


class TextView(KeyInput):
    """Draws a Sheet. For a view that takes no typing, set its focus policy to NoFocus."""

    def __init__(self, desk: Desk, sheet: Sheet | None = None) -> None:
        super().__init__(desk)
        self.sheet = sheet or Sheet([])
        self._held_back = ""
        self._starts, self._first, self._caret = [0], 0, 0
        self.setAccessibleName(tr("Lesson text"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.composing.connect(self._hold_back)
        on_theme(self, self.lay_out)

    def show_sheet(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.setAccessibleDescription("".join(sheet.target))
        self.updateGeometry()
        self.lay_out()

    def lay_out(self) -> None:
        """Work out the lines again, after a change of text, size or colour."""
        sheet, room = self.sheet, max(self.width() - 2 * theme.L, 1)
        size = min(self._wanted_px(), room / FEWEST_COLUMNS / 0.6, max(self.height(), 1) / LINE_SPACING)
        self._font = theme.font(
            min(self._wanted_px(), self.height() / 1.5) if sheet.single else size, mono=True
        )
        metrics = QFontMetricsF(self._font)
        self._cell = max(round(metrics.horizontalAdvance("m")), 1)
        self._line = round(self._font.pixelSize() * (1.4 if sheet.single else LINE_SPACING)) or 1
        self._inset = (self._line - metrics.height()) / 2
        self._starts = line_starts(sheet, 1 if sheet.single else min(room // self._cell, MOST_COLUMNS))
        ends = [*self._starts[1:], len(sheet.target)]
        widest = max(end - start + sheet.indent(start) for start, end in zip(self._starts, ends, strict=True))
        self._lines = max(min(self.height() // self._line, 1 if sheet.single else MOST_LINES, len(ends)), 1)
        self._left = (self.width() - widest * self._cell) // 2
        self._top = (self.height() - self._lines * self._line) // 2
        self._glyphs: dict[str, QStaticText] = {}
        self._edition = sheet.edition
        self._first, self._caret = self._first_line(), sheet.place
        self.update()

    def refresh(self, indexes: Iterable[int] = ()) -> None:
        """Repaint these characters, those with new marks, and all between the caret's old and new place."""
        if self._edition != self.sheet.edition:
            self.lay_out()
            return
        touched, self.sheet.touched = self.sheet.touched, set()
        if not touched and not indexes and self._caret == self.sheet.place and not self.sheet.single:
            return
        low, high = sorted((self._caret, self.sheet.place))
        self._caret = self.sheet.place
        if (first := self._first_line()) != self._first or self.sheet.single:
            self._first = first
            self.update()
            return
        for index in (*indexes, *touched, *range(low, high + 1)):
            self.update(self._box(index).adjusted(-CARET_PX, 0, CARET_PX, 0))

    def caret_box(self) -> QRect:
        return self._box(self.sheet.place)

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> object:
        """An input method puts its candidates beside the caret."""
        if query == Qt.InputMethodQuery.ImCursorRectangle:
            return self.caret_box()
        return super().inputMethodQuery(query)

    def sizeHint(self) -> QSize:
        return QSize(theme.READING_WIDTH, round(MOST_LINES * LINE_SPACING * self._text_px()) + theme.S)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.FIELD_WIDTH, round(LINE_SPACING * TEXT_PX))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        area, sheet, shades = event.rect(), self.sheet, theme.colours()
        with QPainter(self) as painter:
            painter.fillRect(area, QColor(shades.window))
            painter.setFont(self._font)
            for index in self._indexes_in(area):
                self._draw(painter, index, self._box(index))
            if sheet.place < len(sheet.target) and not sheet.single:
                box = self._box(sheet.place)
                caret = QRectF(
                    box.x() - CARET_PX / 2, box.y() + self._inset, CARET_PX, box.height() - 2 * self._inset
                )
                painter.fillRect(caret.toRect(), QColor(shades.accent))
            if self._held_back:
                self._draw_held_back(painter)

    def _text_px(self) -> float:
        return TEXT_PX * self.desk.settings.text_scale

    def _wanted_px(self) -> float:
        return SINGLE_PX * self.desk.settings.text_scale if self.sheet.single else self._text_px()

    def _line_of(self, index: int) -> int:
        return bisect_right(self._starts, index) - 1

    def _first_line(self) -> int:
        """One typed line stays in view above the caret, where there is room for the next as well."""
        above = 1 if self._lines >= MOST_LINES else 0
        return max(min(self._line_of(self.sheet.place) - above, len(self._starts) - self._lines), 0)

    def _box(self, index: int) -> QRect:
        line = self._line_of(index)
        column = index - self._starts[line] + self.sheet.indent(self._starts[line])
        return QRect(
            self._left + column * self._cell,
            self._top + (line - self._first) * self._line,
            self._cell,
            self._line,
        )

    def _indexes_in(self, area: QRect) -> Iterable[int]:
        top, bottom = ((y - self._top) // self._line for y in (area.top(), area.bottom()))
        left, right = ((x - self._left) // self._cell for x in (area.left(), area.right()))
        for line in range(self._first + max(top, 0), self._first + min(bottom + 1, self._lines)):
            start = self._starts[line]
            end = self._starts[line + 1] if line + 1 < len(self._starts) else len(self.sheet.target)
            origin = start - self.sheet.indent(start)
            yield from range(max(origin + left - 1, start), min(origin + right + 2, end))

    def _draw(self, painter: QPainter, index: int, box: QRect) -> None:
        shades, sheet = theme.colours(), self.sheet
        character, marks = sheet.target[index], sheet.marks.get(index)
        ink = shades.muted if index < sheet.place else shades.text
        if marks and index >= sheet.place:  # it is not mended until it has been typed again
            marks &= ~Mark.MENDED
        if marks:
            ink = self._draw_marks(painter, marks, box) or ink
            character = WRONG_SPACE if character == " " and Mark.WRONG in marks else character
        if character not in self._glyphs:
            self._glyphs[character] = QStaticText(SHOWN_AS.get(character, character))
            self._glyphs[character].setTextFormat(Qt.TextFormat.PlainText)
        painter.setPen(ink)
        painter.drawStaticText(QPointF(box.x(), box.y() + self._inset), self._glyphs[character])

    def _draw_marks(self, painter: QPainter, marks: Mark, box: QRect) -> str | None:
        """Give each mark a shape as well as a colour, and return the colour of the character."""
        shades, inset, ink = theme.colours(), round(self._inset), None
        face = box.adjusted(0, inset, 0, -inset)
        below = QRect(face.x(), face.bottom() - 1, face.width(), CARET_PX - 1)
        if Mark.AGAIN in marks:
            painter.fillRect(face, QColor(shades.accent_soft))
        if Mark.LOOKED in marks:
            painter.fillRect(face, QColor(shades.warning_soft))
            painter.fillRect(QRect(face.x(), face.y(), face.width(), CARET_PX), QColor(shades.warning))
        if Mark.WRONG in marks:
            painter.fillRect(face, QColor(shades.danger_soft))
            painter.fillRect(below, QColor(ink := shades.danger))
        elif Mark.MENDED in marks:
            painter.fillRect(
                below.adjusted(face.width() // 3, 0, -face.width() // 3, 0), QColor(ink := shades.warning)
            )
        return ink

    def _draw_held_back(self, painter: QPainter) -> None:
        shades, box = theme.colours(), self._box(self.sheet.place)
        painter.setFont(theme.font(theme.SMALL))
        painter.setPen(shades.muted)
        painter.drawText(QPointF(box.x(), box.y() + self._inset + theme.XS), self._held_back)

    def _hold_back(self, text: str) -> None:
        if text != self._held_back:
            self._held_back = text
            self.update()
