"""The Devices screen: the glance sensor, its calibrations, tap commands and the recorder."""

import pkgutil
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QTabWidget, QWidget

from eyesup.ui import theme
from eyesup.ui.devices.chooser import glance_chooser
from eyesup.ui.devices.monitor import Monitor
from eyesup.ui.panels import Card, Empty
from eyesup.ui.widgets import STRETCH, add, button, column, label, listen, named, row, scrolling
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

# Each is made, from the window, when its tab is first opened.
PANELS = {
    "Calibrations": "eyesup.ui.calibration.history:CalibrationHistory",
    "Taps": "eyesup.ui.taps.panel:TapsPanel",
    "Record": "eyesup.ui.devices.recorder:RecorderPanel",
}


class DevicesScreen(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window = window
        self.sensor = SensorPanel(window)
        self.panels: dict[str, QWidget] = {}
        self.tabs = named(tr("Devices"), QTabWidget())
        self._bodies = [column() for _ in range(1 + len(PANELS))]
        for title, body in zip(("Sensor", *PANELS), self._bodies, strict=True):
            body.setContentsMargins(0, theme.M, 0, 0)
            self.tabs.addTab(scrolling(body), tr(title))
        self._bodies[0].addWidget(self.sensor)
        self.tabs.currentChanged.connect(self._fill)
        body = column(self.tabs)
        body.setContentsMargins(theme.L, 0, theme.L, theme.L)
        self.setLayout(body)
        self.setFocusProxy(self.tabs)

    def offer_camera(self) -> None:
        """Turn the webcam on, fetching its models if need be."""
        self.tabs.setCurrentIndex(0)
        self.sensor.chooser.select("camera")
        self.sensor.chooser.turn_on()

    def _fill(self, index: int) -> None:
        title = list(PANELS)[index - 1]
        if index and title not in self.panels:
            self.panels[title] = pkgutil.resolve_name(PANELS[title])(self._window)
            add(self._bodies[index], self.panels[title], STRETCH)


class SensorPanel(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, self._desk = window, window.desk
        self.chooser, self.monitor = glance_chooser(self._desk), Monitor(self._desk)
        self.calibrate = button(tr("Calibrate…"), self._calibrate, "primary", icon="target")
        self.monitor.connected.connect(self.calibrate.setEnabled)
        foot = row(self.calibrate)
        self.standing = label(role="muted", wrap=True)
        foot.insertWidget(0, self.standing, 1)
        self._live = Card("", foot)
        self._live.body.insertWidget(0, self.monitor, 1)
        advice = tr(
            "Turn one on above, and Eyes Up will notice when you look down. Lessons work without one."
        )
        self._empty = Empty("eye", tr("No sensor is on"), advice)
        body = column(Card("", self.chooser))
        body.addWidget(self._live, 1)
        body.addWidget(self._empty, 1)
        self.setLayout(body)
        listen(self, self._desk.sensor_changed, self._follow)
        listen(self, window.glances.changed, self._show_standing)
        self._follow()
        self._show_standing()

    def _show_standing(self) -> None:
        glances = self._window.glances
        hints = tr("This sensor only hints until it passes a calibration, which takes about a minute.")
        self.standing.setText(f"{tr(glances.caption)}." if glances.judging else hints)

    def _follow(self) -> None:
        self.monitor.follow(self._desk.sensor)
        self._empty.setVisible(not self._desk.sensor)
        self._live.setVisible(bool(self._desk.sensor))

    def _calibrate(self) -> None:
        from eyesup.ui.calibration.wizard import GlanceWizard

        self._window.push(GlanceWizard(self._window))
