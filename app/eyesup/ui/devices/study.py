"""The study's page: who is next, the fit of the sensor, the three stages, and the export."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget, QWidget

from eyesup.recognition.recogniser import Relay
from eyesup.tutor.cued_round import CuedRound
from eyesup.tutor.study import STAGES, Study, stage_cues
from eyesup.ui import theme
from eyesup.ui.calibration.cue_view import CueView
from eyesup.ui.devices.monitor import Monitor
from eyesup.ui.devices.saving import save
from eyesup.ui.dialogs import file_to_save
from eyesup.ui.panels import Card, JobBar
from eyesup.ui.widgets import STRETCH, button, column, holder, label, row
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

TITLES = {"letters": "Single letters", "pangrams": "Pangrams", "hiragana": "Hiragana words"}


class StudyPage(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, self._desk, self._spec = window, window.desk, window.desk.sensor or ""
        self.study = Study(self._spec)
        self.person = (self.study.people() or [self.study.new_person()])[-1]
        self.round: CuedRound | None = None
        self._stage = ""
        self._hold = self._desk.sensing.watch(self._spec, Relay, lambda _: None)  # connected between runs
        self._code, self._job = label(role="title"), JobBar(self._desk.loop)
        self.stages = {stage: button("", partial(self._start, stage)) for stage in STAGES}
        self.next_person = button(tr("Next person"), self._seat_next, icon="plus")
        self.export = button(tr("Export…"), self._export, icon="save")
        self.cues = CueView(self._desk)
        self._views = QStackedWidget()
        self._views.addWidget(self._overview())
        self.stop = button(tr("Stop this run"), self._end)
        running = column(row(STRETCH, self.stop))
        running.insertWidget(0, self.cues, 1)
        self._views.addWidget(holder(running))
        body = column(self._views)
        body.setContentsMargins(theme.L, 0, theme.L, theme.L)
        self.setLayout(body)
        self.setWindowTitle(tr("Study"))

    def opened(self) -> None:
        self._refresh()

    def dismissed(self) -> None:
        self._end()
        self._hold.close()

    def _overview(self) -> QWidget:
        monitor = Monitor(self._desk)
        monitor.follow(self._spec)
        about = tr(
            "Get this person's consent, check the traces, then run each stage. Runs are kept in {folder}."
        )
        person = Card(
            "",
            row(self._code, STRETCH, self.next_person, self.export),
            label(about.format(folder=self.study.folder), "muted", wrap=True),
            row(*self.stages.values(), STRETCH),
            self._job,
        )
        body = column(person)
        body.addWidget(Card("", monitor), 1)
        return holder(body)

    def _refresh(self) -> None:
        done = self.study.finished(self.person)
        self._code.setText(tr("Person {code}").format(code=self.person))
        for number, (stage, start) in enumerate(self.stages.items(), 1):
            start.setText(f"{'✓' if stage in done else number}  {tr(TITLES[stage])}")
        self.next_person.setEnabled(self.person in self.study.people())
        if not self.round:
            self._views.setCurrentIndex(0)
            next((self.stages[stage] for stage in STAGES if stage not in done), self.next_person).setFocus()

    def _seat_next(self) -> None:
        self.person = self.study.new_person()
        self._refresh()

    def _start(self, stage: str) -> None:
        self._stage, self.round = stage, CuedRound(self._desk, self._spec, stage_cues(stage))
        self.round.finished.connect(lambda _: self._end())
        self.cues.follow(self.round)
        self._views.setCurrentIndex(1)
        self.cues.setFocus()

    def _end(self) -> None:
        ended, self.round = self.round, None
        if ended:
            ended.close()
            if recording := ended.recording():
                finished = bool(ended.script and not ended.cue)
                path = self.study.path_for_run(self.person, self._stage, finished=finished)
                save(
                    self._window,
                    path,
                    recording,
                    lambda _: self._refresh() if self in self._window.pages else None,
                )
            self._refresh()

    def _export(self) -> None:
        if folder := file_to_save(self, tr("Export the study to a new folder"), "eyesup-study"):
            text = tr(
                "Exported {count} recordings. To compare detectors, run: eyesup evaluate glances {folder}"
            )
            self._job.run(
                tr("Exporting"),
                partial(self.study.export, folder),
                lambda count: self._window.say(text.format(count=count, folder=folder), "good"),
            )
