"""Makes the window a class computer's: it asks who is typing, and shows each pupil their assignments."""

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QBoxLayout, QDialog

from eyesup.records.learners import Learner
from eyesup.signals.clock import now
from eyesup.tutor.school import is_class_computer
from eyesup.tutor.school_tasks import Task, exercise_for, goals_of, tasks
from eyesup.ui.panels import Action
from eyesup.ui.school.office import TYPING_PLACES, is_engaged, office
from eyesup.ui.school.tasks import TasksPage
from eyesup.ui.school.who import WhoIsTyping
from eyesup.ui.widgets import button, listen
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

IDLE_S = 5 * 60  # shorter than the break between two lessons
IDLE_CHECK_S = 15
ACTIVITY = {QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel}


def attach(window: "Window", ask: bool) -> None:
    if not window.findChild(Doorman):
        doorman = Doorman(window)
        office(window).seat.exchange()
        if ask and window.place != "head":  # whoever starts there may have no hand to answer with
            doorman.ask()


class Doorman(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._desk, self._office = window, window.desk, office(window)
        self._asking: WhoIsTyping | None = None
        self._unknown = False  # nobody has said who they are, so ask before any screen of a pupil's
        self._greeting_due = False
        self._known: dict[str, Task] = {}
        self.button = button("", self.show_tasks, "quiet", icon="target")
        bar = cast(QBoxLayout, window.top_bar.layout())
        bar.insertWidget(bar.indexOf(window.top_bar.learner), self.button)
        self._usual_chooser, window.top_bar.choose_learner = window.top_bar.choose_learner, self._choose
        listen(self, window.moved, self._check_place)
        listen(self, self._office.seat.vacated, self._vacated)
        listen(self, self._office.changed, self._announce_new)
        listen(self, self._desk.learner_changed, self._count_tasks)
        listen(self, self._desk.attempt_saved, self._report_try)
        listen(self, self._office.seat.status_changed, self._greet)
        self._count_tasks()
        self._desk.loop.later(IDLE_CHECK_S, self.check_idleness)
        window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in ACTIVITY:
            self._desk.active_s = now()
        return False

    def ask(self) -> None:
        if self._asking:
            return
        window = self._window
        self._asking, self._unknown = WhoIsTyping(window, self._seat, self._teach), True
        window.typing.put_away()
        window.banner.hide()
        self._office.set_unlocked(False)
        window.show_screen(window.place)  # which closes the pages of whoever was here
        window.push(self._asking, locked=True)
        self._show_who(False)

    def check_idleness(self) -> None:
        self._desk.loop.later(IDLE_CHECK_S, self.check_idleness)
        if self._is_idle() and self._is_shared():
            for dialog in self._window.findChildren(QDialog):
                dialog.reject()
            self.ask()

    def show_tasks(self) -> None:
        if not any(isinstance(page, TasksPage) for page in self._window.pages):
            self._window.push(TasksPage(self._window, self.start))

    def start(self, assignment_id: str) -> None:
        window = self._window
        window.banner.hide()
        window.typing.put_away()
        self._desk.writer.flush()  # so that a try which has just ended is counted
        window.practise(exercise_for(self._desk, window.curriculum, assignment_id))

    def _is_idle(self) -> bool:
        # Someone who writes with fingers in the air, or with the head, touches nothing for a long time.
        place = self._window.place
        hands_free = place == "head" or (place == "air" and self._desk.sensing.statuses)
        return not (self._asking or hands_free) and now() - self._desk.active_s > IDLE_S

    def _is_shared(self) -> bool:
        people = sum(len(pupils) for _, pupils in self._office.seat.choices())
        return people > 1 and is_class_computer(self._desk.store)

    def _greet(self) -> None:
        """Only once their place has been asked for, which says whether they were greeted elsewhere."""
        window = self._window
        if self._greeting_due and not self._office.seat.busy:
            self._greeting_due = False
            if window.place == "practice" and not (window.pages or is_engaged(window)):
                window.welcome()

    def _choose(self) -> None:
        (self.ask if is_class_computer(self._desk.store) else self._usual_chooser)()

    def _seat(self, learner: Learner) -> None:
        self._unknown = False
        self._desk.seat(learner)
        start = self._desk.settings.start_screen
        self._stop_asking(start if start in TYPING_PLACES else "practice")
        self._show_who(True)
        if any(task.to_do for task in self._known.values()):
            self.show_tasks()
        self._greeting_due = True
        self._greet()

    def _teach(self) -> None:
        self._stop_asking("class")

    def _stop_asking(self, place: str) -> None:
        self._window.pop(self._asking)
        if place == "practice":
            self._window.practise()
        else:
            self._window.show_screen(place)
        self._asking = None

    def _vacated(self) -> None:
        self._unknown = is_class_computer(self._desk.store)
        self._check_place()

    def _check_place(self) -> None:
        place = self._window.place
        if self._unknown and place != "class" and not (place == "settings" and self._office.is_open):
            self.ask()

    def _show_who(self, known: bool) -> None:
        self._window.top_bar.learner.setVisible(known)
        self._count_tasks()

    def _count_tasks(self) -> None:
        self._known = {task.assignment.id: task for task in tasks(self._desk.store, self._desk.learner.id)}
        waiting = sum(task.to_do for task in self._known.values())
        self.button.setText(tr("Assignments ({n})").format(n=waiting) if waiting else tr("Assignments"))
        self.button.setVisible(bool(self._known) and not self._unknown)

    def _announce_new(self) -> None:
        before = self._known
        self._count_tasks()
        new = [task.assignment.title for key, task in self._known.items() if key not in before and task.to_do]
        if new and not self._unknown and self._window.place != "class" and not is_engaged(self._window):
            self._window.say(
                tr("New assignment: {title}").format(title=new[0]), "accent", (tr("Show"), self.show_tasks)
            )

    def _report_try(self) -> None:
        if not self._known:
            return
        self._count_tasks()
        latest = self._desk.store.attempts.summaries(self._desk.learner.id, latest=1)
        task = self._known.get(latest[0].assignment or "") if latest else None
        if not task or self._unknown or (latest[0].unfinished and not task.assignment.test):
            return
        assignment = task.assignment
        action: Action = (tr("Assignments"), self.show_tasks)
        if task.finished:
            text = tr("{title}: finished.")
        elif task.to_do:
            text, action = (
                tr("{title}: not finished yet."),
                (tr("Go again"), partial(self.start, assignment.id)),
            )
        else:
            text = tr("{title}: that was the last try.")
        goals = tr(" It asks for {goals}.") if task.to_do and goals_of(assignment) else ""
        said = (text + goals).format(title=assignment.title, goals=goals_of(assignment))
        self._window.say(said, "good" if task.finished else "accent", action)
