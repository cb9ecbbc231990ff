"""One running tutor: who sits at it, their records, and the sensors. Every screen works through it."""

import itertools
import threading
from collections.abc import Callable
from enum import StrEnum, auto
from functools import partial
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from eyesup.errors import UserError
from eyesup.practice.log import SIMULATED, Attempt
from eyesup.records.database import explaining
from eyesup.records.documents import D, Document, address
from eyesup.records.learners import Learner
from eyesup.records.settings import Seat, Sensor, Settings
from eyesup.records.store import Store, open_store, store_path
from eyesup.signals.clock import now
from eyesup.signals.messages import KeyPress
from eyesup.tutor.notice import Loop, Notice
from eyesup.tutor.sensing import Sensing
from eyesup.tutor.sensors import FILE, kind_of
from eyesup.tutor.writer import Writer, rethrow

FIRST_NAME = "Me"

T = TypeVar("T")


class Command(StrEnum):
    """What can be asked for without a key, such as by a tap."""

    RESTART = auto()
    NEXT = auto()
    PAUSE = auto()
    RECENTRE = auto()
    NEXT_CANDIDATE = auto()
    ACCEPT_CANDIDATE = auto()


class Desk:
    def __init__(self, loop: Loop, learner: str | None = None) -> None:
        self.learner_leaving: Notice[[]] = Notice()  # the last moment to save in their name
        self.learner_changed: Notice[[]] = Notice()
        self.settings_changed: Notice[[]] = Notice()
        self.sensor_changed: Notice[[]] = Notice()
        self.attempt_saved: Notice[[]] = Notice()  # once it can be read from `store`
        self.command: Notice[[Command]] = Notice()
        self.closing: Notice[[]] = Notice()
        self.loop = loop
        self.store = Store(store_path())  # for reading; writing goes through `save`
        self.unsaved: list[Attempt] = []  # sealed, but not yet on the disk
        self._documents: dict[tuple[str | None, str], Document] = {}
        self._key_numbers = itertools.count()
        self.active_s = now()  # when someone last pressed a key or finished an exercise
        try:
            with explaining(self.store.path):
                self.store.drafts.recover()
                self.learner = self.store.learners.find_or_add(learner) if learner else self._last_learner()
                self.sensor = self.read(Sensor).spec  # the spec of the sensor that watches for glances
        except BaseException:
            self.store.close()
            raise
        self.writer = Writer(self.store.path, loop)
        self.sensing = Sensing(loop)
        self.write(Seat(self.learner.id))

    @property
    def settings(self) -> Settings:
        return self.read(Settings)

    def change_settings(self, **changes: Any) -> None:
        self.write(replace(self.settings, **changes))
        self.settings_changed.emit()

    def read(self, kind: type[D], part: str = "") -> D:
        """The learner's document of this kind, as last written even if it has not reached the disk."""
        key = address(self.learner.id, kind, part)
        if key not in self._documents:
            self._documents[key] = self.store.documents.read(self.learner.id, kind, part)
        return cast(D, self._documents[key])

    def write(self, document: Document, part: str = "") -> None:
        if document != self.read(type(document), part):
            learner_id, key = self.learner.id, address(self.learner.id, type(document), part)
            self._documents[key] = document
            self.save(lambda store: store.documents.write(learner_id, document, part), key=key)

    def save(
        self, job: Callable[[Store], T], then: Callable[[T], object] | None = None, *, key: object = None
    ) -> None:
        """Run the job as one transaction on the writer's thread, and `then` back here with its result."""
        self.writer.add(job, then, key)

    def save_attempt(self, attempt: Attempt) -> None:
        def saved(_: None) -> None:
            self.unsaved.remove(attempt)
            self.attempt_saved.emit()

        learner_id, attempt = self.learner.id, replace(attempt, learner=self.learner.name)
        self.active_s = now()
        self.unsaved.append(attempt)
        self.save(lambda store: store.drafts.seal(learner_id, attempt), saved)

    def seat(self, learner: Learner) -> None:
        """Put this stored learner at the desk. Seating the same one reads their documents afresh."""
        self.learner_leaving.emit()
        if self.writer.flush():
            self._documents.clear()
        self.learner = learner
        self.sensor = self.read(Sensor).spec
        self.write(Seat(learner.id))
        self.sensor_changed.emit()
        self.settings_changed.emit()
        self.learner_changed.emit()

    def use_sensor(self, spec: str | None, *, remember: bool = True) -> None:
        """Choose the glance sensor, or none. Only a real device comes back at the next start."""
        self.sensor = spec
        if remember:
            self.write(Sensor(None if spec and kind_of(spec) in (SIMULATED, FILE) else spec))
        self.sensor_changed.emit()

    def press(self, time_s: float, text: str) -> KeyPress:
        """Number a key press, and tell the sensors of it."""
        self.active_s = time_s
        press = KeyPress(next(self._key_numbers), time_s, text)
        self.sensing.broadcast(press)
        return press

    def back_up(self) -> None:
        """Make today's automatic backup, if there is none yet, while typing goes on."""

        def copy() -> None:
            from eyesup.records.backup import back_up_daily

            try:
                with open_store(self.store.path) as store:
                    back_up_daily(store)
            except UserError as error:
                self.loop.post(partial(rethrow, error))

        threading.Thread(target=copy, name="backup", daemon=True).start()

    def close(self) -> None:
        self.learner_leaving.emit()
        self.closing.emit()
        self.writer.close()
        self.sensing.close()
        self.store.close()

    def _last_learner(self) -> Learner:
        learners = self.store.learners
        last = learners.get(self.store.documents.read(None, Seat).learner_id)
        return (
            last
            or next((one for one in learners.all() if not one.roster_id), None)
            or learners.add(FIRST_NAME)
        )
