"""Erases learners from the store, its free pages, its backups and the recordings."""

import hashlib
import shutil
from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from eyesup.errors import UserError
from eyesup.records.assignments import reassign
from eyesup.records.corrections import recordings_of
from eyesup.records.database import explaining
from eyesup.records.store import Store

KEY_DIGITS = 32
BACKUPS = "backups"


def backups_of(store_path: Path) -> Path:
    return store_path.parent / BACKUPS


def attempt_key(attempt_id: str) -> str:
    """What names an attempt outside the store, since a log may give it any id at all."""
    return hashlib.sha256(attempt_id.encode()).hexdigest()[:KEY_DIGITS]


def erased(store: Store) -> set[str]:
    return {found for (found,) in store.db.execute("SELECT id FROM erased")}


def erase(store: Store, ids: Collection[str]) -> list[str]:
    """Erase these learners or attempt keys for good, and list any copy that could not be reached.

    Call it outside a transaction.
    """
    if not forget(store, ids):
        return []
    _compact(store)
    gone, missed = erased(store), []
    for learner_id in gone:
        shutil.rmtree(recordings := recordings_of(store, learner_id), ignore_errors=True)
        if recordings.exists():
            missed.append(f"{recordings}: cannot be deleted. Delete it by hand.")
    for path in sorted(backups_of(store.path).glob("*")):
        try:
            if path.suffix == ".sqlite":
                with closing(Store(path)) as backup:
                    if forget(backup, gone):
                        _compact(backup)
            elif path.suffix.startswith((".damaged", ".partial")):  # nothing can be picked out of these
                path.unlink(missing_ok=True)
        except (UserError, OSError):
            missed.append(f"{path}: cannot be opened, and may hold their records. Delete it by hand.")
    return missed


def forget(store: Store, ids: Collection[str]) -> bool:
    """Delete their rows and bar their return. Says whether the store held anything of them."""
    db, held = store.db, False
    with store.transaction():
        gone = set(ids)
        for learner_id in filter(store.learners.get, ids):
            held = True
            gone.update(
                i for (i,) in db.execute("SELECT former FROM merges WHERE learner = ?", (learner_id,))
            )
            moved = "SELECT id FROM moves JOIN attempts ON id = attempt WHERE learner = ?"
            gone.update(attempt_key(i) for (i,) in db.execute(moved, (learner_id,)))
            reassign(store, learner_id, None)
            db.execute("DELETE FROM learners WHERE id = ?", (learner_id,))
        db.executemany("INSERT OR IGNORE INTO erased VALUES (?)", [(found,) for found in gone])
        if any(len(found) == KEY_DIGITS for found in ids):
            db.create_function("attempt_key", 1, attempt_key)
            held |= (
                db.execute("DELETE FROM attempts WHERE attempt_key(id) IN (SELECT id FROM erased)").rowcount
                > 0
            )
    return held


def _compact(store: Store) -> None:
    """Deleted rows linger in the write-ahead log and in the slack of pages until both are rewritten."""
    with explaining(store.path):
        store.db.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
