"""The attempt log: a target text and timed events, one attempt a JSON line."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from eyesup.errors import UserError
from eyesup.files.text import MB, read_text
from eyesup.practice.characters import characters, continues

LOG_LIMIT = 500 * MB
MOST_CHARACTERS = 50_000  # an hour at 160 WPM
MOST_EVENTS = 200_000
SIMULATED = "simulated"

Penalty = Literal["points", "repeat", "off"]
Input = Literal["keys", "air", "head"]
Count = Annotated[int, Meta(ge=0, le=MOST_EVENTS)]
Text = Annotated[str, Meta(max_length=MOST_CHARACTERS)]
Name = Annotated[str, Meta(max_length=200)]
Milliseconds = Annotated[int, Meta(ge=-(10**14), le=10**14)] | Annotated[float, Meta(ge=-1e14, le=1e14)]


class Event(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """Deletes `delete` characters and then commits `text`, at the end unless `at` gives an index."""

    t: Milliseconds
    text: Text = ""
    delete: Count = 0
    at: Count | None = None
    looked: bool | None = None  # None is unknown
    excused: bool = False  # a look here costs nothing, as the key is still being learnt
    pause: bool = False  # the time between the edits on either side is not practice
    repeat: bool = False  # sent by a held key: it may delete, but its text is not entered


class Attempt(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    target: Text
    events: Annotated[tuple[Event, ...], Meta(max_length=MOST_EVENTS)]
    id: Name | None = None
    learner: Name | None = None
    started: Annotated[datetime, Meta(tz=True)] | None = None
    kind: Name | None = None
    layout: Name | None = None
    input: Input = "keys"
    sensor: Name | None = None
    penalty: Name | None = None  # a Penalty; looks cost points unless it is "repeat" or "off"
    head_down_only: bool = False  # the detector misses looks made with the eyes alone
    unfinished: bool = False  # given up or cut off; `target` is the part that was reached
    assignment: Name | None = None
    disputed: tuple[Count, ...] = ()  # indexes of events that the learner says were not looks


encode = msgspec.json.Encoder().encode
decode = msgspec.json.Decoder(Attempt).decode


def as_evidence(attempt: Attempt) -> Attempt:
    """Without the verdicts of simulated glasses, which say nothing about the learner."""
    if attempt.sensor != SIMULATED:
        return attempt
    return replace(attempt, events=tuple(replace(event, looked=None) for event in attempt.events))


def apply(event: Event, typed: list[str]) -> int:
    """Make the event's edit to the typed characters, and return how many it erased."""
    at = max(len(typed) - event.delete, 0) if event.at is None else event.at
    erased = min(event.delete, len(typed) - at)
    text = "" if event.repeat else event.text
    joined = 1 if at and continues(text) else 0
    typed[at - joined : at + erased] = characters(typed[at - 1] + text if joined else text)
    return erased


def check(attempt: Attempt) -> None:
    """Raise ValueError if the events cannot have happened."""
    typed: list[str] = []
    indexed = any(event.at is not None for event in attempt.events)
    if sum(len(event.text) for event in attempt.events) > MOST_EVENTS:
        raise ValueError(f"its events hold more than the limit of {MOST_EVENTS:,} characters")
    if attempt.started and not 1970 < attempt.started.year < 3000:
        raise ValueError(f"it started in the year {attempt.started.year}")
    for index, event in enumerate(attempt.events):
        if index and event.t < attempt.events[index - 1].t:
            raise ValueError(f"event {index} is earlier than the one before it")
        if event.at is not None and event.at > len(typed):
            raise ValueError(f"event {index} edits at {event.at}, past the end of the typed text")
        if indexed:
            apply(event, typed)


def parse_log(text: str, source: str) -> Iterator[Attempt]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            attempt = decode(line)
            check(attempt)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise UserError(f"{source}, line {number}: is not an attempt: {error}") from error
        yield attempt


def read_log(path: Path) -> Iterator[Attempt]:
    return parse_log(read_text(path, LOG_LIMIT), str(path))
