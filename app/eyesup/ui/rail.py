"""The narrow rail that leads to each screen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QToolButton

from eyesup.ui import icons, theme
from eyesup.ui.widgets import STRETCH, column, on_theme, picture
from eyesup.ui.wording import tr

BUTTON = QSize(68, 58)
ICON_PX = 22


class Place(NamedTuple):
    title: str
    icon: str
    screen: str  # the class, which is loaded when it is first shown


PLACES = {
    "practice": Place("Practice", "keyboard", "eyesup.ui.practice.screen:PracticeScreen"),
    "progress": Place("Progress", "chart", "eyesup.ui.progress.screen:ProgressScreen"),
    "class": Place("Class", "people", "eyesup.ui.classes.screen:ClassScreen"),
    "air": Place("Air", "hand", "eyesup.ui.air.screen:AirScreen"),
    "head": Place("Head", "head", "eyesup.ui.head.screen:HeadScreen"),
    "devices": Place("Devices", "glasses", "eyesup.ui.devices.screen:DevicesScreen"),
    "settings": Place("Settings", "settings", "eyesup.ui.settings:SettingsScreen"),
}


class Rail(QFrame):
    def __init__(self, go: Callable[[str], object]) -> None:
        super().__init__()
        self.setProperty("role", "rail")
        self.buttons = {name: self._button(number, name, go) for number, name in enumerate(PLACES, 1)}
        *upper, last = self.buttons.values()
        logo = picture("eyesup", theme.XL)
        logo.setMargin(theme.S)
        self.setLayout(column(logo, *upper, STRETCH, last, spacing=theme.XS, margin=theme.S))
        on_theme(self, self._paint)

    def mark(self, current: str) -> None:
        for name, button in self.buttons.items():
            button.setChecked(name == current)

    def _button(self, number: int, name: str, go: Callable[[str], object]) -> QToolButton:
        button = QToolButton()
        button.setCheckable(True)
        button.setIconSize(QSize(ICON_PX, ICON_PX))
        button.setText(tr(PLACES[name].title))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setProperty("role", "rail")
        button.setFixedSize(BUTTON)
        # A button's own shortcut waits a tenth of a second, in which keys would go to the old screen.
        QShortcut(QKeySequence(f"Ctrl+{number}"), button, button.click)
        button.setToolTip(f"Ctrl+{number}")
        button.clicked.connect(partial(lambda name, *_: go(name), name))
        return button

    def _paint(self) -> None:
        for name, button in self.buttons.items():
            icon = icons.icon(PLACES[name].icon, theme.colours().muted, ICON_PX)
            icon.addPixmap(
                icons.picture(PLACES[name].icon, theme.colours().accent, ICON_PX), state=QIcon.State.On
            )
            button.setIcon(icon)
