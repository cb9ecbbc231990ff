"""Turns the TextTest++ trials of the class-logs data set into attempts."""

import json
from datetime import UTC, datetime

from rapidfuzz.distance import Postfix, Prefix

from eyesup.practice.log import Attempt, Event, encode


def trials(path):
    return json.loads(path.read_text(encoding="utf-8"))


def as_attempt(trial):
    events, before = [], ""
    began = trial["Transcribe"][0]["TimeStamp"]
    for snapshot in trial["Transcribe"]:
        after = snapshot["Text"]
        start = Prefix.similarity(before, after)
        end = Postfix.similarity(before[start:], after[start:])
        events.append(
            Event(
                t=snapshot["TimeStamp"] - began,
                text=after[start : len(after) - end],
                delete=len(before) - start - end,
                at=start if end else None,
            )
        )
        before = after
    return Attempt(trial["Present"], tuple(events), started=datetime.fromtimestamp(began / 1000, UTC))


def people(data):
    """{"00": [attempt, ...], ...}"""
    files = sorted((data / "class-logs").glob("*.json"))
    return {path.stem: [as_attempt(trial) for trial in trials(path)] for path in files}


def write_logs(data, folder):
    """An attempt log for each person, named "Person 00.jsonl" and so on."""
    paths = []
    for number, attempts in people(data).items():
        paths.append(folder / f"Person {number}.jsonl")
        paths[-1].write_bytes(b"".join(encode(attempt) + b"\n" for attempt in attempts))
    return paths
