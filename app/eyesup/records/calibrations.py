"""Each calibration: its raw cued recording, the fitted model as plain arrays, and its check."""

import sqlite3
import time
from typing import NamedTuple


class Calibration(NamedTuple):
    number: int
    purpose: str  # "glances", "taps" and so on
    sensor: str  # the kind of sensor, whose calibrations are kept apart from other kinds'
    made_s: float
    passed: bool
    summary: bytes  # JSON, in the purpose's own shape


class Calibrations:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(
        self,
        learner_id: str,
        purpose: str,
        sensor: str,
        *,
        passed: bool,
        summary: bytes,
        model: bytes,
        recording: bytes,
    ) -> int:
        """Keep a calibration, make it the chosen one, and return its number."""
        cursor = self._db.execute(
            "INSERT INTO calibrations (learner, purpose, sensor, made_s, "
            "passed, chosen, summary, model, recording) "
            "VALUES (?1, ?, ?, ?, ?, (SELECT ifnull(max(chosen), 0) + 1 FROM "
            "calibrations WHERE learner = ?1), "
            "?, ?, ?)",
            (learner_id, purpose, sensor, time.time(), passed, summary, model, recording),
        )
        return cursor.lastrowid or 0

    def all(self, learner_id: str, purpose: str, sensor: str | None = None) -> list[Calibration]:
        """The one that was last made or chosen comes first."""
        rows = self._db.execute(
            "SELECT number, purpose, sensor, made_s, passed, summary FROM calibrations "
            "WHERE learner = ? AND purpose = ? AND ifnull(sensor = ?, 1) ORDER BY chosen DESC",
            (learner_id, purpose, sensor),
        )
        return [Calibration._make(row)._replace(passed=bool(row[4])) for row in rows]

    def choose(self, number: int) -> None:
        self._db.execute(
            "UPDATE calibrations SET chosen = (SELECT max(chosen) + 1 FROM calibrations) WHERE number = ?",
            (number,),
        )

    def refit(self, number: int, *, passed: bool, summary: bytes, model: bytes) -> None:
        """Replace what is derived from the recording, when the features have changed."""
        self._db.execute(
            "UPDATE calibrations SET passed = ?, summary = ?, model = ? WHERE number = ?",
            (passed, summary, model, number),
        )

    def model(self, number: int) -> bytes:
        return self._blob("model", number)

    def recording(self, number: int) -> bytes:
        return self._blob("recording", number)

    def _blob(self, column: str, number: int) -> bytes:
        rows = self._db.execute(f"SELECT {column} FROM calibrations WHERE number = ?", (number,)).fetchall()
        return bytes(rows[0][0])
