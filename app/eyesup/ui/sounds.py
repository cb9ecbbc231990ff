"""Two short sounds, for someone who is not looking at the screen."""

import os
from typing import TYPE_CHECKING, Literal, get_args

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QApplication

from eyesup.files.folders import RESOURCES
from eyesup.tutor.desk import Desk

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QSoundEffect

Sound = Literal["look", "confirm"]


class Sounds:
    """Loaded when a sensor first opens, so that neither the start nor a key waits for QtMultimedia."""

    def __init__(self, desk: Desk) -> None:
        self.last: Sound | None = None
        self._desk = desk
        self._effects: dict[str, QSoundEffect] | None = None
        desk.sensing.changed.connect(self._load)

    def play(self, sound: Sound, *, always: bool = False) -> None:
        """Play it if the learner wants sounds; `always` is for one that is the only answer to a command."""
        if always or self._desk.settings.sound:
            self.last = sound
            if effect := self._load().get(sound):
                effect.play()
            else:
                QApplication.beep()

    def _load(self) -> "dict[str, QSoundEffect]":
        if self._effects is None:
            self._effects = {}
            os.environ.setdefault("QT_LOGGING_RULES", "qt.multimedia.*=false")
            try:
                from PySide6.QtMultimedia import QSoundEffect
            except ImportError:  # a system library is missing, which `doctor` reports; the bell stands in
                return self._effects
            for sound in get_args(Sound):
                self._effects[sound] = QSoundEffect()
                self._effects[sound].setSource(QUrl.fromLocalFile(RESOURCES / "sounds" / f"{sound}.wav"))
        return self._effects
