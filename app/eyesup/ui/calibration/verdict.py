"""The wizard's step that tunes the detector, and says whether it passed its check."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from eyesup.calibration.check import ADVICE, LEAST_CAUGHT, MOST_FLAGGED, Check
from eyesup.calibration.kept import Fitted
from eyesup.tutor.desk import Desk
from eyesup.tutor.glance_calibration import GlanceCalibration
from eyesup.ui import theme
from eyesup.ui.calibration.wording import counts, share
from eyesup.ui.panels import Banner, Card, JobBar, Stat
from eyesup.ui.widgets import STRETCH, button, column, holder, label, row
from eyesup.ui.wizard import Step
from eyesup.ui.wording import percent, tr

if TYPE_CHECKING:
    from eyesup.ui.calibration.scores_plot import ScoresPlot


class Verdict(Step):
    round_wanted = Signal()

    def __init__(self, desk: Desk, calibration: GlanceCalibration) -> None:
        super().__init__(tr("Check"), ready=False, next_text=tr("Try it"))
        self.check: Check | None = None
        self._calibration = calibration
        self._plot: ScoresPlot | None = None
        self.banner, self.job = Banner(), JobBar(desk.loop, lambda: self._stop(tr("Tuning was cancelled.")))
        self.caught, self.flagged = Stat(tr("Looks caught")), Stat(tr("Wrongly flagged"))
        self.eyes = Stat(tr("Eyes-only looks caught"))
        self._figures = Card("", row(self.caught, self.flagged, self.eyes, spacing=theme.XL))
        self.another = button(tr("Add another round"), self.round_wanted.emit, icon="plus")
        self.again = button(tr("Start again"), self._start_again, icon="restart")
        rule = tr(
            "Counted on keys that tuning never saw. To pass: {caught} caught, at most {flagged} flagged."
        )
        foot = row(self.another, self.again)
        words = rule.format(caught=percent(LEAST_CAUGHT), flagged=percent(MOST_FLAGGED))
        foot.insertWidget(0, label(words, "small", wrap=True), 1)
        self._figures.body.addLayout(foot)
        heading = label(tr("Learning how you look down"), "title", centre=True)
        self._waiting = holder(column(STRETCH, heading, self.job, STRETCH, margin=theme.XL))
        body = column(self.banner, STRETCH)
        body.insertWidget(1, self._waiting, 1000)
        body.insertWidget(2, self._figures, 1000)
        self.setLayout(body)

    def enter(self) -> None:
        if self._calibration.unfitted or not self._calibration.summary:
            self._tune()

    def leave(self) -> None:
        self.job.cancel()

    def _tune(self) -> None:
        self.check = None
        self.set_ready(False)
        self.banner.hide()
        self._figures.hide()
        self._waiting.show()
        self.job.run(tr("Tuning"), self._calibration.work(), self._show, lambda error: self._stop(str(error)))

    def _stop(self, cause: str) -> None:
        self._waiting.hide()
        self.banner.say(f"{cause} {tr('Nothing has changed.')}", "warning", (tr("Tune again"), self._tune))

    def _start_again(self) -> None:
        self._calibration.start_again()
        self.round_wanted.emit()

    def _show(self, fitted: Fitted) -> None:
        self._calibration.keep(fitted)
        self.check = check = fitted.summary.check
        self.caught.set(*share(check.caught, check.looks))
        self.flagged.set(*share(check.flagged, check.honest))
        self.eyes.set(*share(check.eyes_caught, check.eye_looks))
        self.banner.say(_verdict(check), "good" if check.passed else "warning")
        if not self._plot:
            from eyesup.ui.calibration.scores_plot import ScoresPlot  # pyqtgraph is slow to load

            self._plot = ScoresPlot()
            self._figures.body.insertWidget(1, self._plot, 1)
        self._plot.show_check(check)
        self._waiting.hide()
        self._figures.show()
        self.set_ready(True)


def _verdict(check: Check) -> str:
    if check.fault:
        return " ".join((tr("Not passed, so looks cost nothing."), tr(ADVICE[check.fault])))
    reach = (
        tr("Head-down looks only will count.")
        if check.head_down_only
        else tr("Looks will count from now on.")
    )
    return " ".join((tr("Passed."), counts(check), reach))
