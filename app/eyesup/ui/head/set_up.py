"""The one step that may need a helper's hands: choosing what to point with."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from eyesup.tutor.desk import Desk
from eyesup.tutor.head_settings import MOUSE, HeadSettings
from eyesup.tutor.sensors import FILE
from eyesup.ui import theme
from eyesup.ui.devices.chooser import Chooser
from eyesup.ui.panels import Card, setting
from eyesup.ui.widgets import STRETCH, button, centred, column, label, picture, row, scrolling, toggle
from eyesup.ui.wording import tr

KINDS = ("camera", "meme", "tcp", FILE)


class SetUp(QWidget):
    def __init__(
        self, desk: Desk, use: Callable[[str | None], object], go_back: Callable[[], object]
    ) -> None:
        super().__init__()
        self._desk = desk
        self.chooser = Chooser(desk, None, KINDS)
        self.chooser.chosen.connect(use)
        self.opens_here = toggle(
            tr("Open on this screen at every start, with the sensor on"), False, self._open_here
        )
        self.mouse = button(tr("Use the mouse"), lambda: use(MOUSE))
        self.back = button(tr("Back to writing"), go_back, "quiet", icon="back")
        about = tr("A helper may be needed once, on this page. From then on everything works by head.")
        heading = column(
            label(tr("Write with your head"), "title"), label(about, "muted", wrap=True), spacing=0
        )
        pointer = tr("For a head or eye pointer that moves the mouse, or just to try it. No click is needed.")
        title = row(picture("head", theme.XL + theme.M, "accent"), self.back)
        title.insertLayout(1, heading, 1)
        body = column(
            title,
            self.opens_here,
            Card(tr("Follow the head with"), self.chooser),
            Card("", setting(tr("Or point with the mouse"), pointer, self.mouse)),
        )
        self.setLayout(column(scrolling(column(STRETCH, centred(body), STRETCH, margin=theme.L))))

    def refresh(self) -> None:
        source = self._desk.read(HeadSettings).source
        self.chooser.set_spec(None if source == MOUSE else source)
        self.opens_here.setChecked(self._desk.settings.start_screen == "head")
        self.back.setVisible(bool(source))

    def _open_here(self, on: bool) -> None:
        self._desk.change_settings(start_screen="head" if on else "practice")
