"""The one calibration wizard for the glasses and the camera."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from eyesup.tutor.desk import Desk
from eyesup.tutor.glance_calibration import GlanceCalibration
from eyesup.tutor.sensors import kind_of
from eyesup.ui.calibration.cue_view import CueView
from eyesup.ui.calibration.trial import Trial
from eyesup.ui.calibration.verdict import Verdict
from eyesup.ui.devices.chooser import glance_chooser
from eyesup.ui.devices.monitor import Monitor
from eyesup.ui.panels import Card
from eyesup.ui.widgets import STRETCH, centred, column, label, listen
from eyesup.ui.wizard import Step, Wizard
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

FIT_ADVICE = {
    "camera": "Look at the keys and back: your face should stay in view, and the traces should move.",
    "simulated": "Hold F8 to look down, and let go to look up: the traces should move.",
    "": "Settle the glasses so that both nose pads touch. Nod, then blink: the traces should move.",
}


class GlanceWizard(Wizard):
    """With `earlier`, the number of a stored calibration, its rounds are added to that one."""

    def __init__(self, window: "Window", earlier: int | None = None) -> None:
        desk = window.desk
        self.calibration = calibration = GlanceCalibration(desk, earlier)
        self.device, self.fit, self.cues = Device(desk), Fit(desk), Cues(window, calibration)
        self.verdict, self.trial = Verdict(desk, calibration), Trial(desk, window.glances)
        steps = (self.device, self.fit, self.cues, self.verdict, self.trial)
        super().__init__(window, tr("Calibrate"), steps)
        self._desk = desk
        self.cues.finished.connect(self.advance)
        self.verdict.round_wanted.connect(lambda: self.go(steps.index(self.cues)))
        self.verdict.changed.connect(self._offer_next)
        self.closed.connect(lambda: calibration.close())
        listen(self, desk.learner_leaving, lambda: window.pop(self))

    def opened(self) -> None:
        self.go(self.steps.index(self.fit if self._desk.sensor else self.device))

    def _offer_next(self) -> None:
        if check := self.verdict.check:
            self.cancel_button.setText(tr("Close"))  # the result is kept already
            (self.next_button if check.passed else self.verdict.another).setFocus()


class Device(Step):
    def __init__(self, desk: Desk) -> None:
        super().__init__(tr("Device"), ready=bool(desk.sensor))
        self.chooser = glance_chooser(desk)
        about = tr("You will type F, J and space for a minute or so, looking where the screen tells you.")
        words = column(
            label(tr("What should watch for looks?"), "title"),
            label(about, "muted", wrap=True),
            Card("", self.chooser),
        )
        self.setLayout(column(STRETCH, centred(words), STRETCH))
        listen(self, desk.sensor_changed, lambda: self.set_ready(bool(desk.sensor)))


class Fit(Step):
    def __init__(self, desk: Desk) -> None:
        super().__init__(tr("Fit"), ready=False, next_text=tr("Start typing"))
        self._desk = desk
        self.monitor, self._advice = Monitor(desk), label(wrap=True)
        self.monitor.connected.connect(self.set_ready)
        body = column(self._advice)
        body.addWidget(Card("", self.monitor), 1)
        self.setLayout(body)

    def enter(self) -> None:
        self._advice.setText(tr(FIT_ADVICE.get(kind_of(self._desk.sensor or ""), FIT_ADVICE[""])))
        self.monitor.follow(self._desk.sensor)


class Cues(Step):
    finished = Signal()

    def __init__(self, window: "Window", calibration: GlanceCalibration) -> None:
        super().__init__(tr("Type"), ready=False)
        self._window, self._calibration = window, calibration
        self._looking = False
        self.view = CueView(window.desk)
        self.setFocusProxy(self.view)
        self.setLayout(column(self.view))

    def enter(self) -> None:
        cued = self._calibration.new_round(self._window.desk.sensor or "")
        cued.changed.connect(self._call_back_up)
        cued.finished.connect(lambda _: self.finished.emit())
        self.view.follow(cued)
        self.set_ready(self._calibration.has_rounds)

    def leave(self) -> None:
        if self.view.round:
            self.view.round.close()
        self.view.follow(None)

    def _call_back_up(self) -> None:
        """Someone who is looking down cannot see that the cue is over."""
        cue = self.view.round and self.view.round.cue
        was, self._looking = self._looking, bool(cue and cue.kind.looks)
        if was and not self._looking:
            self._window.sounds.play("confirm")
