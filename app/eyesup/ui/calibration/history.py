"""A learner's glance calibrations: which is in use, how each did, and going back to one."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from eyesup.calibration import kept
from eyesup.records.calibrations import Calibration
from eyesup.tutor.glance_calibration import go_back_to
from eyesup.ui.calibration.wizard import GlanceWizard
from eyesup.ui.calibration.wording import counts
from eyesup.ui.panels import Card, Empty, setting
from eyesup.ui.widgets import STRETCH, Item, add, button, clear, column, label, listen, row
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

FAMILIES = {"glasses": "Glasses", "camera": "Webcam", "pitch": "Head pitch", "simulated": "Simulated glasses"}
SHOWN = 5  # for each sensor, until more are asked for


class CalibrationHistory(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, self._desk, self._shown = window, window.desk, SHOWN
        self._body = column()
        self.setLayout(self._body)
        listen(self, self._desk.sensor_changed, lambda: self._fill() if self.isVisible() else None)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _fill(self) -> None:
        clear(self._body)
        found = self._desk.store.calibrations.all(self._desk.learner.id, kept.PURPOSE)
        new = button(tr("Calibrate…"), self._calibrate, "primary", icon="target")
        if not found:
            advice = tr(
                "A minute or so of cued typing teaches Eyes Up how you look down. Until then it only hints."
            )
            add(self._body, Empty("target", tr("No calibrations yet"), advice, new))
            return
        about = tr("Each kind of sensor has one calibration in use. Looks count only if it passed.")
        add(self._body, row(label(about, "muted"), STRETCH, new))
        for family in dict.fromkeys(each.sensor for each in found):
            own = [each for each in found if each.sensor == family]
            lines = [self._line(each, in_use=each is own[0]) for each in own[: self._shown]]
            if len(own) > self._shown:
                lines.append(row(button(tr("Show more"), self._show_more, "quiet"), STRETCH))
            add(self._body, Card(tr(FAMILIES.get(family, family)), *lines))

    def _line(self, calibration: Calibration, *, in_use: bool) -> QHBoxLayout:
        summary, number = kept.summary_of(calibration), calibration.number
        when = QLocale().toString(QDateTime.fromSecsSinceEpoch(int(calibration.made_s)), "d MMM yyyy, hh:mm")
        facts = [counts(summary.check), tr("Rounds: {count}.").format(count=summary.rounds)]
        if summary.disputes:
            facts.append(tr("Learnt from “That was not a look”: {count}.").format(count=summary.disputes))
        if calibration.passed and summary.check.head_down_only:
            facts.append(tr("Head-down looks only."))
        controls: list[Item] = [
            label(tr("Passed"), "badge", tone="good")
            if calibration.passed
            else label(tr("Not passed"), "badge", tone="warning")
        ]
        if in_use:
            action = button(tr("Add a round…"), partial(self._calibrate, number))
            controls.insert(0, label(tr("In use"), "badge", tone="accent"))
        else:
            action = button(tr("Use this one"), partial(go_back_to, self._desk, number))
        action.setAccessibleDescription(when)
        return setting(when, " ".join(facts), *controls, action)

    def _show_more(self) -> None:
        self._shown += 2 * SHOWN
        self._fill()

    def _calibrate(self, earlier: int | None = None) -> None:
        self._window.push(GlanceWizard(self._window, earlier))
