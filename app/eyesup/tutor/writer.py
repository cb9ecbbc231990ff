"""The one thread that writes the store, so that no key waits for the disk."""

import sqlite3
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from eyesup.records.database import StoreUnavailable
from eyesup.records.store import Store
from eyesup.tutor.notice import Loop, Notice

RETRY_S = 2.0


class _Save(NamedTuple):
    job: Callable[[Store], Any]
    then: Callable[[Any], object] | None
    key: object


class Writer:
    """Runs jobs in order, each as one transaction. One that the disk refuses is kept and tried again."""

    def __init__(self, path: Path, loop: Loop) -> None:
        self.failure: str | None = None
        self.failure_changed: Notice[[]] = Notice()
        self._path, self._loop = path, loop
        self._waiting: deque[_Save] = deque()
        self._changed = threading.Condition()
        self._closing = False
        self._store: Store | None = None
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def add(self, job: Callable[[Store], Any], then: Callable[[Any], object] | None, key: object) -> None:
        """A job with a key replaces the one just before it if that has the same key and has not begun."""
        with self._changed:
            if key is not None and len(self._waiting) > 1 and self._waiting[-1].key == key:
                self._waiting.pop()
            self._waiting.append(_Save(job, then, key))
            self._changed.notify_all()

    def flush(self, timeout_s: float | None = None) -> bool:
        """Wait until all is written or a save fails, and say whether all is written."""
        with self._changed:
            self._changed.wait_for(lambda: not self._waiting or self.failure, timeout_s)
            return not self._waiting

    def close(self) -> None:
        """Try once more to write what waits, and stop."""
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join()

    def _run(self) -> None:
        while save := self._next():
            failure = self._attempt(save)
            with self._changed:
                if failure != self.failure:
                    self.failure = failure
                    self._loop.post(self.failure_changed.emit)
                if not failure:
                    self._waiting.popleft()
                self._changed.notify_all()
                if failure and self._closing:
                    break
                if failure:
                    self._changed.wait_for(lambda: self._closing, RETRY_S)
        if self._store:
            self._store.close()

    def _next(self) -> _Save | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closing)
            return self._waiting[0] if self._waiting else None

    def _attempt(self, save: _Save) -> str | None:
        """Run the job, and return why it must be tried again, if it must."""
        try:
            self._store = self._store or Store(self._path)
            with self._store.transaction():
                result = save.job(self._store)
        except StoreUnavailable as error:
            return str(error)
        except Exception as error:
            # A save for a learner who has just been erased by another process has nowhere to go.
            if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY:
                self._loop.post(partial(rethrow, error))
        else:
            if save.then:
                self._loop.post(partial(save.then, result))
        return None


def rethrow(error: BaseException) -> NoReturn:
    """Raise on the loop, where the window reports errors, what was raised elsewhere."""
    raise error
