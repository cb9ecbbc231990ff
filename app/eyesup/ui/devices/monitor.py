"""One device as it runs: its state, battery and lost packets, its traces, and a camera's picture."""

import importlib
import threading
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from eyesup.devices.camera.preview import Preview
from eyesup.devices.device import State, Status
from eyesup.recognition.recogniser import Relay
from eyesup.tutor.desk import Desk
from eyesup.tutor.sensing import Watch
from eyesup.ui import theme
from eyesup.ui.devices.camera_view import CameraView
from eyesup.ui.widgets import Tone, button, column, label, row, set_tone
from eyesup.ui.wording import percent, tr, whole

if TYPE_CHECKING:
    from eyesup.signals.block import Block
    from eyesup.ui.devices.traces import Traces

STATES: dict[State, tuple[str, Tone]] = {
    State.CONNECTED: ("Connected", "good"),
    State.CONNECTING: ("Connecting", "accent"),
    State.DISCONNECTED: ("Reconnecting", "warning"),
    State.STOPPED: ("Stopped", "danger"),
}

_plots_loaded = threading.Event()


def _load_plots() -> None:
    """pyqtgraph would hold the window up for a fifth of a second."""
    try:
        importlib.import_module("eyesup.ui.devices.traces")
    finally:  # a failure then repeats on the window's thread, where it is shown
        _plots_loaded.set()


class Monitor(QWidget):
    """Holds the device open for as long as it is in view."""

    connected = Signal(bool)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.state, self.message, self.figures = label(role="badge"), label(wrap=True), label(role="muted")
        self.camera = CameraView()
        self.traces: Traces | None = None
        self._desk = desk
        self._spec: str | None = None
        self._watch: Watch | None = None
        self._again = button(tr("Start again"), self._open, "quiet")
        line = row(self.state, self.figures, self._again)
        line.insertWidget(1, self.message, 1)
        self._plots = column()
        views = row(self.camera, spacing=theme.L)
        views.addLayout(self._plots, 1)
        body = column(line)
        body.addLayout(views, 1)
        body.addStretch()
        self.setLayout(body)
        self._close()

    def follow(self, spec: str | None) -> None:
        if spec != self._spec:
            self._spec = spec
            self._open()

    def showEvent(self, event: QShowEvent) -> None:
        self._open()

    def hideEvent(self, event: QHideEvent) -> None:
        self._close()

    def _open(self) -> None:
        self._close()
        if self._spec and self.isVisible():
            self._show_status(Status(State.CONNECTING))
            if not _plots_loaded.is_set():
                threading.Thread(target=_load_plots, name="plots").start()
            self._watch = self._desk.sensing.watch(self._spec, Relay, self._add, self._show_status, self._see)

    def _close(self) -> None:
        if self._watch:
            self._watch.close()
            self._watch = None
        self._show_status(Status(State.STOPPED))

    def _show_status(self, status: Status) -> None:
        text, tone = STATES[status.state]
        self.state.setText(tr(text))
        set_tone(self.state, tone)
        self.message.setText(status.message)
        figures = (
            (status.battery, tr("Battery {share}").format(share=percent(status.battery))),
            (status.lost_packets, tr("Lost packets: {count}").format(count=whole(status.lost_packets))),
        )
        self.figures.setText("  ·  ".join(text for value, text in figures if value is not None))
        self._again.setVisible(status.state is State.STOPPED)
        if status.state is not State.CONNECTED:
            self.camera.show_preview(None)
            self.camera.hide()
            if self.traces:
                self.traces.clear()
        self.connected.emit(status.state is State.CONNECTED)

    def _add(self, block: "Block") -> None:
        if not _plots_loaded.is_set():
            return
        if not self.traces:
            from eyesup.ui.devices.traces import Traces

            self.traces = Traces()
            self._plots.addWidget(self.traces)
        self.traces.add(block)

    def _see(self, preview: object) -> None:
        if isinstance(preview, Preview):
            self.camera.show()
            self.camera.show_preview(preview)
