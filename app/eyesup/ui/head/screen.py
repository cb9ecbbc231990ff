"""The Head screen: set-up until a source is chosen, and writing from then on."""

import threading
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget

from eyesup.tutor.head_settings import HeadSettings
from eyesup.tutor.writer import rethrow
from eyesup.ui.head.set_up import SetUp
from eyesup.ui.widgets import label, listen
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.tutor.head import HeadTyping
    from eyesup.ui.head.writing_view import WritingView
    from eyesup.ui.window import Window


class HeadScreen(QStackedWidget):
    """The models load on a thread. `head` and `writing` exist once it `is_ready`."""

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self.head: HeadTyping
        self.writing: WritingView
        self.is_ready = False
        self._window, self._desk = window, window.desk
        self.set_up = SetUp(self._desk, self._use, self._resume)
        self._loading = label(tr("Loading the words…"), "muted", centre=True)
        self.addWidget(self._loading)
        self.addWidget(self.set_up)
        listen(self, self._desk.learner_changed, self._resume)
        threading.Thread(target=self._load, name="head models", daemon=True).start()

    def showEvent(self, event: QShowEvent) -> None:
        self._resume()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.is_ready:
            self.head.stop()

    def _load(self) -> None:
        try:
            from eyesup.tutor.head import warm_up

            warm_up()
            import_module("eyesup.ui.head.writing_view")
        except Exception as error:
            self._desk.loop.post(partial(rethrow, error))
        else:
            self._desk.loop.post(self._build)

    def _build(self) -> None:
        from eyesup.tutor.head import HeadTyping
        from eyesup.ui.head.writing_view import WritingView

        self.head = HeadTyping(self._desk)
        self.writing = WritingView(self.head, self._show_set_up)
        self.addWidget(self.writing)
        listen(self, self.head.pressed, lambda: self._window.sounds.play("confirm"))
        self.is_ready = True
        self._resume()

    def _use(self, source: str | None) -> None:
        self._desk.write(self._desk.read(HeadSettings).using(source))
        self._resume()

    def _resume(self) -> None:
        if not self.isVisible():
            return
        if not self._desk.read(HeadSettings).source:
            self._show_set_up()
        elif self.is_ready:
            self.setCurrentWidget(self.writing)
            self.setFocusProxy(self.writing)
            self.setFocus()
            self.head.start()
        else:
            self.setCurrentWidget(self._loading)

    def _show_set_up(self) -> None:
        if self.is_ready:
            self.head.stop()
        self.set_up.refresh()
        self.setFocusProxy(self.set_up.opens_here)
        self.setCurrentWidget(self.set_up)
