"""The Record tab, and the page that records a device to a file."""

import random
import time
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from eyesup.calibration.cues import round_of_cues
from eyesup.signals.messages import KeyPress
from eyesup.tutor.cued_round import CuedRound
from eyesup.tutor.recorder import LONGEST_S, FreeRound, own_folder
from eyesup.tutor.sensors import kind_of
from eyesup.ui import theme
from eyesup.ui.calibration.cue_view import CueView
from eyesup.ui.devices.monitor import Monitor
from eyesup.ui.devices.saving import save
from eyesup.ui.devices.study import StudyPage
from eyesup.ui.dialogs import file_to_save
from eyesup.ui.key_input import KeyInput
from eyesup.ui.panels import Card, setting
from eyesup.ui.widgets import STRETCH, button, column, label, listen, row
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

SHOWN_KEYS = 40


class RecorderPanel(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, desk = window, window.desk
        self.free = button(tr("Record…"), lambda: self._record(desk.sensor), icon="record")
        self.cued = button(tr("Record with cues…"), lambda: self._record(desk.sensor, cued=True))
        self.leap = button(tr("Record the Leap…"), lambda: self._record("leap"))
        self.phone = button(tr("Record the phone…"), lambda: self._record(self._phone()))
        self.study = button(tr("Open the study…"), lambda: window.push(StudyPage(window)), icon="people")
        self._need = label(tr("Turn a sensor on in the Sensor tab first."), tone="warning")
        recorder = Card(
            tr("Recorder"),
            label(
                tr("A recording holds channels and keys, and never a picture. Replay it as a File."),
                "muted",
                wrap=True,
            ),
            self._need,
            setting(tr("Free typing"), tr("The sensor, and whatever you type."), self.free),
            setting(
                tr("Cued typing"), tr("The screen says where to look, which labels each key."), self.cued
            ),
            setting(
                tr("Other devices"), tr("Set the phone up in the Taps tab first."), self.leap, self.phone
            ),
        )
        about = tr("Letters, pangrams and hiragana words, for one coded person after another.")
        self.setLayout(
            column(
                recorder,
                Card(tr("Study"), setting(tr("The eyewear paper's three stages"), about, self.study)),
            )
        )
        listen(self, desk.sensor_changed, self._refresh)
        listen(self, window.taps.changed, self._refresh)
        self._refresh()

    def _phone(self) -> str | None:
        spec = self._window.taps.spec
        return spec if spec and kind_of(spec) == "phone" else None

    def _refresh(self) -> None:
        has_sensor = bool(self._window.desk.sensor)
        self._need.setVisible(not has_sensor)
        self.phone.setEnabled(bool(self._phone()))
        for each in (self.free, self.cued, self.study):
            each.setEnabled(has_sensor)

    def _record(self, spec: str | None, *, cued: bool = False) -> None:
        name = time.strftime("recording-%Y-%m-%d-%H%M") + (".jsonl" if spec == "leap" else ".csv")
        if spec and (path := file_to_save(self, tr("Record to"), name, folder=own_folder(self._window.desk))):
            self._window.push(RecordingPage(self._window, spec, path, cued))


class RecordingPage(QWidget):
    """Whatever way it is left, what was recorded is saved."""

    def __init__(self, window: "Window", spec: str, path: Path, cued: bool) -> None:
        super().__init__()
        self._window, self._path, desk = window, path, window.desk
        self.round = CuedRound(desk, spec, round_of_cues(random.Random())) if cued else FreeRound(desk, spec)
        listen(self, self.round.finished, lambda _: window.pop(self))
        view: QWidget
        if cued:
            view = CueView(desk)
            view.follow(self.round)
        else:
            view = _FreeView(window, spec, self.round)
        self.stop = button(tr("Stop and save"), lambda: window.pop(self), "primary", icon="save")
        body = column(row(label(path.name, "muted"), STRETCH, self.stop))
        body.insertWidget(0, view, 1)
        body.setContentsMargins(theme.L, 0, theme.L, theme.L)
        self.setLayout(body)
        self.setFocusProxy(view)
        self.setWindowTitle(tr("Recording"))

    def dismissed(self) -> None:
        self.round.close()
        say, text = self._window.say, tr("The recording is saved in {path}.")
        if recording := self.round.recording():
            save(self._window, self._path, recording, lambda path: say(text.format(path=path), "good"))
        else:
            say(tr("Nothing was saved, since the device gave no samples."), "warning")


class _FreeView(KeyInput):
    def __init__(self, window: "Window", spec: str, running: CuedRound) -> None:
        super().__init__(window.desk)
        self._round = running
        self._prompt, self._text = label(role="heading"), label()
        self._text.setFont(theme.font(theme.TITLE, mono=True))
        monitor = Monitor(window.desk)
        monitor.follow(spec)
        body = column(self._prompt, self._text)
        body.addWidget(Card("", monitor), 1)
        self.setLayout(body)
        self.setAccessibleName(tr("Type anything to record it"))
        self.typed.connect(self._take)
        self.erased.connect(lambda press, _: self._take(press))
        listen(self, running.changed, self._show_prompt)
        self._show_prompt()

    def _show_prompt(self) -> None:
        begun = tr("Type anything. Recording stops by itself after {minutes} minutes.")
        waiting = tr("Look at the screen for a moment.")
        self._prompt.setText(begun.format(minutes=LONGEST_S // 60) if self._round.script else waiting)

    def _take(self, press: KeyPress) -> None:
        if self._round.script:
            self._round.press(press)
            shown = self._text.text()
            shown = shown[:-1] if press.text == "\b" else shown + press.text.replace("\n", " ")
            self._text.setText(shown[-SHOWN_KEYS:])
