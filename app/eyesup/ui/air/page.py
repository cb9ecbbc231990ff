"""The upper half of the Air screen: the free text, or a lesson and then its result."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget

from eyesup.tutor.air import AirTyping
from eyesup.ui import theme
from eyesup.ui.panels import Stat
from eyesup.ui.text_view import TextView
from eyesup.ui.widgets import STRETCH, button, column, holder, label, named, row
from eyesup.ui.wording import percent, tr, whole

SHOWN_CHARACTERS = 5000  # of a longer text only the end is shown, so that each word is drawn at once


class Page(QStackedWidget):
    def __init__(self, air: AirTyping) -> None:
        super().__init__()
        self._air, self._shown = air, ""
        self._pending_at = 0
        self.text = named(tr("Your text"), QPlainTextEdit(readOnly=True, undoRedoEnabled=False))
        self.text.setPlaceholderText(
            tr("For each letter, press the finger that would type it. Then take your word from below.")
        )
        self.text.setFont(theme.font(theme.TITLE))
        self.target, self.written = TextView(air.desk), label(role="muted", centre=True, wrap=True)
        self.speed, self.accuracy = Stat(tr("Words a minute")), Stat(tr("Accuracy"))
        again = button(tr("Next lesson"), lambda: air.start(air.mode), "primary", icon="next")
        figures = row(STRETCH, self.speed, self.accuracy, again, STRETCH, spacing=2 * theme.XL)
        self._lesson = holder(column(self.target, self.written, spacing=0))
        self.result = holder(column(STRETCH, figures, STRETCH))
        for view in (self.text, self.target):
            view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for page in (self.text, self._lesson, self.result):
            self.addWidget(page)

    def refresh(self) -> None:
        lesson, text = self._air.lesson, self._air.composer.writing.text
        if not lesson:
            self._show_text(text[-SHOWN_CHARACTERS:], self._air.composer.pending)
        elif lesson.result:
            self.speed.set(whole(lesson.result.wpm))
            self.accuracy.set(percent(lesson.result.accuracy))
        else:
            self.target.show_sheet(lesson.sheet)
            count = tr("{place} of {all}").format(place=lesson.sheet.place + 1, all=len(lesson.sheet.target))
            self.written.setText(count if lesson.sheet.single else text)
        self.setCurrentWidget(self.text if not lesson else self.result if lesson.result else self._lesson)

    def _show_text(self, text: str, pending: str) -> None:
        """The text, and after it, underlined, the candidate that would be taken."""
        if text != self._shown:
            self._shown = text
            self.text.setCurrentCharFormat(QTextCharFormat())
            self.text.setPlainText(text)
            self._pending_at = self.text.document().characterCount() - 1
        look, cursor = QTextCharFormat(), QTextCursor(self.text.document())
        look.setFontUnderline(True)
        look.setForeground(QColor(theme.colours().accent))
        cursor.setPosition(self._pending_at)
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(pending, look)
        self.text.moveCursor(QTextCursor.MoveOperation.End)
