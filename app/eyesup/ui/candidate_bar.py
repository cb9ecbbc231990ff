"""A row of word candidates, of which one may be chosen and one may be dwelt on."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from eyesup.ui import theme
from eyesup.ui.widgets import row
from eyesup.ui.wording import key_name, tr

SLOT_HEIGHT = 52


class Slot(QAbstractButton):
    def __init__(self, number: int | None) -> None:
        super().__init__()
        self.word, self.is_chosen, self.dwell = "", False, 0.0
        self._number = number
        self.setMinimumHeight(SLOT_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_word(self, word: str, is_chosen: bool) -> None:
        self.word, self.is_chosen = word, is_chosen
        self.setEnabled(bool(word))
        self.setAccessibleName(key_name(word) or tr("No candidate"))
        self.setAccessibleDescription(tr("chosen") if is_chosen else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shades, box = theme.colours(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(shades.accent), 2) if self.is_chosen else QPen(QColor(shades.line)))
            painter.setBrush(QColor(shades.accent_soft if self.is_chosen else shades.surface))
            painter.drawRoundedRect(box, theme.RADIUS, theme.RADIUS)
            inner = box.adjusted(theme.S, theme.XS, -theme.S, -theme.XS)
            if self.dwell:
                done = QRectF(inner.x(), inner.bottom() - theme.XS, inner.width() * self.dwell, theme.XS)
                painter.fillRect(done, QColor(shades.accent))
            if self.word and self._number:
                painter.setPen(shades.muted)
                painter.setFont(theme.font(theme.SMALL))
                painter.drawText(inner, str(self._number))
            text, font = key_name(self.word), theme.font(theme.TITLE, strong=self.is_chosen)
            room = max(inner.width() - 2 * theme.M * bool(self._number), 1)
            fit = room / max(QFontMetrics(font).horizontalAdvance(text), room)
            painter.setFont(theme.font(int(theme.TITLE * fit), strong=self.is_chosen))
            painter.setPen(shades.accent if self.is_chosen else shades.text)
            painter.drawText(inner, Qt.AlignmentFlag.AlignCenter, text)


class CandidateBar(QWidget):
    """With more words than slots, it shows the page that holds the chosen one."""

    picked = Signal(int)  # the index of a word that was clicked

    def __init__(self, slots: int, *, numbered: bool = False) -> None:
        super().__init__()
        self.slots = [Slot(place + 1 if numbered else None) for place in range(slots)]
        self._first = 0
        for place, slot in enumerate(self.slots):
            slot.clicked.connect(partial(self._pick, place))
        self.setLayout(row(*self.slots, spacing=theme.S))
        self.setAccessibleName(tr("Word candidates"))
        self.show_words(())

    def show_words(self, words: Sequence[str], chosen: int | None = None) -> None:
        self._first = (chosen or 0) // len(self.slots) * len(self.slots)
        for index, slot in enumerate(self.slots, self._first):
            slot.show_word(words[index] if index < len(words) else "", index == chosen)

    def set_dwell(self, place: int | None, share: float) -> None:
        """Fill this slot's bar from 0 to 1, and empty the others."""
        for at, slot in enumerate(self.slots):
            if slot.dwell != (dwell := share if at == place else 0.0):
                slot.dwell = dwell
                slot.update()

    def _pick(self, place: int, _checked: bool = False) -> None:
        self.picked.emit(self._first + place)
