"""Small JSON documents, such as settings or a place in the course."""

import sqlite3
from typing import ClassVar, TypeVar

import msgspec


class Document(msgspec.Struct, frozen=True, omit_defaults=True):
    """Every field needs a default, which is what an older store reads as."""

    name: ClassVar[str]  # what it is stored under, for good
    of_computer: ClassVar[bool] = False  # otherwise each learner has their own


D = TypeVar("D", bound=Document)


class Documents:
    """`part` keeps several of one kind apart, such as one for each layout."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def read(self, learner_id: str | None, kind: type[D], part: str = "") -> D:
        rows = self._db.execute(
            "SELECT body FROM documents WHERE ifnull(learner, '') = ifnull(?, '') AND name = ?",
            address(learner_id, kind, part),
        ).fetchall()
        return msgspec.json.decode(rows[0][0], type=kind) if rows else kind()

    def write(self, learner_id: str | None, document: Document, part: str = "") -> None:
        self._db.execute(
            "REPLACE INTO documents VALUES (?, ?, ?)",
            (*address(learner_id, type(document), part), msgspec.json.encode(document)),
        )

    def parts(self, learner_id: str | None, kind: type[Document]) -> list[str]:
        owner, prefix = address(learner_id, kind, "")
        rows = self._db.execute(
            "SELECT name FROM documents WHERE ifnull(learner, '') = ifnull(?, '')", (owner,)
        )
        return [name.removeprefix(prefix) for (name,) in rows if name.startswith(prefix)]


def address(learner_id: str | None, kind: type[Document], part: str) -> tuple[str | None, str]:
    return None if kind.of_computer else learner_id, f"{kind.name}:{part}"
