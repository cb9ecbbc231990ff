"""Opens the SQLite file, brings its format up to date, and tells a user's problems from bugs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from eyesup.errors import UserError

# The scripts that lead to each format version. A released entry is never edited: add one.
MIGRATIONS: list[tuple[str, ...]] = [("core.sql", "school.sql")]
BUSY_TIMEOUT_S = 10.0

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the folder is read-only or missing",
    sqlite3.SQLITE_PERM: "access is denied",
    sqlite3.SQLITE_BUSY: "another program is using it",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}


class StoreUnavailable(UserError):
    """The store cannot be used now, but trying again may work."""


class StoreDamaged(StoreUnavailable):
    pass


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turn the errors of the disk into errors for the user. The rest are bugs, and pass."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            with suppress(OSError):
                _suspicion(path).touch()
            advice = "It is left as it is; start Eyes Up again to go back to the last backup"
            raise StoreDamaged(f"{path}: the store is damaged. {advice}") from error
        if code in _CAUSES:
            raise StoreUnavailable(f"{path}: cannot be used, as {_CAUSES[code]}") from error
        raise


def check_if_suspect(path: Path) -> None:
    """Damage can lie where opening never reads. Once some has been met, the next start reads it all."""
    if _suspicion(path).exists():
        with closing(connect(path)) as db, explaining(path):
            if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise StoreDamaged(f"{path}: the store is damaged. It is left as it is")
        with suppress(OSError):
            _suspicion(path).unlink()


def _suspicion(path: Path) -> Path:
    return path.with_name(f"{path.name}.suspect")


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """All or nothing. Inside another transaction it is simply part of that one."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def connect(path: Path) -> sqlite3.Connection:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreUnavailable(f"{path.parent}: cannot be made: {error.strerror}") from error
    with explaining(path):
        db = sqlite3.connect(path, timeout=BUSY_TIMEOUT_S, isolation_level=None)
        try:
            if _version(db, path) < len(MIGRATIONS):
                _migrate(db, path)
            db.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
        except BaseException:
            db.close()
            raise
    return db


def _version(db: sqlite3.Connection, path: Path) -> int:
    with closing(db.execute("PRAGMA user_version")) as cursor:
        version: int = cursor.fetchone()[0]
    if version > len(MIGRATIONS):
        raise UserError(
            f"{path}: was written by a newer Eyes Up (format {version}; this one reads up to "
            f"{len(MIGRATIONS)}). It is left as it is; upgrade to open it"
        )
    return version


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    db.execute("PRAGMA journal_mode = WAL")
    with transaction(db):
        for scripts in MIGRATIONS[_version(db, path) :]:  # read again: another copy may have been first
            for script in scripts:
                for statement in _statements((Path(__file__).parent / script).read_text(encoding="utf-8")):
                    db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _statements(script: str) -> Iterator[str]:
    """One at a time, because `executescript` would commit the transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
