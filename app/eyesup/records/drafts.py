"""Attempts that are still being typed, and their recovery after a crash."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from eyesup.practice import log
from eyesup.practice.log import Attempt
from eyesup.records.attempts import Attempts
from eyesup.records.database import transaction
from eyesup.records.learners import new_id


class Drafts:
    """A copy that writes drafts holds a lock on a file of its own, which the system frees if it dies."""

    def __init__(self, db: sqlite3.Connection, attempts: Attempts, lock_folder: Path) -> None:
        self._db, self._attempts, self._lock_folder = db, attempts, lock_folder
        self._owner = new_id()
        self._lock: sqlite3.Connection | None = None

    def put(self, learner_id: str, attempt: Attempt) -> None:
        if not self._lock:
            with suppress(OSError):  # opening the lock reports it
                self._lock_folder.mkdir(exist_ok=True)
            self._lock = self._take_lock(self._owner)
        self._db.execute(
            "REPLACE INTO drafts SELECT ?, id, ?, ? FROM learners WHERE id = ?",
            (attempt.id, self._owner, log.encode(attempt), learner_id),
        )

    def seal(self, learner_id: str, attempt: Attempt) -> None:
        with transaction(self._db):
            self._attempts.add(learner_id, attempt)
            self.discard(attempt)

    def discard(self, attempt: Attempt) -> None:
        self._db.execute("DELETE FROM drafts WHERE id = ?", (attempt.id,))

    def recover(self) -> None:
        """Seal the drafts of copies that no longer run."""
        for (owner,) in self._db.execute("SELECT DISTINCT owner FROM drafts").fetchall():
            if not self._is_running(owner):
                with transaction(self._db):
                    rows = self._db.execute("SELECT learner, log FROM drafts WHERE owner = ?", (owner,))
                    for learner_id, line in rows.fetchall():
                        self.seal(learner_id, log.decode(line))
                self._remove_lock(owner)

    def release(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None
            self._remove_lock(self._owner)

    def _lock_path(self, owner: str) -> Path:
        return self._lock_folder / f"{owner.encode().hex()}.lock"  # a restored store could name any path

    def _take_lock(self, owner: str) -> sqlite3.Connection:
        lock = sqlite3.connect(self._lock_path(owner), timeout=0, isolation_level=None)
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            lock.close()
            raise
        return lock

    def _remove_lock(self, owner: str) -> None:
        with suppress(OSError):  # an empty file left behind does no harm
            self._lock_path(owner).unlink()

    def _is_running(self, owner: str) -> bool:
        try:
            with closing(self._take_lock(owner)):
                return False
        except sqlite3.OperationalError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
