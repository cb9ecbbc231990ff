"""The one line under the text: the glance cue, a warning, or what to do next."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from eyesup.practice.attempt import LiveAttempt
from eyesup.practice.log import SIMULATED
from eyesup.ui import theme
from eyesup.ui.key_input import KeyInput
from eyesup.ui.widgets import STRETCH, Tone, button, label, listen, literal, row, set_tone
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

HEIGHT_PX = 40  # fixed, so that a message never moves the text

Offer = tuple[str, Callable[[], object]]


class Status(QWidget):
    def __init__(self, window: "Window", keys: KeyInput) -> None:
        super().__init__()
        self.cueing = False
        self._window, self._keys = window, keys
        self._at_end = False
        self._offer: Offer | None = None
        self.words, self.cue = label(role="muted"), label(tr("↑  Eyes up"), "cue")
        self.action = button("", lambda: self._offer and self._offer[1](), "quiet")
        self.setLayout(row(STRETCH, self.cue, self.words, self.action, STRETCH, spacing=theme.S))
        self.setFixedHeight(HEIGHT_PX)
        keys.caps_lock_changed.connect(lambda _: self.refresh())
        listen(self, window.typing.cued, self._begin_cue)
        listen(self, window.glances.looking, self._follow_gaze)
        listen(self, window.glances.changed, self.refresh)

    def follow(self, live: LiveAttempt) -> None:
        if self._at_end != (live.due is None and not live.done):
            self.refresh()

    def refresh(self) -> None:
        live = self._window.typing.attempt
        self._at_end = live.due is None and not live.done
        self.cueing = self.cueing and bool(live.events) and not live.paused
        text, tone, self._offer = ("", "", None) if self.cueing else self._message(live)
        self.cue.setVisible(self.cueing)
        self.words.setText(text)
        self.words.setVisible(bool(text))
        set_tone(self.words, tone)
        self.action.setText(literal(self._offer[0]) if self._offer else "")
        self.action.setVisible(self._offer is not None)

    def _message(self, live: LiveAttempt) -> tuple[str, Tone, Offer | None]:
        typing, glances = self._window.typing, self._window.glances
        calibrate = (tr("Calibrate"), self._calibrate)
        if self._keys.caps_lock:
            advice = "" if live.exercise.test else tr("Turn it off, then press Esc for a free restart.")
            return f"{tr('Caps Lock is on.')} {advice}", "warning", None
        if self._at_end:
            return tr("Press Backspace to mend the end, or Enter to finish."), "", None
        if live.paused:
            return tr("Paused. Type to go on."), "accent", None
        if glances.astray:
            return tr(glances.caption), "warning", calibrate
        if live.events:
            return "", "", None
        if typing.can_undo:
            return tr("Started again."), "", (tr("Undo (Ctrl+Z)"), typing.undo)
        if live.reading and not theme.has_kana():
            return tr("No installed font shows kana. Install one, such as Noto Sans CJK."), "warning", None
        caption = tr(glances.caption or "Start typing when you are ready")
        if self._window.desk.sensor == SIMULATED:
            caption += tr(". Hold F8 to lower the simulated head")
        return f"{caption}.", "", calibrate if glances.caption and not glances.judging else None

    def _begin_cue(self) -> None:
        self.cueing = True
        self.refresh()
        self._window.sounds.play("look")

    def _follow_gaze(self, down: bool | None) -> None:
        if self.cueing and not down:
            self.cueing = False
            self.refresh()

    def _calibrate(self) -> None:
        from eyesup.ui.calibration.wizard import GlanceWizard

        self._window.push(GlanceWizard(self._window))
