"""The Progress screen: the seated learner's own report, with their goal and streak."""

from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from eyesup.records.passphrase import passphrases
from eyesup.records.store import Store
from eyesup.reports.learner import LearnerReport
from eyesup.reports.progress import minutes_by_day
from eyesup.reports.work import Period, read_work
from eyesup.ui.panels import Empty
from eyesup.ui.progress.advice import Drill
from eyesup.ui.progress.goal import GoalCard
from eyesup.ui.progress.learner import LearnerView
from eyesup.ui.progress.tabs import reader_for
from eyesup.ui.widgets import button, column, listen
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

CLOCK_MS = 20_000  # how often to look whether the date has changed; a timer set for midnight would sleep


class ProgressScreen(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, self._desk, self._today = window, window.desk, date.today()
        self.goal, self._reader = GoalCard(window.desk), reader_for(self, window.desk)
        drill = Drill(tr("Practise"), self._practise)
        self.view = LearnerView(window, window.desk.learner, drill, self._unused, self.goal)
        self.setLayout(column(self.view))
        self.setFocusProxy(self.view)
        self.clock = QTimer(self, interval=CLOCK_MS)
        self.clock.timeout.connect(self._watch_date)
        listen(self, self.view.loaded, self._count_minutes)
        listen(self, window.desk.attempt_saved, self._refresh)
        listen(self, window.desk.learner_changed, self._refresh)

    @property
    def busy(self) -> bool:
        return self.view.busy or self._reader.busy

    def showEvent(self, event: QShowEvent) -> None:
        self.clock.start()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.clock.stop()

    def _refresh(self) -> None:
        self.view.turn_to(self._desk.learner)
        if self.isVisible():
            self._today = date.today()
            # Anyone can sit down under any name, so behind a passphrase only the class screen exports.
            self.view.save.setVisible(not passphrases(self._desk.store).hashes)
            self.view.reload()

    def _watch_date(self) -> None:
        if date.today() != self._today:
            self._refresh()

    def _count_minutes(self, report: LearnerReport) -> None:
        def count(store: Store) -> dict[date, float]:
            work = read_work(store, report.learner.id, Period()) if any(report.period) else report.work
            return minutes_by_day(work.attempts)

        self._reader.read(count, partial(self.goal.show_minutes, today=self._today))

    def _practise(self, keys: str) -> None:
        curriculum = self._window.curriculum
        typable = "".join(filter(curriculum.course.layout.can_type, keys))  # history may be of another layout
        self._window.practise(curriculum.exercise(f"drill:{typable or keys}"))

    def _unused(self) -> QWidget:
        start = button(tr("Start a lesson"), partial(self._window.show_screen, "practice"), "primary")
        advice = tr("Finish one lesson, and your speed, accuracy and difficult keys show up here.")
        return Empty("chart", tr("Nothing to show yet"), advice, start)
