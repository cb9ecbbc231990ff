"""The Settings screen, for the learner at the desk."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from eyesup.keyboard.layout import layout_names
from eyesup.practice.looks import POINTS_A_LOOK
from eyesup.ui import theme
from eyesup.ui.panels import Card, setting
from eyesup.ui.rail import PLACES
from eyesup.ui.school.own_data import OwnData
from eyesup.ui.widgets import STRETCH, add, centred, choice, clear, column, listen, scrolling, segments
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

TEXT_SCALES = (0.8, 1.0, 1.25, 1.5, 2.0)
START_SCREENS = ("practice", "air", "head")
WIDTH = 860


class SettingsScreen(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, self._desk = window, window.desk
        self._cards = column()
        self._shown = self._desk.settings
        page = column(centred(self._cards, WIDTH), STRETCH)
        page.setContentsMargins(theme.L, 0, theme.L, theme.L)
        self.setLayout(column(scrolling(page)))
        listen(self, self._desk.learner_changed, self._fill)
        listen(self, self._desk.settings_changed, self._follow)
        self._fill()

    def _follow(self) -> None:
        if self._shown != self._desk.settings:  # changed on another screen
            self._fill()

    def _fill(self) -> None:
        self._shown = self._desk.settings
        clear(self._cards)
        add(self._cards, self._typing(), self._glances(), self._display(), OwnData(self._window))

    def _typing(self) -> Card:
        mistakes = {False: tr("Let me correct it"), True: tr("Stop on a mistake")}
        return Card(
            tr("Typing"),
            self._row(
                "layout",
                tr("Keyboard layout"),
                tr("Progress is kept for each layout."),
                layout_names(),
                choice,
            ),
            self._row("stop_on_mistake", tr("After a wrong key"), "", mistakes),
            self._row("show_keyboard", tr("On-screen keyboard"), "", {True: tr("Show"), False: tr("Hide")}),
        )

    def _glances(self) -> Card:
        penalties = {"points": tr("Lose points"), "repeat": tr("Do not move on"), "off": tr("No penalty")}
        cost = tr("A look costs {points} points, or brings its letter or word back, at most twice.")
        heard = tr("Someone who looks down cannot see the screen.")
        return Card(
            tr("Looking at the keys"),
            self._row("penalty", tr("Penalty"), cost.format(points=POINTS_A_LOOK), penalties),
            self._row("sound", tr("Sound"), heard, {True: tr("On"), False: tr("Off")}),
        )

    def _display(self) -> Card:
        themes = {"system": tr("System"), "light": tr("Light"), "dark": tr("Dark")}
        return Card(
            tr("Display"),
            self._row("theme", tr("Colours"), "", themes),
            self._row(
                "text_scale", tr("Lesson text size"), "", {scale: f"{scale:.0%}" for scale in TEXT_SCALES}
            ),
            self._row(
                "start_screen", tr("Open on"), "", {name: tr(PLACES[name].title) for name in START_SCREENS}
            ),
        )

    def _row(
        self,
        name: str,
        title: str,
        detail: str,
        options: dict[Any, str],
        control: Callable[..., QWidget] = segments,
    ) -> Any:
        def change(value: object) -> None:
            self._shown = replace(self._desk.settings, **{name: value})
            self._desk.change_settings(**{name: value})

        return setting(title, detail, control(title, options, getattr(self._shown, name), change))
