"""What happened on the first try at each character of the target."""

import struct
from collections.abc import Iterable
from typing import NamedTuple

from eyesup.practice.alignment import Alignment
from eyesup.practice.characters import characters, continues
from eyesup.practice.log import Attempt, apply
from eyesup.practice.looks import gaps_ms, verdicts


class Stroke(NamedTuple):
    key: str
    previous: str  # the target character before it, or ""
    missed: bool
    instead: str  # what was typed for a missed key, or "" if it was skipped
    time_ms: int | None  # only for a right key that follows a right key
    looked: bool | None


# Packed, a character is its first code point, 0 is no character or no time, and -1 is no verdict.
PACKED = struct.Struct("<IIIH?b")
PACKED_DTYPE = [  # the same layout, for numpy.frombuffer
    ("key", "<u4"),
    ("previous", "<u4"),
    ("instead", "<u4"),
    ("time_ms", "<u2"),
    ("missed", "?"),
    ("looked", "i1"),
]


def strokes(attempt: Attempt) -> list[Stroke]:
    target, gaps = characters(attempt.target), gaps_ms(attempt)
    found, alignment = verdicts(attempt, gaps), Alignment(target)
    first_tries: dict[int, Stroke | None] = {}
    notes: list[tuple[float | None, bool | None]] = []  # the gap and verdict of each typed character

    def judge(since: int) -> None:
        flowing = True
        for index, at, right in alignment.pairs(since):
            if index not in first_tries:
                key, typed = target[index], "" if at is None else alignment.typed[at]
                gap, looked = (None, None) if at is None else notes[at]
                time_ms = round(gap) if right and flowing and gap else None
                previous = target[index - 1] if index else ""
                stroke = Stroke(key, previous, not right, "" if right else typed, time_ms, looked)
                # The right key under Caps Lock says nothing about that key.
                first_tries[index] = stroke if right or typed != key.upper() else None
            flowing = right

    whole: list[str] = []
    indexed = any(event.at is not None for event in attempt.events)
    judged, fresh = 0, False
    for event, gap, looked in zip(attempt.events, gaps, found, strict=True):
        if indexed:
            inside = event.at is not None and event.at + event.delete < len(whole)
            apply(event, whole)
            if inside:  # an edit away from the end mends something, and is no first try
                continue
        text = "" if event.repeat else event.text
        if event.delete:
            if fresh:
                judge(judged)
            alignment.pop(event.delete)
            judged, fresh = alignment.sure_length, False
        if alignment.typed and continues(text):
            text = alignment.typed[-1] + text
            alignment.pop(1)
            judged = min(judged, alignment.sure_length)
        del notes[len(alignment.typed) :]
        entered = characters(text)
        for character in entered:
            alignment.push(character)
            notes.append((gap if fresh and len(entered) == 1 else None, looked))
            fresh = True
    judge(judged)
    return [stroke for index in sorted(first_tries) if (stroke := first_tries[index])]


def pack(found: Iterable[Stroke]) -> bytes:
    return b"".join(
        PACKED.pack(
            ord(key[0]),
            ord(previous[0]) if previous else 0,
            ord(instead[0]) if instead else 0,
            time_ms or 0,
            missed,
            -1 if looked is None else looked,
        )
        for key, previous, missed, instead, time_ms, looked in found
    )


def unpack(packed: bytes) -> list[Stroke]:
    return [
        Stroke(
            chr(key),
            chr(previous) if previous else "",
            missed,
            chr(instead) if instead else "",
            time_ms or None,
            None if looked < 0 else bool(looked),
        )
        for key, previous, instead, time_ms, missed, looked in PACKED.iter_unpack(packed)
    ]
