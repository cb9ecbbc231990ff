"""The live view: each tap, where it landed, and what became of its gesture."""

from PySide6.QtWidgets import QWidget

from eyesup.devices.device import State
from eyesup.recognition.taps.gestures import Gesture, Tap
from eyesup.tutor.desk import Command
from eyesup.tutor.taps import Taps
from eyesup.ui import theme
from eyesup.ui.taps.device_map import DeviceMap
from eyesup.ui.taps.wording import command_titles, gesture_title
from eyesup.ui.widgets import STRETCH, column, label, listen, row
from eyesup.ui.wording import tr


class LiveView(QWidget):
    def __init__(self, taps: Taps) -> None:
        super().__init__()
        self._taps = taps
        self.map = DeviceMap(4 * theme.XL)
        self.title, self.outcome = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self._note = label(role="small", wrap=True)
        line = row(self.map)
        line.addLayout(column(STRETCH, self.title, self.outcome, self._note, STRETCH, spacing=theme.XS), 1)
        self.setLayout(line)
        listen(self, taps.changed, self._reset)
        listen(self, taps.status_changed, self._reset)
        listen(self, taps.tapped, self._show_tap)
        listen(self, taps.gestured, self._show_gesture)
        self._reset()

    def _reset(self) -> None:
        if self._taps.status.state is State.CONNECTED:
            self._show([], tr("Try a double tap"), tr("Each tap shows here."))
        else:
            self._show([], tr("No signal yet"), tr("Once connected, each tap shows here."))
        unknown = (
            tr("Your calibration cannot tell places apart.")
            if self._taps.check
            else tr("Calibrate to see where taps land.")
        )
        self._note.setText("" if self._taps.places else unknown)

    def _show_tap(self, tap: Tap) -> None:
        self._show([tap], tr("Tap"), tr("Strength {strength:.1f} m/s²").format(strength=tap.strength))

    def _show_gesture(self, gesture: Gesture, command: Command | None) -> None:
        if command:
            outcome = command_titles()[command]
        elif gesture.vetoed:
            outcome = tr("Ignored, since a key was pressed just then.")
        else:
            outcome = tr("No command.")
        self._show(list(gesture.taps), gesture_title(gesture.count, gesture.place), outcome)

    def _show(self, taps: list[Tap], title: str, outcome: str) -> None:
        self.map.draw(self._taps.settings.source, taps)
        self.title.setText(title)
        self.outcome.setText(outcome)
