"""Puts records right: renames and merges learners, and moves a sitting to the pupil who typed it."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from eyesup.errors import UserError
from eyesup.records.assignments import reassign
from eyesup.records.learners import Learner, tidy_name
from eyesup.records.store import Store

BREAK_S = 15 * 60  # a longer gap between attempts begins a new sitting


class Sitting(NamedTuple):
    seconds: float  # of typing
    attempt_ids: list[str]
    starts_s: list[float]  # of each attempt


def recordings_of(store: Store, learner_id: str) -> Path:
    return store.path.parent / "recordings" / Path(learner_id).name.strip(".").ljust(1, "_")


def rename(store: Store, learner: Learner, name: str) -> None:
    store.learners.put(learner._replace(name=tidy_name(name)))


def archive(store: Store, learner: Learner, archived: bool = True) -> None:
    """An archived learner is in no list but keeps all records. One who left all classes rejoins the last."""
    store.learners.put(learner._replace(archived=archived))
    if not archived:
        store.db.execute(
            "UPDATE members SET active = 1 WHERE rowid = "
            "(SELECT rowid FROM members WHERE learner = ? ORDER BY active DESC, rowid DESC)",
            (learner.id,),
        )


def merge(store: Store, former: Learner, kept: Learner) -> None:
    """Give all of one learner's records to another. Where both have a setting, the kept one's stays."""
    if former.id == kept.id:
        raise UserError(f"{kept.name} cannot be merged with themself")
    reassign(store, former.id, kept.id)
    for table in ("attempts", "drafts", "calibrations", "documents", "history", "members", "merges"):
        store.db.execute(f"UPDATE OR IGNORE {table} SET learner = ? WHERE learner = ?", (kept.id, former.id))
    store.db.execute("REPLACE INTO merges VALUES (?, ?)", (former.id, kept.id))
    store.db.execute("DELETE FROM learners WHERE id = ?", (former.id,))
    store.learners.put(
        kept._replace(
            roster_id=kept.roster_id or former.roster_id, archived=kept.archived and former.archived
        )
    )
    if (recordings := recordings_of(store, former.id)).is_dir():
        target = recordings_of(store, kept.id)
        try:
            target.mkdir(exist_ok=True)
            for path in recordings.iterdir():
                taken = (target / path.name).exists()
                shutil.move(path, target / (f"{former.id[:8]}-{path.name}" if taken else path.name))
            recordings.rmdir()
        except OSError as error:
            raise UserError(f"{recordings}: cannot be moved: {error.strerror}") from error


def merges(store: Store) -> dict[str, str]:
    """Who each merged learner is now, by id."""
    return dict(store.db.execute("SELECT former, learner FROM merges"))


def sittings(store: Store, learner_id: str) -> list[Sitting]:
    """Newest first."""
    found: list[Sitting] = []
    ended_s = float("-inf")
    for attempt_id, started_s, seconds in store.db.execute(
        "SELECT id, started_s, seconds FROM attempts WHERE learner = ? ORDER BY started_s", (learner_id,)
    ):
        if started_s - ended_s > BREAK_S:
            found.append(Sitting(0, [], []))
        found[-1].attempt_ids.append(attempt_id)
        found[-1].starts_s.append(started_s)
        found[-1] = found[-1]._replace(seconds=found[-1].seconds + seconds)
        ended_s = started_s + seconds
    return found[::-1]


def move_attempts(store: Store, attempt_ids: Sequence[str], learner_id: str) -> None:
    for attempt_id in attempt_ids:
        store.db.execute("UPDATE attempts SET learner = ? WHERE id = ?", (learner_id, attempt_id))
        store.db.execute("INSERT OR IGNORE INTO moves SELECT id FROM attempts WHERE id = ?", (attempt_id,))
