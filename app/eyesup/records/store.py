"""The store: one connection, with its tables as attributes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eyesup.files.folders import home
from eyesup.records import database
from eyesup.records.attempts import Attempts
from eyesup.records.calibrations import Calibrations
from eyesup.records.documents import Documents
from eyesup.records.drafts import Drafts
from eyesup.records.learners import Learners


def store_path() -> Path:
    return home() / "eyesup.sqlite"


class Store:
    """Belongs to the thread that made it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.db = database.connect(path)
        self.learners = Learners(self.db)
        self.attempts = Attempts(self.db)
        self.drafts = Drafts(self.db, self.attempts, path.parent / "running")
        self.calibrations = Calibrations(self.db)
        self.documents = Documents(self.db)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with database.explaining(self.path), database.transaction(self.db):
            yield

    def close(self) -> None:
        self.drafts.release()
        self.db.close()


@contextmanager
def open_store(path: Path | None = None) -> Iterator[Store]:
    """The store for a command or a job, with any attempt that a crash cut off already in place."""
    store = Store(path or store_path())
    try:
        with database.explaining(store.path):
            store.drafts.recover()
            yield store
    finally:
        store.close()
