"""A class computer: who sits at it, the instructor's rules for them, and sending in the background."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from eyesup.errors import UserError
from eyesup.exchange.link import read_link
from eyesup.lessons.place import Rules
from eyesup.records import classes
from eyesup.records.corrections import merges
from eyesup.records.learners import Learner
from eyesup.records.store import open_store
from eyesup.tutor.desk import FIRST_NAME, Desk
from eyesup.tutor.jobs import Job
from eyesup.tutor.notice import Cancel, Notice
from eyesup.tutor.school_jobs import synchronise, with_store
from eyesup.tutor.school_tasks import blocked_words

if TYPE_CHECKING:
    from eyesup.exchange.sync import Round

FIRST_RETRY_S, LONGEST_RETRY_S = 15.0, 300.0
QUIET_S = 120.0  # between rounds when nothing happens here
LAST_ROUND_S = 5.0  # how long closing waits, since the profile may be wiped after it


class ClassSeat:
    def __init__(self, desk: Desk, is_engaged: Callable[[], bool]) -> None:
        """`is_engaged` says whether a change of lesson would interrupt the pupil."""
        self.changed: Notice[[]] = Notice()  # classes, learners, assignments or their work
        self.status_changed: Notice[[]] = Notice()  # how the exchange stands
        self.vacated: Notice[[]] = Notice()  # the learner was erased, or has left
        self.last: Round | None = None
        self.failure = ""
        self._desk, self._is_engaged = desk, is_engaged
        self._place_waits = False
        self._job: Job | None = None
        self._owed = False  # something has changed since the running round began
        self._retry_s = FIRST_RETRY_S
        self._cancel_next: Cancel = lambda: None
        self._seated_id = desk.learner.id
        desk.learner_changed.connect(self._welcome)
        desk.attempt_saved.connect(self.exchange)
        desk.settings_changed.connect(self._owe)
        desk.closing.connect(self._last_round)
        self._apply_rules()

    @property
    def busy(self) -> bool:
        return self._job is not None

    def choices(self) -> list[tuple[str, list[Learner]]]:
        """Each class's name and pupils, and last, under no name, the learners who are in none."""
        store = self._desk.store
        found = [(one.name, classes.pupils(store, one.id)) for one in classes.seated_classes(store)]
        enrolled = {pupil.id for _, pupils in found for pupil in pupils}
        found.append(("", [learner for learner in store.learners.all() if learner.id not in enrolled]))
        return [(name, pupils) for name, pupils in found if pupils]

    def records_changed(self, *, reseat: bool = False) -> None:
        """Call it after any change to classes or learners, to act on it here and pass it on.

        `reseat` says that the seated learner's own documents may have changed too.
        """
        self._follow_records(at_once=reseat)
        self.exchange()
        self.changed.emit()

    def exchange(self) -> None:
        """Start a round, or ask for one more after that which is running."""
        self._owed = True
        if self._job:
            return
        self._cancel_next()
        if self._is_linked():
            self._owed = False
            work = with_store(synchronise, self._desk.learner.id)
            self._job = Job(self._desk.loop, work, self._done, on_error=self._failed)
        self.status_changed.emit()

    def vacate(self, learner_id: str) -> None:
        """Make sure that nothing more is saved in this learner's name."""
        desk = self._desk
        if desk.learner.id == learner_id:
            guests = [
                one for name, group in self.choices() if not name for one in group if one.id != learner_id
            ]
            desk.seat(guests[0] if guests else desk.store.learners.add(FIRST_NAME))
            self.vacated.emit()

    def catch_up(self) -> None:
        """Take up a place that arrived while the pupil was in the middle of something."""
        if self._place_waits:
            self._follow_records()

    def _is_linked(self) -> bool:
        try:
            if read_link().address:
                return True
            self.failure = ""
        except UserError as error:
            self.failure = str(error)
        return False

    def _done(self, done: "Round") -> None:
        self.last, self.failure, self._retry_s = done, "", FIRST_RETRY_S
        self._place_waits |= done.place_arrived
        self._ended(QUIET_S)
        if done.received or done.classes_arrived or done.place_arrived:
            self.changed.emit()
        if self._owed:
            self.exchange()
        self.status_changed.emit()

    def _failed(self, error: UserError) -> None:
        self.failure, self._owed = str(error), True
        self._ended(self._retry_s)
        self._retry_s = min(2 * self._retry_s, LONGEST_RETRY_S)
        self.status_changed.emit()

    def _ended(self, next_in_s: float) -> None:
        self._job, self._cancel_next = None, self._desk.loop.later(next_in_s, self.exchange)
        self._follow_records()

    def _owe(self) -> None:
        self._owed = True

    def _welcome(self) -> None:
        self._place_waits = False
        self._apply_rules()
        if self._seated_id != self._desk.learner.id:
            self._seated_id = self._desk.learner.id
            self.exchange()

    def _follow_records(self, *, at_once: bool = False) -> None:
        desk = self._desk
        now = desk.store.learners.get(merges(desk.store).get(desk.learner.id, desk.learner.id))
        if now is None or (now.archived and not desk.learner.archived):
            self.vacate(desk.learner.id)
            return
        self._place_waits |= now.name != desk.learner.name
        if at_once or now.id != desk.learner.id or (self._place_waits and not self._is_engaged()):
            desk.seat(now)
        else:
            self._apply_rules()

    def _apply_rules(self) -> None:
        desk = self._desk
        desk.sensing.allow_camera(classes.camera_allowed(desk.store, desk.learner.id))
        desk.write(replace(desk.read(Rules), blocked_words=blocked_words(desk.store, desk.learner.id)))

    def _last_round(self) -> None:
        def run() -> None:
            with suppress(UserError), open_store() as store:  # what is not sent now goes at the next start
                synchronise(store)

        self._cancel_next()
        if (self._owed or self._job or self._desk.unsaved) and self._is_linked():
            if self._job:
                self._job.cancel()
            self._desk.writer.flush(LAST_ROUND_S)
            (thread := threading.Thread(target=run, name="last round", daemon=True)).start()
            thread.join(LAST_ROUND_S)
