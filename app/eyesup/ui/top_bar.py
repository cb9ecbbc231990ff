"""The line above every screen: its title, the sensors that are on, and who is typing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from eyesup.devices.device import State
from eyesup.records.learners import Learner
from eyesup.tutor.desk import Desk
from eyesup.tutor.sensors import kind_of
from eyesup.ui import theme
from eyesup.ui.widgets import STRETCH, Tone, add, button, clear, label, listen, literal, row
from eyesup.ui.wording import tr

SENSOR_TITLES = {
    "simulated": "Simulated glasses",
    "meme": "Glasses",
    "tcp": "Data Logger",
    "camera": "Camera",
    "leap": "Leap",
    "phone": "Phone",
    "file": "Replay",
}
LONGEST_NAME = 28


class TopBar(QWidget):
    def __init__(self, desk: Desk, go_back: Callable[[], object], welcome: Callable[[], object]) -> None:
        super().__init__()
        # A class computer asks in its own way.
        self.choose_learner: Callable[[], object] = self._show_learners
        self.signs: list[tuple[str, Tone]] = []
        self._desk, self._welcome = desk, welcome
        self.back = button("", go_back, "quiet", icon="back")
        self.back.setAccessibleName(tr("Back"))
        self.title = label(role="title")
        self.learner = button("", lambda: self.choose_learner(), "quiet", icon="person")
        self.learner.setShortcut("Ctrl+U")
        self._signs = row(spacing=theme.S)
        line = row(self.back, self.title, STRETCH, self._signs, self.learner, spacing=theme.S)
        line.setContentsMargins(theme.L, theme.M, theme.M, theme.S)
        self.setLayout(line)
        listen(self, desk.learner_changed, self._show_name)
        listen(self, desk.sensing.changed, self._show_signs)
        self._show_name()

    def _show_name(self) -> None:
        name = self._desk.learner.name
        shortcut = self.learner.shortcut()  # setting the text clears it
        self.learner.setText(literal(name if len(name) <= LONGEST_NAME else name[:LONGEST_NAME] + "…"))
        self.learner.setShortcut(shortcut)
        self.learner.setAccessibleName(tr("{name} is typing. Change learner").format(name=name))

    def _show_signs(self) -> None:
        signs = [_sign(spec, status.state) for spec, status in self._desk.sensing.statuses.items()]
        if signs != self.signs:
            self.signs = signs
            clear(self._signs)
            add(self._signs, *(label(text, "badge", tone=tone) for text, tone in signs))

    def _show_learners(self) -> None:
        menu = QMenu(self)
        for learner in self._desk.store.learners.all():
            action = menu.addAction(literal(learner.name), partial(self._desk.seat, learner))
            action.setEnabled(learner.id != self._desk.learner.id)
        menu.addSeparator()
        menu.addAction(tr("New learner…"), self._add_learner)
        menu.aboutToHide.connect(menu.deleteLater)
        corner = self.learner.mapToGlobal(self.learner.rect().bottomRight())
        corner.setX(corner.x() - menu.sizeHint().width())
        menu.popup(corner)

    def _add_learner(self) -> None:
        from eyesup.ui.dialogs import ask_text

        text = tr("Each learner has their own settings and history.")
        if name := ask_text(self, tr("New learner"), text, tr("Add")):
            self._desk.save(lambda store: store.learners.find_or_add(name), self._seat_new)

    def _seat_new(self, learner: Learner) -> None:
        self._desk.seat(learner)
        self._welcome()


def _sign(spec: str, state: State) -> tuple[str, Tone]:
    kind = kind_of(spec)
    title = tr(SENSOR_TITLES[kind])
    if state is State.CONNECTED:
        tones: dict[str, Tone] = {"camera": "danger", "simulated": "warning", "file": "warning"}
        return tr("● {sensor} on").format(sensor=title), tones.get(kind, "good")
    words = {
        State.CONNECTING: tr("{sensor}: connecting"),
        State.DISCONNECTED: tr("{sensor}: reconnecting"),
        State.STOPPED: tr("{sensor}: off"),
    }
    return words[state].format(sensor=title), ""
