"""The larger shared parts: cards, figures, setting rows, banners, empty screens and running jobs."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from eyesup.errors import UserError
from eyesup.tutor.jobs import Job, Progress
from eyesup.tutor.notice import Loop
from eyesup.tutor.writer import rethrow
from eyesup.ui import theme
from eyesup.ui.widgets import (
    STRETCH,
    Item,
    Tone,
    add,
    button,
    centred,
    clear,
    column,
    label,
    picture,
    progress_bar,
    row,
    set_tone,
)
from eyesup.ui.wording import UNDEFINED, tr

Action = tuple[str, Callable[[], object]]  # a button's text, and what it does


class Card(QFrame):
    """A titled surface. More can be added to `body`."""

    def __init__(self, title: str, *items: Item) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.body = column(*([label(title, "heading")] if title else []), *items, margin=theme.L)
        self.setLayout(self.body)


class Stat(QWidget):
    """One large figure with its name, and a line of detail."""

    def __init__(self, name: str, value: str = UNDEFINED, detail: str = "") -> None:
        super().__init__()
        self.value, self.detail, self._name = label(role="figure"), label(role="small", wrap=True), name
        self.setLayout(column(label(name, "muted"), self.value, self.detail, STRETCH, spacing=0))
        self.set(value, detail)

    def set(self, value: str, detail: str = "") -> None:
        self.value.setText(value)
        self.detail.setText(detail)
        self.setAccessibleName(f"{self._name}: {value} {detail}")


def setting(title: str, detail: str, *controls: Item) -> QHBoxLayout:
    """What a setting is on the left, and its controls on the right."""
    line = row(*controls, spacing=theme.L)
    words = [label(title, "strong"), *([label(detail, "small", wrap=True)] if detail else [])]
    line.insertLayout(0, column(*words, spacing=0), 1)
    return line


class Banner(QFrame):
    """A message with buttons, hidden while it has nothing to say."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self.text, self._buttons = label(wrap=True), row(spacing=theme.S)
        line = row(self._buttons)
        line.insertWidget(0, self.text, 1)
        line.setContentsMargins(theme.M, theme.S, theme.S, theme.S)
        self.setLayout(line)
        self.hide()

    def say(self, text: str, tone: Tone = "accent", *actions: Action) -> None:
        self.text.setText(text)
        self.setAccessibleName(text)
        set_tone(self, tone)
        clear(self._buttons)
        add(self._buttons, *(button(*action, "quiet") for action in actions))
        self.setVisible(bool(text))


class Empty(QWidget):
    """Stands in for a screen with nothing to show, and says what to do next."""

    def __init__(self, icon: str, title: str, advice: str, *buttons: QWidget) -> None:
        super().__init__()
        words = column(
            picture(icon, 2 * theme.XL, "accent"),
            label(title, "title", centre=True),
            label(advice, "muted", wrap=True, centre=True),
            row(STRETCH, *buttons, STRETCH),
        )
        self.setLayout(column(STRETCH, centred(words, 2 * theme.FIELD_WIDTH), STRETCH, margin=theme.L))


class JobBar(QWidget):
    """Runs one job at a time, and is visible, with its progress and Cancel, only meanwhile."""

    def __init__(self, loop: Loop, on_cancel: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self._loop, self._on_cancel = loop, on_cancel
        self._job: Job | None = None
        self._text, self._bar = label(role="muted"), progress_bar(tr("Progress"))
        self.setLayout(row(self._text, self._bar, button(tr("Cancel"), self._cancelled, "quiet")))
        self.destroyed.connect(lambda: self._job and self._job.cancel())
        self.hide()

    def run(
        self,
        text: str,
        work: Callable[[Progress], Any],
        on_done: Callable[[Any], object],
        on_error: Callable[[UserError], object] = rethrow,
    ) -> None:
        def ending(then: Callable[[Any], object]) -> Callable[[Any], object]:
            def end(result: Any) -> None:
                self.hide()
                then(result)

            return end

        self.cancel()
        self._text.setText(text)
        self._bar.setMaximum(0)  # sweeps until the first share is known
        self.show()
        self._job = Job(self._loop, work, ending(on_done), self._advance, ending(on_error))

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self.hide()

    def _cancelled(self) -> None:
        self.cancel()
        self._on_cancel()

    def _advance(self, share: float) -> None:
        self._bar.setMaximum(1000)
        self._bar.setValue(round(share * 1000))
