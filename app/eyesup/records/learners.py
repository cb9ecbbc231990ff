"""The people who practise."""

import os
import sqlite3
import unicodedata
from typing import NamedTuple

from eyesup.errors import UserError

LONGEST_NAME = 200


class Learner(NamedTuple):
    id: str
    name: str
    roster_id: str | None = None
    archived: bool = False


def new_id() -> str:
    """A version 4 UUID, made here because importing `uuid` would slow each start."""
    digits = os.urandom(16).hex()
    variant = "89ab"[int(digits[16], 16) % 4]
    return f"{digits[:8]}-{digits[8:12]}-4{digits[13:16]}-{variant}{digits[17:20]}-{digits[20:]}"


def tidy_name(name: str) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", name).split())
    if not 0 < len(tidy) <= LONGEST_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in tidy):
        raise UserError(f"a name needs 1 to {LONGEST_NAME} printable characters")
    return tidy


class Learners:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def all(self, *, archived: bool = False) -> list[Learner]:
        """By name. The archived ones are included only on request."""
        found = self._where("archived <= ?", archived)
        return sorted(found, key=lambda learner: (learner.name.casefold(), learner.id))

    def get(self, learner_id: str) -> Learner | None:
        return next(iter(self._where("id = ?", learner_id)), None)

    def find(self, name_or_id: str) -> Learner | None:
        """The one learner of this id or name, in any letter case. Two of one name are refused."""
        wanted = tidy_name(name_or_id)
        found = self._where("id = ?1 OR roster_id = ?1", wanted) or self._where("name = ?", wanted)
        found = found or [one for one in self.all(archived=True) if one.name.casefold() == wanted.casefold()]
        if len(found) > 1:
            ids = ", ".join(learner.id for learner in found)
            raise UserError(f"{len(found)} learners are called {wanted!r}; give one of their ids: {ids}")
        return found[0] if found else None

    def require(self, name_or_id: str) -> Learner:
        if learner := self.find(name_or_id):
            return learner
        raise UserError(f"there is no learner called {name_or_id!r}")

    def find_or_add(self, name_or_id: str) -> Learner:
        return self.find(name_or_id) or self.add(name_or_id)

    def add(self, name: str) -> Learner:
        learner = Learner(new_id(), tidy_name(name))
        self.put(learner)
        return learner

    def put(self, learner: Learner) -> None:
        """Add the learner, or update the one with this id."""
        self._db.execute(
            "INSERT INTO learners VALUES (?1, ?2, ?3, ?4) "
            "ON CONFLICT (id) DO UPDATE SET name = ?2, roster_id = ?3, archived = ?4",
            learner,
        )

    def _where(self, condition: str, value: object) -> list[Learner]:
        rows = self._db.execute(
            f"SELECT id, name, roster_id, archived FROM learners WHERE {condition}", (value,)
        )
        return [Learner(row[0], row[1], row[2], bool(row[3])) for row in rows]
