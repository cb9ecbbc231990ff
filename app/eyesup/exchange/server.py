"""A school's PostgreSQL server as a carrier. The rules are in server.sql, where no client can bend them."""

from collections.abc import Collection, Sequence
from typing import Any, LiteralString

import msgspec

from eyesup.exchange.bulletin import Bulletin
from eyesup.exchange.connection import connect, explaining
from eyesup.exchange.link import Link
from eyesup.exchange.work import Label, Work


class Server:
    def __init__(self, link: Link, password: str | None = None) -> None:
        self.problems: list[str] = []
        self._link = link
        with explaining(link):
            self._db = connect(link, password)

    def publish(self, bulletin: Bulletin) -> None:
        self._ask("SELECT eyesup.publish(%s::jsonb)", msgspec.json.encode(bulletin).decode())

    def offered(self, learner_ids: Collection[str]) -> list[Label]:
        return [Label(*row) for row in self._ask("SELECT * FROM eyesup.list_work(%s)", list(learner_ids))]

    def fetch(self, labels: Sequence[Label]) -> list[Work]:
        rows = self._ask("SELECT * FROM eyesup.read_work(%s)", [label.key for label in labels])
        return [Work(Label(learner_id, key), body.encode()) for learner_id, key, body in rows]

    def bulletins(self) -> list[Bulletin]:
        found = []
        for (body,) in self._ask("SELECT eyesup.read_bulletins()"):
            try:
                found.append(msgspec.json.decode(body, type=Bulletin))
            except msgspec.DecodeError as error:
                self.problems.append(f"{self._link.server}: holds classes that cannot be read: {error}")
        return found

    def lacking(self, labels: Collection[Label]) -> list[Label]:
        learner_ids, keys = [label.learner for label in labels], [label.key for label in labels]
        wanted = {key for (key,) in self._ask("SELECT eyesup.lacking(%s, %s)", learner_ids, keys)}
        return [label for label in labels if label.key in wanted]

    def send(self, work: Sequence[Work]) -> None:
        self._ask(
            "SELECT eyesup.add_work(learner, key, body) "
            "FROM unnest(%s::text[], %s::text[], %s::text[]) AS sent (learner, key, body)",
            [one.label.learner for one in work],
            [one.label.key for one in work],
            [one.body.decode() for one in work],
        )

    def place(self, learner_id: str) -> bytes | None:
        body: str | None = self._ask("SELECT eyesup.read_place(%s)", learner_id)[0][0]
        return body.encode() if body else None

    def leave_place(self, learner_id: str, place: bytes) -> None:
        self._ask("SELECT eyesup.leave_place(%s, %s)", learner_id, place.decode())

    def close(self) -> None:
        self._db.close()

    def _ask(self, query: LiteralString, *values: object) -> list[tuple[Any, ...]]:
        with explaining(self._link):
            return self._db.execute(query, values).fetchall()
