"""Everything on one learner, as they see it under Progress and an instructor sees it from the class."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from eyesup.keyboard.layout import layout_names
from eyesup.records.learners import Learner
from eyesup.records.store import Store
from eyesup.reports.learner import LearnerReport, learner_report
from eyesup.reports.work import Period
from eyesup.tutor.notice import Notice
from eyesup.ui import theme
from eyesup.ui.panels import Empty, JobBar
from eyesup.ui.progress.advice import Drill
from eyesup.ui.progress.controls import EVERY_FORM, PeriodChoice, save_button
from eyesup.ui.progress.keyboard import KeyboardTab
from eyesup.ui.progress.keys import FingersTab, KeysTab, PairsTab
from eyesup.ui.progress.overview import Overview
from eyesup.ui.progress.replay import AttemptsTab
from eyesup.ui.progress.tabs import Tab, Tabs, reader_for
from eyesup.ui.widgets import add, choice, clear, column, row
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.reports.output import Request
    from eyesup.ui.window import Window

Scope = tuple[str | None, str | None]  # a layout, or else another tutor
USUAL: Scope = (None, None)


class LearnerView(QWidget):
    """`unused` makes what stands in for a learner with no practice. `below` goes under the charts."""

    def __init__(
        self, window: "Window", learner: Learner, drill: Drill, unused: Callable[[], QWidget], *below: QWidget
    ) -> None:
        super().__init__()
        self.learner, self.reader = learner, reader_for(self, window.desk)
        self.loaded: Notice[[LearnerReport]] = Notice()  # of their work here, whatever is shown
        self._window, self._unused = window, unused
        self._scope, self._scopes = USUAL, row()
        self.dates, jobs = PeriodChoice(self.reload), JobBar(window.desk.loop)
        self.save = save_button(window, jobs, tr("Export"), EVERY_FORM, self._request)
        makers: dict[str, Callable[[], Tab]] = {
            "Overview": partial(Overview, *below),
            "Keys": partial(KeysTab, drill),
            "Keyboard": partial(KeyboardTab, window.desk, drill),
            "Fingers": partial(FingersTab, drill),
            "Pairs": partial(PairsTab, drill),
            "Attempts": partial(AttemptsTab, window),
        }
        self.controls = row(self._scopes, self.dates, self.save, spacing=theme.S)
        self.tabs = Tabs(window.desk, makers, self.controls)
        body = column(self.tabs, jobs)
        body.setContentsMargins(theme.L, 0, theme.L, theme.M)
        self.setLayout(body)
        self.setFocusProxy(self.tabs)

    @property
    def busy(self) -> bool:
        return self.reader.busy or self.tabs.reader.busy

    def turn_to(self, learner: Learner) -> None:
        """Nothing of another learner stays in view meanwhile."""
        if learner.id != self.learner.id:
            self._scope = USUAL
            self.reader.cancel()
            self.dates.set_period(Period())
            self.tabs.show_instead()
        self.learner = learner

    def reload(self) -> None:
        self.reader.read(partial(_read, self.learner, self.dates.period, self._scope[0]), self._show)

    def _show(self, own: LearnerReport) -> None:
        scopes = _scopes(own)
        if self._scope not in scopes:
            self._scope = USUAL
        report = own.of_source(self._scope[1])
        clear(self._scopes)
        if len(scopes) > 1:
            shown = (None, report.history.source.title) if report.history else (own.work.layout, None)
            add(self._scopes, choice(tr("Layout or tutor"), scopes, shown, self._choose))
        if report.work.attempts or report.history:
            self.tabs.show_report(report)
        elif any(report.period):
            self.tabs.show_instead(
                Empty("clock", tr("No practice on these dates"), tr("Choose other dates above."))
            )
        else:
            self.tabs.show_instead(self._unused())
        self.loaded.emit(own)

    def _choose(self, scope: Scope) -> None:
        self._scope = scope
        self.setFocus()
        self.reload()

    def _request(self, form: str) -> "Request":
        from eyesup.reports.output import Request

        return Request(self.learner, form, self.dates.period, self._scope[0], source=self._scope[1])


def _read(learner: Learner, period: Period, layout: str | None, store: Store) -> LearnerReport:
    report = learner_report(store, learner, period, layout)
    return learner_report(store, learner, period) if layout and layout not in report.work.layouts else report


def _scopes(report: LearnerReport) -> dict[Scope, str]:
    layouts = report.work.layouts or [report.work.layout] * bool(report.work.attempts)
    own: dict[Scope, str] = {(name, None): layout_names().get(name, name) for name in layouts}
    return own | {(None, one.source.title): one.source.label for one in report.imported}
