"""Sealed attempts, their disputes, and the cache of what is derived from them."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from math import inf

import msgspec
from msgspec.structs import astuple, replace

from eyesup.practice import log
from eyesup.practice.log import SIMULATED, Attempt
from eyesup.practice.measures import Measures, measure
from eyesup.practice.strokes import pack, strokes
from eyesup.records.database import transaction

_FACTS = "id, started_s, utc_offset_s, kind, layout, input, sensor, assignment, unfinished, head_down_only"
_DERIVED = ", ".join((*Measures.__struct_fields__, "strokes"))
_FACT_COUNT, _DERIVED_COUNT = _FACTS.count(",") + 1, _DERIVED.count(",") + 1
_LOGS = """SELECT attempts.id, name, log,
    (SELECT group_concat(event) FROM disputes WHERE attempt = attempts.number)
    FROM attempts JOIN logs ON logs.attempt = attempts.number JOIN learners ON learners.id = learner"""


class Summary(msgspec.Struct, frozen=True, gc=False):
    """An attempt without its events. Verdicts from simulated glasses are left out of it."""

    id: str
    started_s: float  # since 1970; the time of its import if the log gave none
    utc_offset_s: int
    kind: str | None
    layout: str | None
    input: str
    sensor: str | None
    assignment: str | None
    unfinished: bool
    head_down_only: bool
    measures: Measures
    strokes: bytes  # see practice.strokes


class Attempts:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, learner_id: str, attempt: Attempt) -> bool:
        """Keep the attempt, and say whether it was new. Of a known one, only new disputes are taken."""
        sealed = replace(attempt, learner=None, disputed=())
        attempt_id = attempt.id or _content_id(learner_id, sealed)
        with transaction(self._db):
            new = not self.has(attempt_id)
            if new:
                self._insert(learner_id, attempt_id, sealed)
            if attempt.disputed:
                self.dispute(attempt_id, attempt.disputed)
        return new

    def has(self, attempt_id: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM attempts WHERE id = ?", (attempt_id,)).fetchall())

    def dispute(self, attempt_id: str, events: Iterable[int]) -> None:
        """Record that these events were not looks."""
        with transaction(self._db):
            self._db.executemany(
                "INSERT OR IGNORE INTO disputes (attempt, event) SELECT number, ? FROM attempts WHERE id = ?",
                ((event, attempt_id) for event in events),
            )
            if attempt := self.get(attempt_id):
                self._db.execute(
                    f"UPDATE attempts SET ({_DERIVED}) = ({_marks(_DERIVED_COUNT)}) WHERE id = ?",
                    (*_derived(attempt), attempt_id),
                )

    def disputed_looks(self, learner_id: str) -> int:
        """How many looks the learner has had withdrawn."""
        ids = self._db.execute(
            "SELECT DISTINCT id FROM disputes JOIN attempts ON attempts.number = attempt "
            "WHERE learner = ? AND sensor IS NOT ?",
            (learner_id, SIMULATED),
        ).fetchall()
        attempts = filter(None, (self.get(attempt_id) for (attempt_id,) in ids))
        return sum((measure(replace(a, disputed=())).looks or 0) - (measure(a).looks or 0) for a in attempts)

    def get(self, attempt_id: str) -> Attempt | None:
        return next(iter(list(self._logs("attempts.id = ?", attempt_id))), None)

    def logs(self, learner_id: str) -> Iterator[Attempt]:
        """Oldest first, each with its id, its learner's name and its disputes."""
        return self._logs("learner = ? ORDER BY started_s, attempts.number", learner_id)

    def count(self, learner_id: str) -> int:
        return int(
            self._db.execute("SELECT count(*) FROM attempts WHERE learner = ?", (learner_id,)).fetchone()[0]
        )

    def summaries(
        self, learner_id: str, since_s: float = -inf, until_s: float = inf, *, latest: int = -1
    ) -> list[Summary]:
        """Oldest first; with `latest`, only that many of the newest."""
        rows = self._db.execute(
            f"SELECT {_FACTS}, {_DERIVED} FROM attempts "
            "WHERE learner = ? AND started_s >= ? AND started_s < ? "
            "ORDER BY started_s DESC, number DESC LIMIT ?",
            (learner_id, since_s, until_s, latest),
        ).fetchall()
        return [
            Summary(*row[:_FACT_COUNT], measures=Measures(*row[_FACT_COUNT:-1]), strokes=row[-1])  # type: ignore[misc]
            for row in reversed(rows)
        ]

    def _insert(self, learner_id: str, attempt_id: str, attempt: Attempt) -> None:
        started, offset = attempt.started, attempt.started and attempt.started.utcoffset()
        facts = (
            attempt_id,
            started.timestamp() if started else time.time(),
            int(offset.total_seconds()) if offset else 0,
            *(attempt.kind, attempt.layout, attempt.input, attempt.sensor, attempt.assignment),
            *(attempt.unfinished, attempt.head_down_only),
        )
        number = self._db.execute(
            f"INSERT INTO attempts (learner, {_FACTS}, {_DERIVED}) "
            f"VALUES ({_marks(1 + _FACT_COUNT + _DERIVED_COUNT)})",
            (learner_id, *facts, *_derived(attempt)),
        ).lastrowid
        self._db.execute("INSERT INTO logs VALUES (?, ?)", (number, log.encode(attempt)))

    def _logs(self, condition: str, value: str) -> Iterator[Attempt]:
        for attempt_id, name, line, disputed in self._db.execute(f"{_LOGS} WHERE {condition}", (value,)):
            events = tuple(sorted(map(int, disputed.split(",")))) if disputed else ()
            yield replace(log.decode(line), id=attempt_id, learner=name, disputed=events)


def _marks(count: int) -> str:
    return ", ".join("?" * count)


def _derived(attempt: Attempt) -> tuple[object, ...]:
    attempt = log.as_evidence(attempt)
    return (*astuple(measure(attempt)), pack(strokes(attempt)))


def _content_id(learner_id: str, attempt: Attempt) -> str:
    import hashlib
    import uuid

    return str(uuid.UUID(bytes=hashlib.sha256(learner_id.encode() + log.encode(attempt)).digest()[:16]))
