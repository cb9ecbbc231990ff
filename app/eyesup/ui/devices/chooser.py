"""Picks a device and turns it on or off. Nothing is opened or fetched until its button is pressed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QComboBox, QWidget

from eyesup.tutor import cameras
from eyesup.tutor.desk import Desk
from eyesup.tutor.sensors import FILE, kind_of
from eyesup.ui import theme
from eyesup.ui.dialogs import file_to_open, folder_to_use
from eyesup.ui.panels import Banner, JobBar
from eyesup.ui.widgets import (
    STRETCH,
    button,
    choice,
    column,
    field,
    label,
    listen,
    literal,
    named,
    row,
    segments,
)
from eyesup.ui.wording import tr


class Offer(NamedTuple):
    title: str
    action: str
    about: str


OFFERS = {
    "camera": Offer(
        "Webcam",
        "Turn the camera on",
        "Sees where you look. No picture is ever stored or sent, and a sign shows while it is on.",
    ),
    "meme": Offer(
        "Glasses",
        "Connect",
        "JINS MEME ES_R over Bluetooth. Hold their power button for two seconds. They are made for adults.",
    ),
    "tcp": Offer(
        "Data Logger",
        "Connect",
        "The glasses through their maker's program. Turn on TCP there, and start a measurement.",
    ),
    "leap": Offer("Leap", "Connect", "A Leap Motion controller, with its tracking service running."),
    "simulated": Offer(
        "Simulated glasses",
        "Put them on",
        "Try it with no hardware: hold F8 to look down. Results are kept apart from real ones.",
    ),
    FILE: Offer(
        "File", "Choose a file…", "Replays a recording, a Data Logger file or a video in place of a device."
    ),
}
GLANCE_KINDS = ("camera", "meme", "tcp", "simulated", FILE)
USUAL_LOGGER = "localhost:88"


class Chooser(QWidget):
    """`chosen` gives a spec, or None for off. Watching it is left to the owner."""

    chosen = Signal(object)

    def __init__(self, desk: Desk, spec: str | None = None, kinds: Sequence[str] = GLANCE_KINDS) -> None:
        super().__init__()
        self.spec, self.kind = spec, kinds[0]
        self._desk, self._kinds = desk, kinds
        titles = {kind: tr(OFFERS[kind].title) for kind in kinds}
        self._segments = segments(tr("Device"), titles, self.kind, self._show)
        self._about, self.trouble, self._job = label(role="muted", wrap=True), Banner(), JobBar(desk.loop)
        self.address = field(tr("Host and port of the Data Logger"), USUAL_LOGGER)
        self.address.setFixedWidth(theme.FIELD_WIDTH * 2 // 3)
        self.address.returnPressed.connect(self.turn_on)
        self.address.textEdited.connect(lambda: self._show(self.kind))
        self.cameras = named(tr("Camera"), QComboBox())
        self.cameras.setMaximumWidth(theme.FIELD_WIDTH)
        self.cameras.activated.connect(self.turn_on)
        self.glasses = _GlassesOptions(lambda: self._show(self.kind))
        self.on_button = button("", self.turn_on, "primary")
        self.off_button = button(tr("Turn off"), lambda: self._choose(None))
        controls = row(self.cameras, self.address, self.on_button, self.off_button)
        controls.insertWidget(0, self._about, 1)
        self.setLayout(column(row(self._segments, STRETCH), controls, self.glasses, self._job, self.trouble))
        self.set_spec(spec)

    def set_spec(self, spec: str | None) -> None:
        """Show this as the device that is on."""
        self.spec = spec
        if spec and kind_of(spec) == "tcp":
            self.address.setText(spec.partition(":")[2])
        elif spec and kind_of(spec) == "meme":
            self.glasses.show_spec(spec)
        self.select(kind_of(spec) if spec and kind_of(spec) in self._kinds else self.kind)

    def select(self, kind: str) -> None:
        for group in self._segments.findChildren(QButtonGroup):
            group.button(self._kinds.index(kind)).setChecked(True)
        self._show(kind)

    def turn_on(self) -> None:
        """Turn on the selected kind of device."""
        if self.kind == "camera":
            self._prepare_camera()
        elif self.kind == FILE:
            if path := file_to_open(self, tr("Replay a file")):
                self._choose(str(path))
        else:
            self._choose(self._wanted())

    def _wanted(self) -> str:
        """The spec that the controls now describe."""
        return {"tcp": f"tcp:{self.address.text().strip()}", "meme": self.glasses.spec}.get(
            self.kind, self.kind
        )

    def _choose(self, spec: str | None) -> None:
        had_focus = self.on_button.hasFocus() or self.off_button.hasFocus()
        self.set_spec(spec)
        if had_focus:
            (self.off_button if spec else self.on_button).setFocus()
        self.chosen.emit(spec)

    def _show(self, kind: str) -> None:
        self.kind, offer = kind, OFFERS[kind]
        is_on = self.spec is not None and kind_of(self.spec) == kind
        may_change = kind == FILE or (kind != "camera" and self.spec != self._wanted())
        about = tr(offer.about)
        if kind == "camera" and not cameras.is_prepared():
            about += " " + tr("The first time, this downloads Google's face models (36 MB).")
        self._about.setText(about)
        self.on_button.setText(literal(tr(offer.action)))
        self.on_button.setVisible(may_change or not is_on)
        self.off_button.setVisible(is_on)
        self.address.setVisible(kind == "tcp")
        self.glasses.setVisible(kind == "meme")
        self.cameras.setVisible(kind == "camera" and self.cameras.count() > 1)
        self.trouble.hide()

    def _prepare_camera(self) -> None:
        self.trouble.hide()
        if not self._desk.sensing.camera_allowed:
            self.trouble.say(tr("Your instructor has turned the camera off."), "warning")
            return
        text = tr("Looking for cameras") if cameras.is_prepared() else tr("Fetching the face models")
        self._job.run(text, cameras.prepare, self._use_camera, self._explain)

    def _use_camera(self, found: dict[str, str]) -> None:
        wanted = self.cameras.currentData()
        self.cameras.clear()
        for spec, title in found.items():
            self.cameras.addItem(title, spec)
        self.cameras.setCurrentIndex(max(0, self.cameras.findData(wanted)))
        self._choose(self.cameras.currentData() or "camera")

    def _explain(self, error: Exception) -> None:
        actions = [] if cameras.is_prepared() else [(tr("Use a folder of models…"), self._copy_models)]
        self.trouble.say(str(error), "danger", *actions)

    def _copy_models(self) -> None:
        if folder := folder_to_use(self, tr("Folder of face models")):
            self.trouble.hide()
            work = partial(cameras.prepare, source=folder)
            self._job.run(tr("Copying the face models"), work, self._use_camera, self._explain)


class _GlassesOptions(QWidget):
    """The mode, the rate and which pair. The first of each is what a bare `meme` means."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        modes = {"": tr("Full mode"), "standard": tr("Standard mode (no gyroscope)")}
        rates = {"": tr("50 Hz"), "100": tr("100 Hz")}
        self.mode = choice(tr("Mode"), modes, "", lambda _: changed())
        self.rate = choice(tr("Rate"), rates, "", lambda _: changed())
        self.name = field(tr("Name or address of the glasses"), hint=tr("Any name: the nearest pair"))
        self.name.setFixedWidth(theme.FIELD_WIDTH)
        self.name.textEdited.connect(lambda: changed())
        self._boxes = {"standard": self.mode, "100": self.rate}
        self.setLayout(row(self.mode, self.rate, self.name, STRETCH))

    @property
    def spec(self) -> str:
        words = [word for word, box in self._boxes.items() if box.currentIndex()]
        return f"meme:{','.join([*words, self.name.text().strip()])}".rstrip(":,")

    def show_spec(self, spec: str) -> None:
        words = spec.partition(":")[2].split(",")
        for word, box in self._boxes.items():
            box.setCurrentIndex(word in words)
        self.name.setText("".join(word for word in words if word not in (*self._boxes, "full", "50")))


def glance_chooser(desk: Desk) -> Chooser:
    """The chooser of the learner's glance sensor."""
    chooser = Chooser(desk, desk.sensor)
    chooser.chosen.connect(desk.use_sensor)
    listen(chooser, desk.sensor_changed, lambda: chooser.set_spec(desk.sensor))
    return chooser
