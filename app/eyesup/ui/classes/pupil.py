"""The page that an instructor reaches by clicking through to one learner."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent

from eyesup.records.learners import Learner
from eyesup.reports.work import Period
from eyesup.ui.panels import Empty
from eyesup.ui.progress.advice import Drill
from eyesup.ui.progress.learner import LearnerView
from eyesup.ui.school import actions
from eyesup.ui.school.office import office
from eyesup.ui.widgets import add, button, listen
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window


class PupilPage(LearnerView):
    def __init__(self, window: "Window", class_id: str, learner: Learner, period: Period) -> None:
        drill = Drill(
            tr("Assign drill"), lambda keys: actions.assign_drill(window, class_id, keys, [learner.id])
        )
        advice = tr("Their work shows up here once they have typed, or once their hand-in is imported.")
        super().__init__(window, learner, drill, partial(Empty, "chart", tr("No practice yet"), advice))
        self.setWindowTitle(learner.name)
        self.dates.set_period(period)
        self.tabs.go("Keys")
        add(self.controls, button(tr("Manage"), partial(actions.manage_learner, window, learner.id)))
        listen(self, office(window).changed, self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        """They may have been renamed, merged or erased."""
        if learner := self._window.desk.store.learners.get(self.learner.id):
            self.setWindowTitle(learner.name)
            self.turn_to(learner)
            if self.isVisible():
                self.reload()
        else:
            self._window.desk.loop.post(partial(self._window.pop, self))
