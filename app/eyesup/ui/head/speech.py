"""Speaks the text with the system's own voice."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

if TYPE_CHECKING:
    from PySide6.QtTextToSpeech import QTextToSpeech


class Speech(QObject):
    def __init__(self, parent: QObject, on_failure: Callable[[], object]) -> None:
        super().__init__(parent)
        self.voice: QTextToSpeech | None = None
        self._on_failure = on_failure

    def say(self, text: str) -> None:
        """Asking again while it speaks stops it."""
        voice = self.voice = self.voice or self._load()
        if not voice or voice.state() is voice.State.Error:
            self.voice = None  # a voice may be installed meanwhile
            self._on_failure()
        elif voice.state() is voice.State.Speaking:
            voice.stop()
        else:
            voice.say(text)

    def _load(self) -> "QTextToSpeech | None":
        try:
            from PySide6.QtTextToSpeech import QTextToSpeech
        except ImportError:  # a system library is missing
            return None
        if not set(QTextToSpeech.availableEngines()) - {"mock"}:  # Qt's silent engine for tests
            return None
        voice = QTextToSpeech(self)
        voice.errorOccurred.connect(lambda *_: self._on_failure())
        return None if voice.engine() == "mock" else voice
