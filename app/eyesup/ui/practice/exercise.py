"""The exercise: its text, one line of status, and the keyboard."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QSizePolicy, QWidget

from eyesup.practice.attempt import LiveAttempt
from eyesup.practice.looks import POINTS_A_LOOK
from eyesup.practice.result import looks_in
from eyesup.signals.messages import KeyPress
from eyesup.ui import theme
from eyesup.ui.keyboard_view import KeyboardView
from eyesup.ui.practice.status import Status
from eyesup.ui.text_view import TextView
from eyesup.ui.widgets import STRETCH, button, column, label, listen, row
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

CLOCK_MS = 250


class ExerciseView(QWidget):
    def __init__(self, window: "Window", choose_lesson: Callable[[], object]) -> None:
        super().__init__()
        self._window, self._typing = window, window.typing
        self._live: LiveAttempt | None = None
        self.text, self.keyboard = TextView(window.desk), KeyboardView(self._typing.layout)
        self.title, self.note = label(role="heading"), label(role="muted", wrap=True)
        self.looks, self.count = label(role="badge", tone="warning"), label(role="badge")
        self.reading, self.status = label(role="figure", centre=True), Status(window, self.text)
        self.restart = button(tr("Restart"), self._typing.restart, "quiet", icon="restart")
        self._clock = QTimer(self, interval=CLOCK_MS)
        self._lay_out(lesson_button(choose_lesson))
        self.setFocusProxy(self.text)
        self._clock.timeout.connect(self._show_count)
        self.text.typed.connect(self._type)
        self.text.erased.connect(self._erase)
        self.text.focus_lost.connect(self._typing.pause)
        listen(self, self._typing.judged, self._show_looks)

    def refresh(self) -> bool:
        """Show the attempt as it now is, and say whether it is another one."""
        live, exercise = self._typing.attempt, self._typing.attempt.exercise
        another, self._live = live is not self._live, live
        if another:
            self.title.setText(exercise.title)
            self.note.setText(exercise.note)
            self.reading.setVisible(bool(live.reading))
            self.count.setVisible(bool(exercise.seconds or exercise.one_at_a_time))
            self.restart.setVisible(not exercise.test)
            self.keyboard.set_layout(self._typing.layout)
            self.keyboard.setVisible(self._window.desk.settings.show_keyboard and not exercise.hide_keyboard)
            self.text.show_sheet(live.sheet)
            self._show_looks()
        (self._clock.start if exercise.seconds and live.events else self._clock.stop)()
        self._show_count()
        self.status.refresh()
        return another

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._typing.restart()
        elif event.key() == Qt.Key.Key_Pause or event.matches(QKeySequence.StandardKey.Print):
            self._typing.pause()
        elif event.matches(QKeySequence.StandardKey.New):
            self._typing.skip()
        elif event.matches(QKeySequence.StandardKey.Undo):
            self._typing.undo()
        else:
            event.ignore()

    def _lay_out(self, lessons: QWidget) -> None:
        self.restart.setToolTip(tr("Esc"))
        for words in (self.title, self.reading):
            words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        top = row(self.looks, self.count, self.restart, lessons, spacing=theme.S)
        top.insertLayout(0, column(self.title, self.note, spacing=0), 1)
        body = column(top, STRETCH, self.reading, self.text, self.status, STRETCH, self.keyboard, spacing=0)
        body.setContentsMargins(theme.L, 0, theme.L, theme.L)
        self.setLayout(body)

    def _type(self, press: KeyPress) -> None:
        if self.text.caps_lock:
            self._typing.note_caps_lock()
        self._typing.type(press)
        self.text.refresh()
        # The letter is painted now, and need not wait for the keyboard.
        QCoreApplication.sendPostedEvents(self._window, QEvent.Type.UpdateRequest)
        self._follow()

    def _erase(self, press: KeyPress, word: bool) -> None:
        self._typing.erase(press, word)
        self._follow()

    def _follow(self) -> None:
        live = self._typing.attempt
        due = live.due
        self.text.refresh()
        self.keyboard.show_next(None if due in live.exercise.unlit and not live.struggling else due)
        self.status.follow(live)
        if live.reading:
            word = live.sheet.target[: live.sheet.place + 1].count(" ")
            self.reading.setText(live.reading[word] if theme.has_kana() else "")
        elif live.sheet.single:
            self._show_count()

    def _show_looks(self) -> None:
        live = self._typing.attempt
        charged = sum(look.penalised for look in looks_in(live.record()))
        words = tr("Looks: {count}").format(count=charged)
        if live.penalty == "points":
            words += tr(" (−{points} points)").format(points=charged * POINTS_A_LOOK)
        self.looks.setText(words)
        self.looks.setVisible(charged > 0)
        self._follow()

    def _show_count(self) -> None:
        sheet, left_s = self._typing.attempt.sheet, self._typing.seconds_left
        if self._typing.result:
            self._clock.stop()
        elif left_s is not None:
            self.count.setText(tr("{seconds} s left").format(seconds=math.ceil(left_s)))
        elif sheet.single:
            self.count.setText(tr("{done} of {all}").format(done=sheet.place, all=len(sheet.target)))


def lesson_button(choose_lesson: Callable[[], object]) -> QWidget:
    made = button(tr("Lessons"), choose_lesson, icon="book")
    made.setShortcut("Ctrl+L")
    made.setToolTip("Ctrl+L")
    return made
