"""The ways into the school's pages. Each page is loaded when it is first opened."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from eyesup.records.assignments import DRILL, Assignment
from eyesup.records.learners import new_id
from eyesup.ui import theme
from eyesup.ui.school.gate import choose_passphrase
from eyesup.ui.school.office import office
from eyesup.ui.widgets import button, listen, row
from eyesup.ui.wording import key_name, tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window


def import_files(window: "Window", class_id: str | None = None) -> None:
    from eyesup.ui.school.importing import ImportPage

    window.push(ImportPage(window, class_id=class_id))


def new_class(window: "Window") -> None:
    from eyesup.ui.school.class_page import NewClassPage

    window.push(NewClassPage(window))


def manage_class(window: "Window", class_id: str) -> None:
    from eyesup.ui.school.class_page import ClassPage

    window.push(ClassPage(window, class_id))


def manage_learner(window: "Window", learner_id: str) -> None:
    from eyesup.ui.school.learner_page import LearnerPage

    window.push(LearnerPage(window, learner_id))


def computers(window: "Window", class_id: str | None = None) -> None:
    from eyesup.ui.school.computers import ComputersPage

    window.push(ComputersPage(window, class_id))


def assign_drill(
    window: "Window", class_id: str, keys: str, learner_ids: Sequence[str] | None = None
) -> None:
    from eyesup.ui.school.editor import AssignmentEditor

    title = tr("Drill: {keys}").format(keys=" ".join(map(key_name, keys)))
    only = None if learner_ids is None else tuple(learner_ids)
    window.push(AssignmentEditor(window, Assignment(new_id(), class_id, title, DRILL, keys=keys, only=only)))


class ClassButtons(QWidget):
    """For the head of the class screen. `current` gives the id of the class that it shows."""

    def __init__(self, window: "Window", current: Callable[[], str | None]) -> None:
        super().__init__()
        self._window, self._current = window, current
        self.manage = button(
            tr("Manage"), lambda: manage_class(window, current() or ""), "quiet", icon="people"
        )
        self.lock = button("", self._lock, "quiet", icon="lock")
        self.setLayout(
            row(
                self.manage,
                button(tr("Import"), lambda: import_files(window), "quiet", icon="open"),
                button(tr("New class"), lambda: new_class(window), "quiet", icon="plus"),
                button(tr("Computers"), lambda: computers(window, current()), "quiet", icon="restart"),
                self.lock,
                spacing=theme.XS,
            )
        )
        listen(self, office(window).changed, self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _show(self) -> None:
        name = tr("Lock the class screens") if office(self._window).has_passphrase else tr("Set a passphrase")
        self.lock.setAccessibleName(name)
        self.lock.setToolTip(name)
        self.manage.setEnabled(office(self._window).teaches)

    def _lock(self) -> None:
        if office(self._window).has_passphrase:
            office(self._window).set_unlocked(False)
        else:
            choose_passphrase(self._window)
