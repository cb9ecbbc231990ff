"""The instructor's list of a class's assignments, and who has finished each."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import asdict, replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from eyesup.records import assignments, classes
from eyesup.records.assignments import Adjustment, Assignment, Standing
from eyesup.records.learners import new_id
from eyesup.reports.table import Column, Style, tabulate
from eyesup.tutor.school_tasks import goals_of
from eyesup.ui import dialogs, theme
from eyesup.ui.panels import Empty
from eyesup.ui.school.editor import AssignmentEditor
from eyesup.ui.school.forms import DueDate, captioned, number_field
from eyesup.ui.school.office import office
from eyesup.ui.table_view import TableView
from eyesup.ui.widgets import STRETCH, button, column, holder, label, listen, row, toggle
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window


class AssignmentsTab(QStackedWidget):
    def __init__(self, window: "Window", *extra_buttons: QWidget) -> None:
        super().__init__()
        self._window, self._class_id = window, ""
        self._set: dict[str, Assignment] = {}
        self._standings: dict[str, dict[str, Standing]] = {}
        self._names: dict[str, str] = {}
        self.list, self.pupils = TableView(tr("Assignments")), TableView(tr("Who has finished"))
        self._goals = label(role="small", wrap=True)
        self.list.chosen.connect(lambda _: self._show_pupils())
        self.list.opened.connect(lambda _: self._edit())
        self.pupils.opened.connect(lambda _: self._adjust())
        buttons = row(
            button(tr("New assignment"), self._new, "primary", icon="plus"),
            button(tr("Edit…"), self._edit),
            button(tr("Delete…"), self._delete),
            STRETCH,
            button(tr("Adjust for this pupil…"), self._adjust),
            *extra_buttons,
            spacing=theme.S,
        )
        tables = row()
        tables.addLayout(column(self.list, self._goals, spacing=theme.XS), 4)
        tables.addWidget(self.pupils, 5)
        advice = tr(
            "Set a lesson, a text or a test. Pupils see it when they sit down, and you see who has finished."
        )
        first = button(tr("New assignment"), self._new, "primary")
        self.addWidget(Empty("target", tr("No assignments yet"), advice, first))
        self.addWidget(holder(column(buttons, tables)))
        listen(self, office(window).changed, self._load)

    def show_class(self, class_id: str) -> None:
        self._class_id = class_id
        self._load()

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _load(self) -> None:
        if not self.isVisible():
            return
        store = self._window.desk.store
        found = assignments.assignments_of(store, self._class_id)[::-1]
        self._set = {one.id: one for one in found}
        self._standings = {one.id: assignments.standings(store, one) for one in found}
        self._names = classes.distinct_names(classes.pupils(store, self._class_id))
        columns = [
            Column("Assignment", lambda one: one.title),
            Column("Due", lambda one: one.due, Style.DATE),
            Column("Finished", self._finished),
        ]
        self.list.show_table(tabulate("", columns, found), list(self._set))
        self._show_pupils()
        self.setCurrentIndex(bool(found))

    def _finished(self, assignment: Assignment) -> str:
        due = [one for one in self._standings[assignment.id].values() if one.word != "excused"]
        return tr("{n} of {all}").format(n=sum(one.finished for one in due), all=len(due))

    def _show_pupils(self) -> None:
        if not (assignment := self._set.get(self.list.item)):
            return
        found = self._standings[assignment.id]

        def standing(learner_id: str) -> str:
            adjusted = assignment.adjusted(learner_id) != assignment
            return tr(found[learner_id].word) + (tr(" (adjusted)") if adjusted else "")

        columns = [
            Column("Pupil", self._names.get),
            Column("Standing", standing),
            Column("Tries", lambda learner_id: found[learner_id].tries, Style.WHOLE),
            Column("WPM", lambda learner_id: found[learner_id].wpm, Style.WHOLE),
            Column("Accuracy", lambda learner_id: found[learner_id].accuracy, Style.SHARE),
        ]
        self.pupils.show_table(tabulate("", columns, found), list(found))
        kind = tr("Test. Tries: {n}.").format(n=assignment.tries) if assignment.test else ""
        goals = tr("Goals: {goals}.").format(goals=goals_of(assignment) or tr("type it to the end"))
        self._goals.setText(f"{kind} {goals}".strip())

    def _new(self) -> None:
        self._window.push(AssignmentEditor(self._window, Assignment(new_id(), self._class_id, "")))

    def _edit(self) -> None:
        self._window.push(AssignmentEditor(self._window, self._set[self.list.item]))

    def _delete(self) -> None:
        assignment = self._set[self.list.item]
        title = tr("Delete {title}?").format(title=assignment.title)
        text = tr("It leaves the gradebook. What pupils typed stays, as ordinary practice.")
        if dialogs.confirm(self, title, text, tr("Delete"), role="danger"):
            office(self._window).change(partial(assignments.remove_assignment, assignment_id=assignment.id))

    def _adjust(self) -> None:
        assignment, learner_id = self._set[self.list.item], self.pupils.item
        if learner_id and (chosen := _ask_adjustment(self, assignment, learner_id, self._names[learner_id])):
            changed = replace(assignment, adjustments=assignment.adjustments | {learner_id: chosen})
            office(self._window).change(partial(assignments.put_assignment, assignment=changed))


def _ask_adjustment(parent: QWidget, assignment: Assignment, learner_id: str, name: str) -> Adjustment | None:
    own, none = assignment.adjusted(learner_id), tr("None")
    wpm = number_field(tr("Speed goal"), own.goal_wpm, 300, tr(" WPM"), zero=none)
    accuracy = number_field(tr("Accuracy goal"), 100 * own.goal_accuracy, 100, "%", zero=none)
    seconds = number_field(tr("Time limit"), own.seconds or 0, 7200, tr(" s"), zero=tr("As set"))
    tries, due = number_field(tr("Tries"), own.tries, 100), DueDate(own.due)
    tries.setEnabled(assignment.test)
    excused = toggle(tr("Excused"), assignment.excuses(learner_id), lambda _: None)
    numbers = row(*(captioned(one.accessibleName(), one) for one in (wpm, accuracy, seconds, tries)))
    title = tr("{title}, for {name}").format(title=assignment.title, name=name)
    if not dialogs.confirm(parent, title, "", tr("Save"), numbers, due, excused):
        return None
    given = Adjustment(wpm.value(), accuracy.value() / 100, due.value, seconds.value() or None, tries.value())
    # What is left as it was set goes on following the assignment.
    same = {name: None for name, value in asdict(given).items() if value == getattr(assignment, name, None)}
    return replace(given, excused=excused.isChecked(), **same)
