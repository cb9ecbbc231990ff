"""Reads KTouch courses and GNU Typist scripts."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from eyesup.errors import UserError
from eyesup.files.text import read_text
from eyesup.language.cleaning import tidy
from eyesup.lessons.books import TEXT_LIMIT, ImportedCourse, Section

MOST_ERRORS = 0.03  # GNU Typist's default; KTouch files state no limit
MOST_SECTIONS = 5000
_COMMANDS = "BTIDdSsE*MGQYNFKX"
_SCRIPT_START = re.compile(rf"(?:[ \t]*(?:#.*)?\n)*[{_COMMANDS}]:")
_MENU_ENTRY = re.compile(r'\s*(\S+)\s+"(.*)"\s*')
_ERROR_LIMIT = re.compile(r"(\d{1,3}(?:[.,]\d+)?) ?% ?(\*?)")


def is_course(text: str) -> bool:
    """Whether a file's text opens like one of the two formats."""
    return _SCRIPT_START.match(text) is not None or (
        text.lstrip().startswith("<") and "<course" in text[:2000]
    )


def read_course(path: Path) -> ImportedCourse:
    return parse_course(read_text(path, TEXT_LIMIT), path)


def parse_course(text: str, path: Path) -> ImportedCourse:
    if text.lstrip().startswith("<"):
        title, layout, sections = _ktouch(text.lstrip(), path)
    elif _SCRIPT_START.match(text):
        title, layout, sections = "", "", list(_gnu_typist(text, path))
    else:
        raise UserError(f"{path}: is neither a KTouch course nor a GNU Typist script")
    sections = [section for section in sections if section.text]
    if not sections:
        raise UserError(f"{path}: holds no lesson with text to type")
    if len(sections) > MOST_SECTIONS:
        raise UserError(f"{path}: holds more than the limit of {MOST_SECTIONS:,} lessons")
    return ImportedCourse(title or _line(path.stem), tuple(sections), keeps_lines=True, layout=layout)


def _ktouch(text: str, path: Path) -> tuple[str, str, list[Section]]:
    if "<!ENTITY" in text:
        raise UserError(f"{path}: defines XML entities, which no KTouch course needs")
    try:
        root = ElementTree.fromstring(text)
    except (ElementTree.ParseError, ValueError) as error:
        raise UserError(f"{path}: is not well-formed XML: {error}") from error
    if root.tag != "course":
        raise UserError(f"{path}: is not a KTouch course: its first element is <{root.tag}>, not <course>")
    sections = []
    for lesson in root.iterfind("lessons/lesson"):
        new = _line(lesson.findtext("newCharacters", ""))
        note = f"New: {' '.join(new)}" if new else ""
        sections.append(
            Section(
                _drill(lesson.findtext("text", "")), _line(lesson.findtext("title", "")), note, MOST_ERRORS
            )
        )
    return _line(root.findtext("title", "")), _line(root.findtext("keyboardLayout", "")), sections


def _gnu_typist(text: str, path: Path) -> Iterator[Section]:
    """The exercises in file order. Jumps can loop, so none is followed."""
    commands = _commands(text, path)
    entries = (
        _MENU_ENTRY.fullmatch(line) for _, letter, lines in commands if letter == "M" for line in lines[1:]
    )
    names = {entry[1]: entry[2] for entry in entries if entry}
    title = note = ""
    standing_limit = limit = MOST_ERRORS
    for number, letter, lines in commands:
        data = "\n".join(lines)
        if letter == "*":
            title = names.get(data.strip(), title)
        elif letter == "B":
            title = data.strip() or title
        elif letter == "I":
            note = data
        elif letter == "E":
            limit, is_kept = _error_limit(data.strip(), f"{path}, line {number}")
            standing_limit = limit if is_kept else standing_limit
        elif letter in "DdSs":
            yield Section(_drill(data), _line(title), _line(note), limit if letter.isupper() else None)
            note, limit = "", standing_limit


def _commands(text: str, path: Path) -> list[tuple[int, str, list[str]]]:
    """Each command's line number, letter and lines of data."""
    commands: list[tuple[int, str, list[str]]] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if line[1:2] != ":" or line[0] not in _COMMANDS + " ":
            raise UserError(f"{path}, line {number}: is not a GNU Typist command: {line[:20]!r}")
        if line[0] == " ":
            commands[-1][2].append(line[2:])
        else:
            commands.append((number, line[0], [line[2:]]))
    return commands


def _error_limit(data: str, place: str) -> tuple[float, bool]:
    """The limit, and whether it holds for later exercises too."""
    if data.lower() == "default":
        return MOST_ERRORS, True
    if found := _ERROR_LIMIT.fullmatch(data):
        return float(found[1].replace(",", ".")) / 100, bool(found[2])
    raise UserError(f"{place}: an error limit is written like 3% or default, not {data[:20]!r}")


def _drill(text: str) -> str:
    return "\n".join(filter(None, map(str.strip, tidy(text, keep_lines=True).split("\n"))))


def _line(text: str) -> str:
    return tidy(text, keep_lines=False).replace("\n", " ")
