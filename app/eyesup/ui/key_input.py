"""Turns key presses and input-method commits into one stream of committed text."""

import sys
from collections import deque

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QGuiApplication, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from eyesup.signals.clock import ClockLink, now
from eyesup.signals.messages import KeyRelease
from eyesup.tutor.desk import Desk

SHORTEST_HOLD_S = 0.12  # no system repeats sooner, while X marks a very quick double letter as a repeat
LONGEST_STALL_S = 5.0  # a timestamp older than this comes from a clock that slept or wrapped

_Modifier = Qt.KeyboardModifier
_ACCENT_KEYS = {Qt.Key.Key_Multi_key, *range(Qt.Key.Key_Dead_Grave, Qt.Key.Key_Dead_Longsolidusoverlay + 1)}
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class KeyInput(QWidget):
    """A widget that takes typing. It tells the sensors of each key, and passes on those it cannot use."""

    typed = Signal(object)  # a KeyPress with text; Enter is a line feed, and a held key gives nothing
    erased = Signal(object, bool)  # the KeyPress, and whether it is for a whole word
    composing = Signal(str)  # what an input method or a dead key holds back; empty when it lets go
    caps_lock_changed = Signal(bool)
    focus_lost = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.caps_lock = False
        self._clock = ClockLink()
        self._down: set[int] = set()
        self._last_press = (0, 0.0)  # the key, and when it first went down
        self._last_release = (0, 0)  # the key, and its timestamp
        self._accent_pending = False
        self._releases_due = 0
        self._early_commits: deque[str] = deque()
        self._pre_editing = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self.setInputMethodHints(Qt.InputMethodHint.ImhNoPredictiveText)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers, time_s = event.key(), event.modifiers(), self._time_s(event)
        self._down.add(event.nativeScanCode())
        held = self._is_repeat(event, time_s)
        if self._accent_pending and self._early_commits and event.text():
            self._commit(self._early_commits.popleft())
        if key == Qt.Key.Key_Backspace:
            if self._accent_pending:  # it drops the accent, and must not erase a letter too
                self._set_accent_pending(False)
            else:
                by_word = bool(modifiers & (_Modifier.ControlModifier | _Modifier.AltModifier))
                self.erased.emit(self.desk.press(time_s, "\b"), by_word)
            return
        text = "\n" if key in _ENTER_KEYS else event.text()
        if key == Qt.Key.Key_CapsLock:
            self._set_caps_lock(False)  # the next letter tells whether it went on
        if not text or not (text == "\n" or text.isprintable()) or _is_shortcut(modifiers):
            event.ignore()
        elif not held:
            self._set_accent_pending(False)
            if text.isascii() and text.isalpha():
                self._set_caps_lock(text.isupper() != bool(modifiers & _Modifier.ShiftModifier))
            self.typed.emit(self.desk.press(time_s, text))

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._last_release = (event.key(), event.timestamp())
        self.desk.sensing.broadcast(KeyRelease(now()))
        if (code := event.nativeScanCode()) in self._down:
            self._down.remove(code)
        elif self._releases_due:  # the input method swallowed this key's press, and has committed it
            self._releases_due -= 1
        elif event.key() in _ACCENT_KEYS:
            self._set_accent_pending(True)
        elif self._early_commits:
            self._commit(self._early_commits.popleft())
            self._releases_due -= 1
        if event.key() == Qt.Key.Key_F8:
            event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._down.clear()
        self.focus_lost.emit()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        text = event.commitString()
        if text and not self._pre_editing and QGuiApplication.platformName() == "xcb":
            # Qt composes accents as it reads the keys, so after a stall a commit overtakes earlier presses.
            # It waits for the releases of its own keys, which come in turn, or until no key is queued.
            self._early_commits.append(text)
            QTimer.singleShot(0, self, self._commit_the_rest)
        elif text:
            self._commit(text)
        self._pre_editing = bool(event.preeditString())
        self.composing.emit(event.preeditString())

    def _commit_the_rest(self) -> None:
        while self._early_commits:
            self._commit(self._early_commits.popleft())

    def _commit(self, text: str) -> None:
        # A quick typist presses the letter before letting go of the accent.
        self._releases_due = 1 if self._accent_pending else 2
        self._set_accent_pending(False)
        self.typed.emit(self.desk.press(now(), text))

    def _time_s(self, event: QKeyEvent) -> float:
        """When the key went down, however late it is handled."""
        arrival_s, stamp_s = now(), event.timestamp() / 1000
        time_s = stamp_s + self._clock.offset(stamp_s, arrival_s)
        if stamp_s and arrival_s - time_s < LONGEST_STALL_S:
            return time_s
        self._clock = ClockLink()
        return arrival_s

    def _is_repeat(self, event: QKeyEvent, time_s: float) -> bool:
        key, (last_key, since_s) = event.key(), self._last_press
        # Qt sometimes misses a repeat, which still shares its timestamp with the release before it.
        marked = event.isAutoRepeat() or (
            event.timestamp() and self._last_release == (key, event.timestamp())
        )
        if marked and key == last_key and time_s - since_s >= SHORTEST_HOLD_S:
            return True
        self._last_press = (key, time_s)
        return False

    def _set_accent_pending(self, pending: bool) -> None:
        if pending != self._accent_pending:
            self._accent_pending = pending
            self.composing.emit("\N{DOTTED CIRCLE}" if pending else "")

    def _set_caps_lock(self, on: bool) -> None:
        if on != self.caps_lock:
            self.caps_lock = on
            self.caps_lock_changed.emit(on)


def _is_shortcut(modifiers: Qt.KeyboardModifier) -> bool:
    """Windows reports AltGr as Ctrl with Alt, and on a Mac, Alt alone types characters."""
    control, alt = bool(modifiers & _Modifier.ControlModifier), bool(modifiers & _Modifier.AltModifier)
    return bool(modifiers & _Modifier.MetaModifier) or (
        control if sys.platform == "darwin" else control != alt
    )
