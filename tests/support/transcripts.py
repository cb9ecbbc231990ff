"""Builds attempts from transcripts, in which `<` is Backspace."""

from eyesup.practice.log import Attempt, Event


def typed(target, as_=None, *, gap_ms=200, looked=None, **fields):
    """`looked` has a mark a key: `L` looked, `.` did not, `?` unknown."""
    keys = target if as_ is None else as_
    verdicts = [{"L": True, ".": False, "?": None}[mark] for mark in looked or "?" * len(keys)]
    events = [
        Event(index * gap_ms, text="" if key == "<" else key, delete=int(key == "<"), looked=verdict)
        for index, (key, verdict) in enumerate(zip(keys, verdicts, strict=True))
    ]
    return Attempt(target, tuple(events), **fields)
