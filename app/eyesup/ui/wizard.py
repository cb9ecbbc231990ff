"""The one frame of all wizards: numbered steps, with Back, Next and Cancel."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from eyesup.ui import theme
from eyesup.ui.widgets import STRETCH, button, column, label, literal, row, set_tone
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window


class Step(QWidget):
    """One page. `setFocusProxy` names the widget that takes the keys; otherwise Next does."""

    changed = Signal()

    def __init__(self, title: str, *, ready: bool = True, next_text: str = "") -> None:
        super().__init__()
        self.title, self.ready, self.next_text = title, ready, next_text

    def set_ready(self, ready: bool) -> None:
        """Allow or forbid Next."""
        self.ready = ready
        self.changed.emit()

    def enter(self) -> None:
        """The step has come into view."""

    def leave(self) -> None:
        """The step is out of view, or the wizard is closing: let go of watches, jobs and timers."""


class Wizard(QWidget):
    """Show it with `window.push(wizard)`. It leaves the window when it is finished or cancelled."""

    closed = Signal(bool)  # whether it was finished

    def __init__(self, window: "Window", title: str, steps: Sequence[Step], *, cancel_text: str = "") -> None:
        super().__init__()
        self.steps = steps
        self.step: Step | None = None
        self._window, self._finished = window, False
        self._pages = QStackedWidget()
        self._marks = [label(role="badge") for _ in steps]
        self.back_button = button(tr("Back"), lambda: self.go(self._pages.currentIndex() - 1))
        self.next_button = button("", self.advance, "primary")
        self.cancel_button = button(cancel_text or tr("Cancel"), lambda: window.pop(self), "quiet")
        for step in steps:
            self._pages.addWidget(step)
            step.changed.connect(self._refresh)
        buttons = row(self.cancel_button, STRETCH, self.back_button, self.next_button)
        body = column(row(*self._marks, STRETCH, spacing=theme.S), buttons, spacing=theme.L)
        body.insertWidget(1, self._pages, 1)
        body.setContentsMargins(theme.L, 0, theme.L, theme.L)
        self.setLayout(body)
        self.setWindowTitle(title)

    def opened(self) -> None:
        self.go(0)

    def dismissed(self) -> None:
        self._leave()
        self.closed.emit(self._finished)

    def go(self, index: int) -> None:
        self._leave()
        self.step = step = self.steps[index]
        self._pages.setCurrentIndex(index)
        self._refresh()
        (step if step.focusProxy() or not step.ready else self.next_button).setFocus()
        step.enter()

    def advance(self) -> None:
        if self.step is self.steps[-1]:
            self._finished = True
            self._window.pop(self)
        else:
            self.go(self._pages.currentIndex() + 1)

    def _leave(self) -> None:
        step, self.step = self.step, None
        if step:
            step.leave()

    def _refresh(self) -> None:
        index = self._pages.currentIndex()
        step = self.steps[index]
        for number, mark in enumerate(self._marks):
            mark.setText(f"{'✓' if number < index else number + 1}  {self.steps[number].title}")
            set_tone(mark, "accent" if number == index else "")
        self.back_button.setVisible(index > 0)
        self.next_button.setText(
            literal(step.next_text or (tr("Done") if step is self.steps[-1] else tr("Next")))
        )
        self.next_button.setEnabled(step.ready)
