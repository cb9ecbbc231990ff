"""What the school's pages of one window share: the class seat, the lock, and a way to change records."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject

from eyesup.records import classes
from eyesup.records.passphrase import passphrases
from eyesup.records.store import Store
from eyesup.tutor.notice import Notice
from eyesup.tutor.school import is_class_computer
from eyesup.tutor.school_seat import ClassSeat
from eyesup.ui.widgets import listen

if TYPE_CHECKING:
    from eyesup.ui.window import Window

T = TypeVar("T")

TYPING_PLACES = ("practice", "air", "head")  # going to one means that a pupil may have taken over


class Office(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.seat = ClassSeat(window.desk, lambda: is_engaged(window))
        self.changed = self.seat.changed
        self.lock_changed: Notice[[]] = Notice()
        self.class_id = ""  # of the class that was last made or imported
        self._window, self._unlocked = window, False
        listen(self, window.moved, self._lock_for_typing)
        listen(self, window.typing.changed, lambda: window.desk.loop.post(self.seat.catch_up))

    @property
    def has_passphrase(self) -> bool:
        return bool(passphrases(self._window.desk.store).hashes)

    @property
    def is_open(self) -> bool:
        return self._unlocked or not self.has_passphrase

    @property
    def teaches(self) -> bool:
        return bool(classes.all_classes(self._window.desk.store, archived=True))

    def set_unlocked(self, unlocked: bool) -> None:
        self._unlocked = unlocked
        self.lock_changed.emit()

    def try_passphrase(self, passphrase: str, then: Callable[[bool], object]) -> None:
        """Hashing is slow on purpose, so it has a thread."""
        known, loop = passphrases(self._window.desk.store), self._window.desk.loop

        def answer(accepted: bool) -> None:
            if accepted:
                self.set_unlocked(True)
            then(accepted)

        threading.Thread(target=lambda: loop.post(partial(answer, known.accept(passphrase)))).start()

    def change(self, job: Callable[[Store], T], then: Callable[[T], object] = lambda _: None) -> None:
        """Run a quick job as one transaction, then show its effect and pass it on."""

        def done(result: Any) -> None:
            then(result)
            self.records_changed()

        self._window.desk.save(job, done)

    def records_changed(self, *, reseat: bool = False) -> None:
        from eyesup.ui.school.seat import attach

        self.seat.records_changed(reseat=reseat)
        if is_class_computer(self._window.desk.store):
            attach(self._window, ask=False)

    def _lock_for_typing(self) -> None:
        if self._unlocked and self._window.place in TYPING_PLACES:
            self.set_unlocked(False)


def is_engaged(window: "Window") -> bool:
    """Whether the Practice screen shows an assignment, an exercise that is begun, or a result."""
    if window.place != "practice" or window.pages:
        return False
    return bool(window.typing.attempt.events or window.typing.attempt.exercise.assignment)


def office(window: "Window") -> Office:
    return window.findChild(Office) or Office(window)
