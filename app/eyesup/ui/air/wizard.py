"""The finger wizard: find the hands, press each finger in turn, and see the fit."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from eyesup.calibration.fingers import PRESSES, FingerFit
from eyesup.keyboard.fingers import Finger
from eyesup.tutor.air_fitting import FingerFitting, Fitted
from eyesup.ui import theme
from eyesup.ui.air.hands_view import HandsView, finger_name, range_advice
from eyesup.ui.panels import JobBar
from eyesup.ui.widgets import STRETCH, centred, column, label, listen, picture, progress_bar
from eyesup.ui.wizard import Step, Wizard
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window


class HandsStep(Step):
    """A heading and advice above the live hands."""

    def __init__(self, title: str, fitting: FingerFitting) -> None:
        super().__init__(title, ready=False)
        self.heading, self.advice = (
            label(role="title", centre=True),
            label(role="muted", wrap=True, centre=True),
        )
        self.hands, self._fitting = HandsView(), fitting
        self.body = column(self.heading, self.advice, self.hands)
        self.setLayout(self.body)
        listen(self, fitting.changed, lambda: self.refresh() if self.isVisible() else None)
        listen(self, fitting.struck, self.hands.light)

    def enter(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        fitting = self._fitting
        self.hands.show_picture(fitting.picture)
        trouble = range_advice(fitting.status, fitting.picture)
        self.heading.setText(tr("Hold your hands as if over a keyboard"))
        self.advice.setText(
            trouble or tr("Good. Next, you press each finger a few times; it takes half a minute.")
        )
        if any(fitting.picture.hands) and not self.ready:
            self.set_ready(True)  # and it stays so, since a hand must leave to press Next


class PressStep(HandsStep):
    def __init__(self, fitting: FingerFitting, on_done: Callable[[], object]) -> None:
        super().__init__(tr("Press"), fitting)
        self._on_done, self._bar = on_done, progress_bar(tr("Fingers done"), 100)
        self.body.addWidget(self._bar)

    def enter(self) -> None:
        self._fitting.begin()

    def leave(self) -> None:
        self._fitting.stop()

    def refresh(self) -> None:
        fitting = self._fitting
        if not fitting.finger:
            self._on_done()
            return
        self.hands.cued = fitting.finger
        self.hands.show_picture(fitting.picture)
        self.heading.setText(
            tr("Press your {finger}, as on a key").format(finger=finger_name(fitting.finger))
        )
        count = tr("{done} of {all}").format(done=fitting.presses, all=PRESSES)
        self.advice.setText(f"{count}  {range_advice(fitting.status, fitting.picture)}")
        self._bar.setValue(round(100 * fitting.progress))


class ResultStep(Step):
    def __init__(self, window: "Window", fitting: FingerFitting) -> None:
        super().__init__(tr("Result"), ready=False)
        self.heading, self.detail = (
            label(role="title", centre=True),
            label(role="muted", wrap=True, centre=True),
        )
        self._fitting, self._job = fitting, JobBar(window.desk.loop, window.pop)
        words = column(picture("hand", 2 * theme.XL, "accent"), self.heading, self.detail, self._job)
        self.setLayout(column(STRETCH, centred(words), STRETCH, margin=theme.L))

    def enter(self) -> None:
        self.heading.clear()
        self.detail.clear()
        self.set_ready(False)
        self._job.run(tr("Fitting your fingers"), self._fitting.work(), self._fitted)

    def leave(self) -> None:
        self._job.cancel()

    def _fitted(self, fitted: Fitted) -> None:
        fit, _ = fitted
        self._fitting.keep(fitted, lambda _: self._show(fit))

    def _show(self, fit: FingerFit) -> None:
        unseen = ", ".join(finger_name(Finger(finger)) for finger in fit.unseen)
        if not fit.passed:
            heading, detail = (
                tr("Too few presses were seen"),
                tr("Nothing has changed. Go back, keep your palms still, and press deeper."),
            )
        elif unseen:
            heading, detail = (
                tr("Most fingers are fitted"),
                tr("These keep the usual settings: {fingers}.").format(fingers=unseen),
            )
        else:
            heading, detail = (
                tr("All ten fingers are fitted"),
                tr("Each now has a threshold that suits how far you press it."),
            )
        self.heading.setText(heading)
        self.detail.setText(detail)
        self.set_ready(True)


class FingerWizard(Wizard):
    def __init__(self, window: "Window", spec: str) -> None:
        fitting = FingerFitting(window.desk, spec)
        steps = [
            HandsStep(tr("Hands"), fitting),
            PressStep(fitting, self.advance),
            ResultStep(window, fitting),
        ]
        super().__init__(window, tr("Fit your fingers"), steps)
        self.closed.connect(lambda _: fitting.close())
