"""Reads the rosters that school systems export: OneRoster 1.1 and 1.2, and Microsoft SDS 1 to 2.1."""

from collections.abc import Iterator, Mapping, Sequence

from eyesup.errors import UserError
from eyesup.exchange.roster import (
    GONE,
    PUPIL_ROLES,
    ClassList,
    Person,
    Pupil,
    Roster,
    people,
    people_table,
    rows,
)
from eyesup.exchange.sheets import Sheet
from eyesup.files.table import fold
from eyesup.records.classes import checked_name

ONE_ROSTER = ("users", "classes", "enrollments")  # SDS 2 has the same shape
SDS_1 = ("student", "section", "studentenrollment")
FILES = {*ONE_ROSTER, *SDS_1, "roles", "manifest"}


def read_school_roster(sheets: Mapping[str, Sheet], source: str) -> Roster:
    names = SDS_1 if "student" in sheets else ONE_ROSTER
    manifest = _manifest(sheets.get("manifest"))
    roster = Roster(source, [], complete=all(manifest.get(f"file{name}", "bulk") == "bulk" for name in names))
    if sheets.keys().isdisjoint(names):
        raise UserError(f"{source}: is not a roster: it holds neither users.csv nor Student.csv")
    for name in names:
        if name not in sheets and manifest.get(f"file{name}") != "absent":
            raise UserError(f"{source}: is an incomplete roster: {name}.csv is missing")
    users, classes, enrolments = (sheets.get(name) for name in names)
    everyone = _everyone(users, sheets.get("roles"))
    roster.gone = {identity for identity, person in everyone.items() if not person.active}
    roster.renamed = {identity: person.pupil.name for identity, person in everyone.items()}
    lists, closed = _classes(classes)

    columns = (["classSourcedId", "Section SIS ID"], ["userSourcedId", "SIS ID"])
    for place, (class_id, user_id, role, status) in _rows(enrolments, columns, ["role"], ["status"]):
        if class_id in closed:
            continue
        if roster.complete and class_id not in lists:
            raise UserError(f"{place}: the class {class_id} is not in {names[1]}.csv")
        if roster.complete and user_id not in everyone:
            raise UserError(f"{place}: the user {user_id} is not in {names[0]}.csv")
        person = everyone.get(user_id) or Person(Pupil(user_id, "", place), "", True, "")
        if (fold(role) or person.role) not in PUPIL_ROLES:
            continue
        listed = lists.setdefault(class_id, ClassList(class_id, ""))
        if person.active and fold(status) not in GONE:
            listed.pupils.append(person.pupil)
        else:
            listed.dropped.add(user_id)

    roster.classes = list(lists.values())
    enrolled = {pupil.id for listed in roster.classes for pupil in listed.pupils}
    if roster.complete and not enrolled:
        raise UserError(f"{source}: enrols no pupil in any class")
    if others := len(everyone.keys() - enrolled):
        roster.notes.append(f"{source}: staff and people in no class, passed over: {others}")
    return roster


def _rows(
    sheet: Sheet | None, needed: Sequence[Sequence[str]], *optional: Sequence[str]
) -> Iterator[tuple[str, list[str]]]:
    if sheet is None:
        return
    table = sheet.table(lambda cells: all(cells.intersection(map(fold, names)) for names in needed))
    if table is None:
        raise UserError(f"{sheet.source}: needs the columns {', '.join(' or '.join(n) for n in needed)}")
    for place, cells in rows(table, *needed, *optional):
        if "" in cells[: len(needed)]:
            raise UserError(f"{place}: has no {' or '.join(needed[cells.index('')])}")
        yield place, cells


def _manifest(sheet: Sheet | None) -> dict[str, str]:
    return {fold(name): fold(value) for _, (name, value) in _rows(sheet, [["propertyName"]], ["value"])}


def _everyone(users: Sheet | None, roles: Sheet | None) -> dict[str, Person]:
    if users is None:
        return {}
    if (table := people_table(users)) is None:
        raise UserError(f"{users.source}: has no header with an id and a name")
    everyone = {}
    for person in people(table):
        if person.pupil.id is None:
            raise UserError(f"{person.pupil.place}: has no id")
        everyone[person.pupil.id] = person
    for _, (identity, role) in _rows(roles, [["userSourcedId"], ["role"]]):
        if identity in everyone and everyone[identity].role != "student":
            everyone[identity] = everyone[identity]._replace(role=fold(role))
    return everyone


def _classes(sheet: Sheet | None) -> tuple[dict[str, ClassList], set[str]]:
    lists, closed = {}, set()
    for place, (identity, title, status) in _rows(
        sheet, [["sourcedId", "SIS ID"], ["title", "Section Name"]], ["status"]
    ):
        if fold(status) in GONE:
            closed.add(identity)
        else:
            lists[identity] = ClassList(identity, checked_name(title, place))
    return lists, closed
