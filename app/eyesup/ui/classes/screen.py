"""The class screen, behind the instructor's passphrase, and the page on one of its pupils."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from eyesup.records.classes import SchoolClass, all_classes
from eyesup.records.learners import Learner
from eyesup.reports.classes import ClassReport, class_report
from eyesup.ui import theme
from eyesup.ui.classes.attention import Actions, AttentionTab
from eyesup.ui.panels import Empty, JobBar
from eyesup.ui.progress.controls import EVERY_FORM, SHEETS, PeriodChoice, save_button
from eyesup.ui.progress.tabs import Tab, Tabs, reader_for
from eyesup.ui.school import actions
from eyesup.ui.school.gate import Gate
from eyesup.ui.school.office import office
from eyesup.ui.widgets import STRETCH, add, button, choice, clear, column, holder, listen, row
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.reports.output import Request
    from eyesup.ui.window import Window


class ClassScreen(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self.view = ClassView(window)
        self.gate = Gate(window, self.view)
        self.setLayout(column(self.gate))
        self.setFocusProxy(self.gate)
        # numpy loads while the passphrase is typed, or the class is read.
        reader_for(self, window.desk).work_out(
            partial(import_module, "eyesup.reports.groups"), lambda _: None
        )


class ClassView(QStackedWidget):
    school_class: SchoolClass

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, self.reader = window, reader_for(self, window.desk)
        self._class_id = self._announced = ""
        self._listed: tuple[dict[str, str], str] = {}, ""
        self._classes, self.dates, self._jobs = row(), PeriodChoice(self.reload), JobBar(window.desk.loop)
        self.save = save_button(window, self._jobs, tr("Export"), EVERY_FORM, self._request)
        acts = Actions(self.open_learner, self._assign)
        makers: dict[str, Callable[[], Tab]] = {
            "Overview": partial(AttentionTab, acts),
            "Learners": lambda: resolve_name("eyesup.ui.classes.roll:RollTab")(acts),
            "Keys": lambda: resolve_name("eyesup.ui.classes.key_map:KeyMapTab")(acts),
            "Assignments": self._assignments,
        }
        self.tabs = Tabs(window.desk, makers, self.dates, self.save)
        top = row(self._classes, STRETCH, actions.ClassButtons(window, lambda: self._class_id or None))
        body = column(self.tabs, self._jobs, spacing=theme.S)
        body.setContentsMargins(theme.L, 0, theme.L, theme.M)
        self._report, self._no_class = holder(body), self._first_steps()
        self._report.setFocusProxy(self.tabs)
        body.insertLayout(0, top)  # only now, as Tab skips whatever comes before the focus proxy
        self.addWidget(self._no_class)
        self.addWidget(self._report)
        listen(self, office(window).changed, self.reload)

    @property
    def busy(self) -> bool:
        return self.reader.busy or self.tabs.reader.busy

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()

    def choose(self, class_id: str) -> None:
        if class_id != self._class_id:
            self.tabs.show_instead()
        self._class_id = class_id
        self.reload()

    def reload(self) -> None:
        if not self.isVisible():
            return
        classes = {one.id: one for one in all_classes(self._window.desk.store, archived=True)}
        if (newest := office(self._window).class_id) != self._announced:
            self._class_id = self._announced = newest
        self.setCurrentWidget(shown := self._report if classes else self._no_class)
        self.setFocusProxy(shown)
        if not classes:
            return
        self.school_class = classes.get(self._class_id) or min(classes.values(), key=lambda one: one.archived)
        self._class_id = self.school_class.id
        self._list(sorted(classes.values(), key=lambda one: one.archived))
        read = partial(class_report, school_class=self.school_class, period=self.dates.period, imported=False)
        self.reader.read(read, self._show)

    def open_learner(self, learner: Learner) -> None:
        from eyesup.ui.classes.pupil import PupilPage

        self._window.push(PupilPage(self._window, self._class_id, learner, self.dates.period))

    def _list(self, classes: Sequence[SchoolClass]) -> None:
        titles = {
            one.id: tr("{name} (archived)").format(name=one.name) if one.archived else one.name
            for one in classes
        }
        if (titles, self._class_id) != self._listed:
            self._listed = titles, self._class_id
            self.classes = choice(tr("Class"), titles, self._class_id, self._chosen)
            self.classes.setMaximumWidth(theme.FIELD_WIDTH)
            self.classes.setMinimumWidth(theme.FIELD_WIDTH // 2)
            clear(self._classes)
            add(self._classes, self.classes)

    def _chosen(self, class_id: str) -> None:
        self._listed = self._listed[0], class_id  # the list shows it already, and keeps the focus
        self.choose(class_id)

    def _show(self, report: ClassReport) -> None:
        if report.learners:
            self.tabs.show_report(report)
            return
        imports = button(
            tr("Import a roster"), partial(actions.import_files, self._window, self._class_id), "primary"
        )
        advice = tr("Import a list of names, or add pupils one by one under Manage.")
        self.tabs.show_instead(Empty("people", tr("No pupils yet"), advice, imports))

    def _assign(self, keys: str, learner_ids: Sequence[str] | None) -> None:
        actions.assign_drill(self._window, self._class_id, keys, learner_ids)

    def _request(self, form: str, *, gradebook: bool = False) -> "Request":
        from eyesup.reports.output import Request

        return Request(self.school_class, form, self.dates.period, gradebook=gradebook)

    def _assignments(self) -> Tab:
        grades = save_button(
            self._window, self._jobs, tr("Gradebook"), SHEETS, partial(self._request, gradebook=True)
        )
        return SetWorkTab(self._window, grades)

    def _first_steps(self) -> QWidget:
        imports = button(tr("Import a roster"), partial(actions.import_files, self._window), "primary")
        makes = button(tr("New class"), partial(actions.new_class, self._window))
        connects = button(tr("Computers"), partial(actions.computers, self._window), "quiet")
        advice = tr(
            "Import a list of names, a spreadsheet, or a OneRoster or SDS export, "
            "and see who needs help on which keys."
        )
        made = Empty("people", tr("No class yet"), advice, imports, makes, connects)
        made.setFocusProxy(imports)
        return made


class SetWorkTab(Tab):
    def __init__(self, window: "Window", gradebook: QWidget) -> None:
        from eyesup.ui.school.assignments import AssignmentsTab

        super().__init__()
        self.gradebook, self.assignments = gradebook, AssignmentsTab(window, gradebook)
        self.setLayout(column(self.assignments))

    def fill(self, prepared: ClassReport) -> None:
        self.assignments.show_class(prepared.school_class.id)
