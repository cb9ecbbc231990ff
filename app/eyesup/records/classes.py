"""Classes and who is in them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from eyesup.errors import UserError
from eyesup.practice.log import Name
from eyesup.records.learners import LONGEST_NAME, Learner, new_id, tidy_name
from eyesup.records.store import Store

Id = Annotated[str, Meta(pattern=r"\A[0-9a-f-]{32,36}\Z")]  # safe as a file's name
OWN = ""  # the author of the classes that were made on this computer


class SchoolClass(msgspec.Struct, frozen=True, omit_defaults=True):
    id: Id
    name: Name
    roster_id: Name | None = None
    cameras: bool = True
    blocked_words: tuple[Name, ...] = ()
    archived: bool = False


class Member(NamedTuple):
    learner: Learner
    active: bool  # a leaver is not
    camera: bool


def checked_name(name: str, place: str) -> str:
    if "\n" in name:
        raise UserError(f"{place}: a cell runs over several lines; is a quotation mark missing?")
    try:
        return tidy_name(name)
    except UserError as error:
        raise UserError(f"{place}: {error}") from error


def words_to_block(text: str) -> tuple[str, ...]:
    """The words of a list, whatever divides them."""
    return tuple(dict.fromkeys(word[:LONGEST_NAME] for word in re.findall(r"[^\s,;]+", text.lower())))


def all_classes(store: Store, *, archived: bool = False) -> list[SchoolClass]:
    """The classes that are taught from this computer, by name."""
    return [found for found in _where(store, "author = ?", OWN) if archived or not found.archived]


def seated_classes(store: Store) -> list[SchoolClass]:
    """The classes whose pupils can sit down here, whoever teaches them."""
    return [found for found in _where(store, "1") if not found.archived]


def classes_of(store: Store, learner_id: str) -> list[SchoolClass]:
    found = _where(store, "id IN (SELECT class FROM members WHERE learner = ? AND active)", learner_id)
    return [one for one in found if not one.archived]


def get_class(store: Store, class_id: str) -> SchoolClass | None:
    return next(iter(_where(store, "id = ?", class_id)), None)


def named_class(store: Store, name_or_id: str) -> SchoolClass | None:
    wanted, own = tidy_name(name_or_id), all_classes(store, archived=True)
    found = [one for one in own if wanted in (one.id, one.roster_id)]
    found = found or [one for one in own if one.name.casefold() == wanted.casefold()]
    found = [one for one in found if not one.archived] or found
    if len(found) > 1:
        ids = ", ".join(one.roster_id or one.id for one in found)
        raise UserError(f"{len(found)} classes are called {wanted!r}; give one of their ids: {ids}")
    return found[0] if found else None


def find_class(store: Store, name_or_id: str) -> SchoolClass:
    if found := named_class(store, name_or_id):
        return found
    raise UserError(f"there is no class called {name_or_id!r}")


def find_or_add_class(store: Store, name: str) -> SchoolClass:
    found = named_class(store, name) or SchoolClass(new_id(), tidy_name(name))
    put_class(store, found)
    return found


def put_class(store: Store, school_class: SchoolClass, author: str = OWN) -> None:
    store.db.execute(
        "INSERT INTO classes VALUES (?1, ?2, ?3) ON CONFLICT (id) DO UPDATE SET author = ?2, body = ?3",
        (school_class.id, author, msgspec.json.encode(school_class)),
    )


def change_class(store: Store, class_id: str, **changes: object) -> None:
    if found := get_class(store, class_id):
        put_class(store, replace(found, **changes))


def members(store: Store, class_id: str) -> list[Member]:
    """Leavers too, in the order in which they joined."""
    rows = store.db.execute(
        "SELECT id, name, roster_id, archived, active, camera FROM members JOIN learners ON id = learner "
        "WHERE class = ? ORDER BY members.rowid",
        (class_id,),
    )
    return [
        Member(Learner(row[0], row[1], row[2], bool(row[3])), bool(row[4] and not row[3]), bool(row[5]))
        for row in rows
    ]


def pupils(store: Store, class_id: str) -> list[Learner]:
    """Those who are in the class now, by name."""
    found = [member.learner for member in members(store, class_id) if member.active]
    return sorted(found, key=lambda learner: learner.name.casefold())


def distinct_names(learners: Sequence[Learner]) -> dict[str, str]:
    """Each name by id, with the roster's id or a number after one that two pupils share."""
    counts, seen = Counter(learner.name for learner in learners), Counter[str]()
    names = {}
    for learner in learners:
        seen[learner.name] += 1
        mark = f" ({(learner.roster_id or str(seen[learner.name]))[-12:]})"
        names[learner.id] = learner.name[:180] + mark if counts[learner.name] > 1 else learner.name
    return names


def enrol(store: Store, class_id: str, learner_id: str) -> None:
    store.db.execute(
        "INSERT INTO members (class, learner) VALUES (?, ?) "
        "ON CONFLICT (class, learner) DO UPDATE SET active = 1",
        (class_id, learner_id),
    )
    store.db.execute("UPDATE learners SET archived = 0 WHERE id = ?", (learner_id,))


def withdraw(store: Store, class_id: str, learner_id: str) -> None:
    """Whoever is then in no class is archived, with all their records kept."""
    store.db.execute("UPDATE members SET active = 0 WHERE class = ? AND learner = ?", (class_id, learner_id))
    store.db.execute(
        "UPDATE learners SET archived = NOT EXISTS (SELECT 1 FROM members WHERE learner = ?1 AND active) "
        "WHERE id = ?1",
        (learner_id,),
    )


def allow_camera(store: Store, class_id: str, learner_id: str, allowed: bool) -> None:
    store.db.execute(
        "UPDATE members SET camera = ? WHERE class = ? AND learner = ?", (allowed, class_id, learner_id)
    )


def camera_allowed(store: Store, learner_id: str) -> bool:
    """The strictest of the learner's classes decides. A guest may use it only if every class here may."""
    barred = store.db.execute(
        "SELECT 1 FROM members WHERE learner = ? AND active AND NOT camera", (learner_id,)
    )
    deciding = classes_of(store, learner_id) or seated_classes(store)
    return not barred.fetchall() and all(found.cameras for found in deciding)


def rostered(store: Store, *, own: bool) -> set[str]:
    """The ids of the pupils, past and present, of this computer's classes or else of those it was sent."""
    rows = store.db.execute(
        "SELECT learner FROM members JOIN classes ON id = class WHERE (author = ?) = ?", (OWN, own)
    )
    return {learner_id for (learner_id,) in rows}


def _where(store: Store, condition: str, *values: str) -> list[SchoolClass]:
    rows = store.db.execute(f"SELECT body FROM classes WHERE {condition}", values)
    found = [msgspec.json.decode(body, type=SchoolClass) for (body,) in rows]
    return sorted(found, key=lambda one: one.name.casefold())
