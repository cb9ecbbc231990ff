"""Backs up everything to one zip file, and brings it back."""

import os
import shutil
import sqlite3
import time
import zipfile
import zlib
from contextlib import closing
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from eyesup.errors import UserError
from eyesup.files.atomic import replacing
from eyesup.records.corrections import recordings_of
from eyesup.records.database import explaining
from eyesup.records.erasure import BACKUPS, backups_of, erased, forget
from eyesup.records.passphrase import passphrases
from eyesup.records.store import Store

STORE_MEMBER = "eyesup.sqlite"
FOLDERS = ("recordings",)
BACKUP_LIMIT = 20 * 10**9
MOST_FILES = 200_000
DAILY_KEPT = 7


def back_up(store: Store, path: Path) -> None:
    root = store.path.parent
    if path.exists() and path.samefile(store.path):
        raise UserError(f"{path}: is the store itself; choose another file")
    with (
        replacing(path) as partial,
        TemporaryDirectory(dir=root) as scratch,
        zipfile.ZipFile(
            partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive,
    ):
        archive.write(_snapshot(store, Path(scratch, STORE_MEMBER)), STORE_MEMBER)
        for file in (
            found for name in FOLDERS for found in sorted((root / name).rglob("*")) if found.is_file()
        ):
            archive.write(file, file.relative_to(root))


def back_up_daily(store: Store) -> None:
    """Keep a copy of a sound store for each of the last days on which it was used."""
    folder = backups_of(store.path)
    today = folder / time.strftime("daily-%Y-%m-%d.sqlite")
    if today.exists():
        return
    try:
        folder.mkdir(exist_ok=True)
        for cut_off in folder.glob("*.partial"):
            cut_off.unlink()
        _snapshot(store, folder / f"{os.getpid()}.partial").replace(today)
        for old in sorted(folder.glob("daily-*.sqlite"))[:-DAILY_KEPT]:
            old.unlink()
    except OSError as error:
        raise UserError(f"{folder}: no backup can be made: {error.strerror}") from error


def latest_backup(folder: Path) -> Path | None:
    """The newest automatic backup in this data folder."""
    return max((folder / BACKUPS).glob("daily-*.sqlite"), default=None)


def replace_damaged(store_path: Path, backup: Path | None) -> Path:
    """Put a backup, or nothing, in place of a store that will not open. Returns where that is kept."""
    kept = backups_of(store_path) / time.strftime("%Y%m%d-%H%M%S.damaged")
    try:
        with TemporaryDirectory(dir=store_path.parent) as scratch:
            copy = Path(scratch, STORE_MEMBER)
            if backup:
                _unpack(backup, Path(scratch))
                _checked(copy, backup).close()
            kept.parent.mkdir(exist_ok=True)
            for ending in ("-wal", "-shm", ""):
                if (part := Path(f"{store_path}{ending}")).exists():
                    part.replace(f"{kept}{ending}")
            if backup:
                copy.replace(store_path)
                _take_folders(Path(scratch), store_path.parent)
    except OSError as error:
        raise UserError(f"{error.filename or store_path}: cannot be replaced: {error.strerror}") from error
    return kept


def restore(store: Store, path: Path) -> Path:
    """Replace the store's contents with a backup's, and return where the replaced ones are kept.

    Whoever has been erased since stays erased, and a passphrase that is set stays as it is.
    """
    root = store.path.parent
    before = backups_of(store.path) / time.strftime(
        f"before-restore-%Y%m%d-%H%M%S-{time.time_ns() % 10**6}.sqlite"
    )
    try:
        with TemporaryDirectory(dir=root) as scratch:
            _unpack(path, Path(scratch))
            with closing(_checked(Path(scratch, STORE_MEMBER), path)) as saved, explaining(store.path):
                forget(saved, erased(store))
                if passphrases(store).hashes:
                    saved.documents.write(None, passphrases(store))
                saved.db.execute("VACUUM")
                for learner_id in erased(saved):
                    shutil.rmtree(recordings_of(saved, learner_id), ignore_errors=True)
                before.parent.mkdir(exist_ok=True)
                _snapshot(store, before)
                _take_folders(Path(scratch), root)
                saved.db.backup(store.db)
    except OSError as error:
        raise UserError(f"{error.filename or path}: cannot be restored: {error.strerror or error}") from error
    return before


def _take_folders(unpacked: Path, root: Path) -> None:
    for name in FOLDERS:
        if (unpacked / name).is_dir():
            shutil.copytree(unpacked / name, root / name, dirs_exist_ok=True)


def _snapshot(store: Store, path: Path) -> Path:
    with explaining(path):
        store.db.execute("VACUUM INTO ?", (str(path),))
    return path


def _unpack(path: Path, folder: Path) -> None:
    with path.open("rb") as file:
        if file.read(15) == b"SQLite format 3":  # one of the automatic backups
            shutil.copyfile(path, folder / STORE_MEMBER)
            return
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > MOST_FILES or sum(member.file_size for member in members) > BACKUP_LIMIT:
                limit = f"{BACKUP_LIMIT / 10**9:g} GB or {MOST_FILES:,} files"
                raise UserError(f"{path}: unpacks to more than the limit of {limit}")
            archive.extract(STORE_MEMBER, folder)
            for member in members:
                parts = PurePosixPath(member.filename).parts
                if len(parts) > 1 and parts[0] in FOLDERS and ".." not in parts:
                    archive.extract(member, folder)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, ValueError, RuntimeError) as error:
        raise UserError(f"{path}: is not a whole Eyes Up backup") from error


def _checked(copy: Path, source: Path) -> Store:
    try:
        with closing(sqlite3.connect(copy)) as db:
            db.execute("SELECT 1 FROM learners, attempts, logs, documents, classes, erased LIMIT 1")
            if db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError
        return Store(copy)
    except sqlite3.DatabaseError as error:
        raise UserError(f"{source}: is damaged, or is not an Eyes Up backup") from error
    except UserError as error:
        raise UserError(str(error).replace(str(copy), str(source))) from error
