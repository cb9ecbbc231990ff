"""Lessons that were typed in other tutors, kept as totals and labelled with their source."""

from collections.abc import Iterable
from datetime import datetime

import msgspec

from eyesup.records.store import Store


class KeyTotal(msgspec.Struct, frozen=True, array_like=True, gc=False):
    key: str
    samples: int
    misses: int
    time_ms: float | None  # the mean


class Summary(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """Speed and accuracy are as the source defines them, which is not as Eyes Up does."""

    source: str
    started: datetime
    seconds: float
    characters: int
    wpm: float | None
    accuracy: float | None
    keys: tuple[KeyTotal, ...] = ()


def add_history(store: Store, learner_id: str, summaries: Iterable[Summary]) -> int:
    """Keep them, and say how many were new."""
    rows = (
        (learner_id, one.source, one.started.timestamp(), one.seconds, msgspec.json.encode(one))
        for one in summaries
    )
    return max(store.db.executemany("INSERT OR IGNORE INTO history VALUES (?, ?, ?, ?, ?)", rows).rowcount, 0)


def history_of(store: Store, learner_id: str) -> list[Summary]:
    """Oldest first."""
    decode = msgspec.json.Decoder(Summary).decode
    rows = store.db.execute("SELECT body FROM history WHERE learner = ? ORDER BY started_s", (learner_id,))
    return [decode(body) for (body,) in rows]
