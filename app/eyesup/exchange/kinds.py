"""Tells what kind of file a user has brought, by its content, and reads it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from eyesup.errors import UserError
from eyesup.exchange import sheets
from eyesup.exchange.bulletin import Bulletin
from eyesup.exchange.other_tutors import is_monkeytype, read_keybr, read_monkeytype
from eyesup.exchange.roster import Roster, read_roster
from eyesup.exchange.school_roster import FILES, read_school_roster
from eyesup.exchange.sheets import TABLE_LIMIT, Sheet
from eyesup.exchange.work import HandIn
from eyesup.files.text import MB, decode, read_bytes
from eyesup.lessons.books import ImportedCourse
from eyesup.lessons.course_files import is_course, read_course
from eyesup.practice.log import LOG_LIMIT, Attempt, parse_log
from eyesup.records.backup import STORE_MEMBER
from eyesup.records.history import Summary

FOREIGN = {
    b"SQLite format 3": "is a database; bring a backup back with `eyesup restore`",
    b"\xd0\xcf\x11\xe0": "is an old or password-protected Office file; save it as XLSX or CSV",
    b"%PDF": "is a PDF; export the list as XLSX or CSV instead",
    b"{\\rtf": "is rich text; save it as plain text",
}


class Log(NamedTuple):
    attempts: Iterator[Attempt]  # checked as it is read


class History(NamedTuple):
    tutor: str
    summaries: list[Summary]


Brought = Log | History | Roster | HandIn | Bulletin | ImportedCourse


def read_brought(path: Path, *, roster_expected: bool = False) -> Brought:
    source = str(path)
    if path.is_dir():
        return read_school_roster(sheets.folder_sheets(path, FILES), source)
    content = read_bytes(path, TABLE_LIMIT if path.suffix.lower() in (".csv", ".xlsx", ".zip") else LOG_LIMIT)
    for signature, cause in FOREIGN.items():
        if content.startswith(signature):
            raise UserError(f"{source}: {cause}")
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _unzipped(content, path, roster_expected)
    text = decode(content, source)
    start = text[:10_000].lstrip()
    if not start:
        raise UserError(f"{source}: is empty")
    if path.suffix.lower() == ".typ" or start.startswith(("<?xml", "<!", "<html")) or is_course(text):
        return read_course(path)
    if start[0] in "[{":
        return _from_json(text, start, source)
    if len(content) > TABLE_LIMIT:
        raise UserError(f"{source}: is larger than the limit of {TABLE_LIMIT / MB:g} MB")
    return _from_sheets([Sheet(source, path.stem, text)], source, roster_expected)


def _unzipped(content: bytes, path: Path, roster_expected: bool) -> Brought:
    source = str(path)
    if STORE_MEMBER.encode() in content[:100]:
        raise UserError(f"{source}: is a backup; bring it back with `eyesup restore`")
    members = sheets.unzip(content, source)
    if "xl/workbook.xml" in members:
        return _from_sheets(sheets.worksheets(content, members, path), source, roster_expected)
    if "mimetype" in members or "[Content_Types].xml" in members:
        raise UserError(f"{source}: is a kind of document that cannot be read; save it as XLSX or CSV")
    return read_school_roster(sheets.zipped_sheets(members, source, FILES), source)


def _from_json(text: str, start: str, source: str) -> Brought:
    if re.match(r'\{\s*"format"\s*:\s*"eyesup', start):
        try:
            ours: HandIn | Bulletin = msgspec.json.decode(text, type=HandIn | Bulletin)
        except (msgspec.DecodeError, RecursionError) as error:
            raise UserError(f"{source}: is not a whole hand-in or class file: {error}") from error
        return ours
    if '"events"' not in start and (
        start[0] == "[" or '"histogram"' in start or re.match(r'\{\s*"[\w-]+:', start)
    ):
        return History("keybr", read_keybr(text, source))
    return Log(parse_log(text, source))


def _from_sheets(found: list[Sheet], source: str, roster_expected: bool) -> Brought:
    if found and (table := found[0].table(is_monkeytype)):
        return History("Monkeytype", read_monkeytype(table))
    return read_roster(found, source, expected=roster_expected)
