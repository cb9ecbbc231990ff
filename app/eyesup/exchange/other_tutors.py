"""Reads the history that keybr and Monkeytype export."""

import re
from datetime import UTC, datetime
from typing import Annotated

import msgspec
from msgspec import Meta

from eyesup.errors import UserError
from eyesup.exchange.roster import rows
from eyesup.files.table import Table, number
from eyesup.records.history import KeyTotal, Summary

Count = Annotated[int, Meta(ge=0, le=10**7)]
Milliseconds = Annotated[float, Meta(ge=0, le=1e10)]
EARLIEST, LATEST = datetime(2000, 1, 1, tzinfo=UTC), datetime(2200, 1, 1, tzinfo=UTC)


class _Key(msgspec.Struct, rename="camel", gc=False):
    hit_count: Count
    miss_count: Count
    time_to_type: Milliseconds
    code_point: Count | None = None
    char_code: Count | None = None  # until 2022


class _Key2016(msgspec.Struct, gc=False):
    h: Count
    m: Count
    t: Milliseconds


class _Lesson(msgspec.Struct, rename="camel", gc=False):
    time_stamp: datetime | float
    length: Count
    time: Milliseconds
    errors: Count
    histogram: list[_Key] | dict[Count, _Key2016]


class _Profile2016(msgspec.Struct):
    data: list[_Lesson]


def read_keybr(text: str, source: str) -> list[Summary]:
    try:
        found = msgspec.json.decode(text, type=list[_Lesson] | dict[str, _Profile2016], strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"{source}: is not a whole keybr export: {error}") from error
    lessons = found if isinstance(found, list) else [lesson for old in found.values() for lesson in old.data]
    summaries = []
    for count, lesson in enumerate(lessons, 1):
        try:
            summaries.append(_keybr_summary(lesson))
        except ValueError as error:
            raise UserError(f"{source}, lesson {count}: {error}") from error
    return summaries


def _keybr_summary(lesson: _Lesson) -> Summary:
    if isinstance(lesson.histogram, dict):
        keys = [(code, key.h, key.m, key.t) for code, key in lesson.histogram.items()]
    else:
        keys = [
            (k.code_point or k.char_code or 0, k.hit_count, k.miss_count, k.time_to_type)
            for k in lesson.histogram
        ]
    if not all(0 < code < 0xD800 or 0xDFFF < code <= 0x10FFFF for code, *_ in keys):
        raise ValueError("its histogram has an entry that is no character")
    return Summary(
        source="keybr",
        started=_moment(lesson.time_stamp),
        seconds=lesson.time / 1000,
        characters=lesson.length,
        wpm=lesson.length / lesson.time * 12_000 if lesson.time >= 1 else None,
        accuracy=max(1 - lesson.errors / lesson.length, 0) if lesson.length else None,
        keys=tuple(
            KeyTotal(chr(code), hits, min(misses, hits), ms or None) for code, hits, misses, ms in keys
        ),
    )


def is_monkeytype(header: set[str]) -> bool:
    return {"wpm", "acc", "testduration", "timestamp"} <= header


def read_monkeytype(table: Table) -> list[Summary]:
    summaries = []
    for place, (wpm, accuracy, seconds, stamp) in rows(
        table, ["wpm"], ["acc"], ["testDuration"], ["timestamp"]
    ):
        try:
            speed, duration = _within(wpm, "wpm", 1000), _within(seconds, "testDuration", 1e7)
            summaries.append(
                Summary(
                    source="Monkeytype",
                    started=_moment(_epoch_ms(stamp)),
                    seconds=duration,
                    characters=round(speed * duration / 12),
                    wpm=speed,
                    accuracy=_within(accuracy.removesuffix("%"), "acc", 100) / 100,
                )
            )
        except ValueError as error:
            raise UserError(f"{place}: {error}") from error
    return summaries


def _within(cell: str, column: str, most: float) -> float:
    if not re.fullmatch(r"\d*[.,]?\d+(e[+-]?\d+)?\s*", cell, re.I) or number(cell) > most:
        raise ValueError(f"{column} is {cell[:30]!r}, not a number from 0 to {most:,.0f}")
    return number(cell)


def _epoch_ms(cell: str) -> float:
    digits = re.sub(r"[\s,.']", "", re.sub(r"[.,]0{1,2}$", "", cell))
    if not re.fullmatch(r"[0-9]{13}", digits):
        raise ValueError(
            f"timestamp is {cell[:30]!r}, not 13 digits: the file is cut off, or a spreadsheet changed it"
        )
    return float(digits)


def _moment(stamp: datetime | float) -> datetime:
    if isinstance(stamp, datetime):
        stamp = (stamp if stamp.tzinfo else stamp.replace(tzinfo=UTC)).timestamp() * 1000
    if not EARLIEST.timestamp() < stamp / 1000 < LATEST.timestamp():
        raise ValueError(f"its time is not between the years {EARLIEST.year} and {LATEST.year}")
    return datetime.fromtimestamp(stamp / 1000, UTC)
