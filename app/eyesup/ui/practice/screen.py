"""The Practice screen, which shows the exercise or else its result."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget

from eyesup.ui.practice.exercise import ExerciseView
from eyesup.ui.widgets import listen

if TYPE_CHECKING:
    from eyesup.ui.practice.result import ResultView
    from eyesup.ui.window import Window


class PracticeScreen(QStackedWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window = window
        self.exercise = ExerciseView(window, self.choose_lesson)
        self.addWidget(self.exercise)
        listen(self, window.typing.changed, self._show)
        self._show()

    @cached_property
    def result(self) -> "ResultView":
        from eyesup.ui.practice.result import ResultView

        view = ResultView(self._window, self.choose_lesson)
        self.addWidget(view)
        return view

    def choose_lesson(self) -> None:
        from eyesup.ui.course.picker import LessonPicker

        self._window.push(LessonPicker(self._window))

    def showEvent(self, event: QShowEvent) -> None:
        self._window.typing.show(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._window.typing.show(False)

    def _show(self) -> None:
        view = self.result if self._window.typing.result else self.exercise
        changed = view.refresh()
        self.setCurrentWidget(view)
        self.setFocusProxy(view)
        if changed and self.isVisible():
            view.setFocus()
