"""The Air screen: the text, the strokes so far, the candidates and the hands."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QHideEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QLayout

from eyesup.devices.device import State
from eyesup.keyboard.fingers import Finger
from eyesup.keyboard.layout import Layout
from eyesup.recognition.air.gestures import Gesture
from eyesup.signals.messages import KeyPress
from eyesup.tutor.air import AirTyping, Mode
from eyesup.tutor.air_composer import PAGE
from eyesup.tutor.air_lessons import LetterDrill
from eyesup.ui import theme
from eyesup.ui.air.controls import Controls
from eyesup.ui.air.hands_view import HandsView, finger_name, range_advice, resting_hands
from eyesup.ui.air.own_words import OwnWordsPage
from eyesup.ui.air.page import Page
from eyesup.ui.air.strokes_view import StrokesView
from eyesup.ui.air.wizard import FingerWizard
from eyesup.ui.candidate_bar import CandidateBar
from eyesup.ui.dialogs import file_to_save
from eyesup.ui.key_input import KeyInput
from eyesup.ui.widgets import STRETCH, Tone, button, choice, column, label, listen, row, segments, set_tone
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

KEYS = {Qt.Key.Key_F2: Gesture.SPELL, Qt.Key.Key_Escape: Gesture.START_OR_STOP}
ARROWS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class AirScreen(KeyInput):
    def __init__(self, window: "Window") -> None:
        super().__init__(window.desk)
        self._window = window
        self.air = air = AirTyping(window.desk)
        self.page, self.bar = Page(air), CandidateBar(PAGE, numbered=True)
        self.hands, self._controls = HandsView(), Controls()
        self.strokes, self.advice = StrokesView(), label(role="muted", wrap=True, centre=True)
        self._tools = [
            button(tr("Copy"), self._copy, "quiet", icon="copy"),
            button(tr("Save"), self._save, "quiet", icon="save"),
            button(tr("Clear"), air.clear, "quiet", icon="close"),
        ]
        self.fit_button = button(tr("Fit fingers"), self._fit_fingers, "quiet", icon="target")
        lower = row(column(self.hands, self.advice, spacing=theme.XS), self._controls)
        lower.setStretch(0, 1)
        body = column(
            self._toolbar(),
            self.page,
            row(self.strokes, *self._tools, spacing=0),
            self.bar,
            lower,
            spacing=theme.S,
        )
        body.setStretchFactor(self.page, 4)
        body.setStretchFactor(lower, 5)
        body.setContentsMargins(theme.L, 0, theme.L, theme.L)
        self.setLayout(body)
        self.setAccessibleName(tr("Air typing"))
        self.typed.connect(self._type)
        self.erased.connect(
            lambda _, by_word: air.act(Gesture.DELETE_WORD if by_word else Gesture.DELETE_STROKE)
        )
        self.bar.picked.connect(air.pick)
        listen(self, air.changed, self._refresh)
        listen(self, air.pictured, self._show_hands)
        listen(self, air.struck, self.hands.light)

    def showEvent(self, event: QShowEvent) -> None:
        self.air.open()

    def hideEvent(self, event: QHideEvent) -> None:
        self.air.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, standard = Qt.Key(event.key()), QKeySequence.StandardKey
        if key in KEYS:
            self.air.act(KEYS[key])
        elif key in ARROWS:
            self.air.move(ARROWS[key])
        elif event.matches(standard.Undo):
            self.air.act(Gesture.UNDO)
        elif event.matches(standard.Copy):
            self._copy()
        elif event.matches(standard.Save):
            self._save()
        else:
            super().keyPressEvent(event)

    def _toolbar(self) -> QLayout:
        modes: dict[Mode, str] = {
            "write": tr("Free writing"),
            "sentences": tr("Sentences"),
            "letters": tr("Finger drill"),
        }
        sensors = {None: tr("Home-row keys"), self.air.sensor or "leap": tr("Leap Motion")}
        words = button(
            tr("My words"), lambda: self._window.push(OwnWordsPage(self.desk)), "quiet", icon="book"
        )
        sensor = choice(tr("Type with"), sensors, self.air.sensor, self._use_sensor)
        return row(
            segments(tr("Activity"), modes, self.air.mode, self.air.start),
            STRETCH,
            self.fit_button,
            words,
            sensor,
            spacing=theme.XS,
        )

    def _use_sensor(self, spec: str | None) -> None:
        self.air.use_sensor(spec)
        self.setFocus()

    def _type(self, press: KeyPress) -> None:
        if not self.air.press(press.text):
            self._advise(self._key_advice(), "warning")

    def _refresh(self) -> None:
        air, composer = self.air, self.air.composer
        self.page.refresh()
        self.bar.show_words(*((composer.candidates, composer.chosen) if air.is_composing else ((), None)))
        self.bar.setVisible(air.is_composing)
        missed = air.lesson.missed_letter if isinstance(air.lesson, LetterDrill) else ""
        self.hands.cued = composer.layout.finger(missed)
        self.hands.keys = {} if air.sensor else {key.finger: key.label for key in air.home_keys}
        letters = {finger: _keys_of(composer.layout, finger) for finger in Finger}
        self.hands.letters = {} if air.mode == "letters" else letters
        struck = composer.fingers if air.is_composing else ()
        self.strokes.show_strokes(self._guidance(), [(finger, letters[finger] or "'") for finger in struck])
        for tool in self._tools:
            tool.setVisible(not air.lesson)
            tool.setEnabled(bool(composer.writing.text))
        self.fit_button.setVisible(bool(air.sensor))
        self._controls.show_gestures(bool(air.sensor))
        self._controls.setVisible(air.mode != "letters")
        self._show_hands()

    def _guidance(self) -> str:
        air, wanted = self.air, self.hands.cued
        if air.lesson and air.lesson.result:
            return tr("The right thumb, or Space, starts the next lesson.")
        if wanted:
            return tr("That letter belongs to the {finger}.").format(finger=finger_name(wanted))
        if air.mode == "letters":
            return tr("Strike the finger that types this letter.")
        if air.composer.spelt is not None:
            return tr("Spelling: {letters}_").format(letters=air.composer.spelt)
        return ""

    def _show_hands(self) -> None:
        air = self.air
        self.hands.show_picture(air.picture if air.sensor else resting_hands())
        if not air.sensor:
            self._advise(self._key_advice(), "")
        elif air.status.state is State.DISCONNECTED:
            self._advise(f"{air.status.message} {tr('The home-row keys still work.')}", "warning")
        elif trouble := range_advice(air.status, air.picture):
            self._advise(trouble, "warning")
        elif air.listening:
            self._advise(tr("Following your fingers."), "good")
        else:
            self._advise(tr("Stopped. Hold a palm up, or press Esc, to start."), "accent")

    def _key_advice(self) -> str:
        keys = " ".join(key.label for key in self.air.home_keys)
        return tr("With no sensor, the keys {keys} stand in for your fingers.").format(keys=keys)

    def _advise(self, text: str, tone: Tone) -> None:
        self.advice.setText(text)
        set_tone(self.advice, tone)

    def _copy(self) -> None:
        if text := self.air.composer.writing.text.rstrip():
            QGuiApplication.clipboard().setText(text)
            self._advise(tr("Copied."), "good")

    def _save(self) -> None:
        if path := file_to_save(self, tr("Save the text"), tr("air typing") + ".txt", "*.txt"):
            self.air.composer.writing.save(path)
            self._window.say(tr("Saved to {path}.").format(path=path), "good")

    def _fit_fingers(self) -> None:
        if self.air.sensor:
            self._window.push(FingerWizard(self._window, self.air.sensor))


def _keys_of(layout: Layout, finger: Finger) -> str:
    """The finger's letters, row by row."""
    return "".join(key.levels[0] for key in layout.keys if key.finger == finger and key.levels[0].isalpha())
