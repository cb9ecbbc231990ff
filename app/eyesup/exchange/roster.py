"""Reads a class list as teachers save it: a table with a header, or a plain list of names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from eyesup.errors import UserError
from eyesup.exchange.sheets import Sheet
from eyesup.files.table import Row, Table, fold
from eyesup.records.classes import checked_name

MOST_PUPILS = 100_000
MOST_WORDS = 8  # in a name; a longer line is prose

OWNERS = ("student", "pupil", "learner", "")


def _owned(*names: str) -> tuple[str, ...]:
    return tuple(fold(owner + name) for name in names for owner in OWNERS)


# The only columns that are ever read, best first. Passwords, birth dates and guardians are not among them.
ID = (
    *_owned("sourced id", "sis id", "sis user id", "id", "id number", "user id"),
    "studentnumber",
    "studentno",
    "upn",
)
USERNAME = _owned("username", "login")
FULL = (
    *_owned("full name", "name", "names", "display name"),
    *OWNERS[:-1],
    "students",
    "pupils",
    "learners",
    "nombre",
    "nom",
    "氏名",
    "名前",
)
GIVEN = (
    *_owned("given name", "first name", "forename", "first"),
    "vorname",
    "prénom",
    "prenom",
    "imię",
    "名",
)
FAMILY = (
    *_owned("family name", "last name", "surname", "last"),
    "nachname",
    "familienname",
    "nomdefamille",
    "apellido",
    "apellidos",
    "nazwisko",
    "姓",
)
PREFERRED = ("preferredgivenname", "preferredfirstname")
CLASS = (
    "class",
    "classname",
    "section",
    "sectionname",
    "group",
    "homeroom",
    "form",
    "klasse",
    "classe",
    "clase",
    "klasa",
)
NAMES = {*FULL, *GIVEN, *FAMILY}
KNOWN = {*NAMES, *ID, *USERNAME, *CLASS, "role", "status"}

PUPIL_ROLES = {"student", "pupil", "learner", ""}
GONE = {"tobedeleted", "inactive", "deleted", "withdrawn", "left"}
# List, Room and Term are surnames too, so they make a title only in company.
TITLE = re.compile(
    r"^#|:$|\b(class|roster|period|exported|generated|total|students|pupils|report)\b"
    r"|\b(name|student|pupil) list\b"
    r"|\b(list|year|grade|room|term|group)\b.*\d|\d.*\b(list|year|grade|room|term|group)\b",
    re.I,
)
WHOLE = re.compile(r"^(\d+)\.0$")  # an id that has been through a column of decimals
BULLET = re.compile(r"^(\d{1,3}[.)]|[-*•])\s+")


class Pupil(NamedTuple):
    id: str | None
    name: str  # empty in a roster of changes that names the pupil by id alone
    place: str  # the file and line


@dataclass(slots=True)
class ClassList:
    id: str | None
    name: str
    pupils: list[Pupil] = field(default_factory=list)
    dropped: set[str] = field(default_factory=set)  # ids of pupils whom a roster of changes takes out
    guessed: bool = False  # the name is only that of the file or sheet


@dataclass(slots=True)
class Roster:
    source: str
    classes: list[ClassList]
    complete: bool = True  # whoever is not listed has left; otherwise it holds only changes
    renamed: dict[str, str] = field(default_factory=dict)  # by id
    gone: set[str] = field(default_factory=set)  # ids of pupils who have left the school
    notes: list[str] = field(default_factory=list)  # what was passed over


class Person(NamedTuple):
    pupil: Pupil
    role: str
    active: bool
    class_name: str


def read_roster(sheets: Sequence[Sheet], source: str, *, expected: bool) -> Roster:
    """Unless a roster is `expected`, a list with no header must look like names."""
    roster = Roster(source, [])
    tables = [(sheet, people_table(sheet)) for sheet in sheets]
    classes: dict[str, ClassList] = {}
    for sheet, table in tables:
        if table and len(table.header) == 1 and isinstance(sheet.content, str):
            first_line, _ = next(table.rows, (len(sheet.content), []))
            found = _listed(sheet, roster.notes, True, first_line)
        elif table:
            found = list(people(table))
        elif any(other for _, other in tables):
            roster.notes.append(f"{sheet.source}: has no column of names, and was passed over")
            continue
        else:
            found = _listed(sheet, roster.notes, expected)
        pupils = [person for person in found if person.active and person.role in PUPIL_ROLES]
        if others := len(found) - len(pupils):
            roster.notes.append(f"{sheet.source}: staff and pupils who have left, passed over: {others}")
        for person in pupils:
            name = person.class_name or sheet.title
            listed = classes.setdefault(name.casefold(), ClassList(None, name, guessed=not person.class_name))
            listed.pupils.append(person.pupil)
    if not classes:
        raise UserError(f"{source}: lists no pupils")
    roster.classes = list(classes.values())
    return roster


def people_table(sheet: Sheet) -> Table | None:
    # A title such as "Students" looks like a header of one column, so look for a wider one first.
    return sheet.table(
        lambda cells: len(cells & KNOWN) > 1 and not cells.isdisjoint({*NAMES, *USERNAME})
    ) or sheet.table(lambda cells: not cells.isdisjoint(NAMES))


def rows(table: Table, *columns: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """For each row its place, and the cell of each column, which is empty if the table lacks it."""
    indexes = [table.column(*names) for names in columns]
    for line, cells in table.rows:
        place = f"{table.source}, line {line}"
        if any(cells[len(table.header) :]):
            raise UserError(
                f"{place}: has more cells than the header; put a name that holds a comma in quotes"
            )
        yield place, ["" if index is None else WHOLE.sub(r"\1", cells[index]) for index in indexes]


def people(table: Table) -> Iterator[Person]:
    columns = (ID, USERNAME, FULL, GIVEN, FAMILY, PREFERRED, CLASS, ["role"], ["status"], ["enabledUser"])
    has_ids = table.column(*ID) is not None
    names: dict[str, str] = {}
    for count, (place, cells) in enumerate(rows(table, *columns)):
        number, username, full, given, family, preferred, class_name, role, status, enabled = cells
        if count >= MOST_PUPILS:
            raise UserError(f"{table.source}: has more than the limit of {MOST_PUPILS:,} rows")
        if _is_frame(cells[:5]):
            continue
        name = checked_name(_whole_name(full, preferred or given, family) or username, place)
        identity = (number if has_ids else username) or None
        if identity:
            _check_id(identity, place)
            if names.setdefault(identity, name) != name:
                raise UserError(f"{place}: the id {identity} already belongs to {names[identity]}")
        active = fold(status) not in GONE and fold(enabled) != "false"
        yield Person(
            Pupil(identity, name, place), fold(role), active, class_name and checked_name(class_name, place)
        )


def _is_frame(cells: list[str]) -> bool:
    """Whether these are the cells of a total, or of a header that a second page repeats."""
    filled = [fold(cell) for cell in cells if cell]
    if not filled:
        return False
    return KNOWN.issuperset(filled) or bool(re.fullmatch(r"total(students|pupils)?\d*", "".join(filled)))


def _whole_name(full: str, given: str, family: str) -> str:
    if given and family:
        return f"{given} {family}"
    if given in full and family in full:
        return full
    return f"{given} {full} {family}"  # beside "Vorname" or "Surname", "Name" is the other half


def _check_id(identity: str, place: str) -> None:
    checked_name(identity, place)
    if re.fullmatch(r"\d[.,]\d+E\+\d+", identity, re.I):
        raise UserError(
            f"{place}: a spreadsheet has rounded the id to {identity}; format that column as text"
        )


def _listed(sheet: Sheet, notes: list[str], expected: bool, first_line: int = 1) -> list[Person]:
    lines = [
        (f"{sheet.source}, line {line}", cells)
        for line, cells in _lines(sheet)
        if cells and line >= first_line and not (len(cells) == 1 and _is_frame(cells))
    ]
    if len(lines) > MOST_PUPILS:
        raise UserError(f"{sheet.source}: has more than the limit of {MOST_PUPILS:,} rows")
    pupils = []
    for index, (place, cells) in enumerate(lines):
        if (index < 2 or index == len(lines) - 1) and len(cells) == 1 and TITLE.search(cells[0]):
            notes.append(f"{place}: taken for a title, not a name: {cells[0][:60]}")
            continue
        name = BULLET.sub("", cells[0])
        if len(cells) > 1:  # an unnamed column could as well be a password as a surname
            raise UserError(
                f"{place}: has several columns, but no header names them; "
                "a roster needs a column headed Name, or First name and Last name"
            )
        if len(name.split()) > MOST_WORDS or not (expected or (len(lines) > 1 and _looks_like_name(name))):
            raise UserError(
                f"{place}: is not a name, and the file is no attempt log, hand-in, course or known export"
                + ("" if expected else "; if it is a list of pupils, name their class")
            )
        pupils.append(Person(Pupil(None, checked_name(name, place), place), "", True, ""))
    return pupils


def _lines(sheet: Sheet) -> Iterator[Row]:
    """The filled cells of each line. `Lovelace, Ada` is one cell."""
    if not isinstance(sheet.content, str):
        yield from ((line, [cell for cell in cells if cell]) for line, cells in sheet.content)
        return
    for line, text in enumerate(sheet.content.split("\n", 2 * MOST_PUPILS), 1):
        separator = (
            r"[;\t|,]" if text.count(", ") > 1 or re.search(r", .*[\d@]", text[:200]) else r"[;\t|]|,(?! )"
        )
        cells = [cell.strip() for cell in re.split(separator, text)]
        yield line, [re.sub(r'^"(.*)"$', r"\1", cell).replace('""', '"') for cell in cells if cell.strip('"')]


def _looks_like_name(name: str) -> bool:
    words = name.split()
    plain = not re.search(r"[\d_:;!?=<>{}\[\]/\\@]", name)
    return plain and len(words) <= 5 and not words[0][0].islower() and not words[-1].islower()
