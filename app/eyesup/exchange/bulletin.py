"""What goes down from an instructor: rosters, assignments, merges and erasures."""

from typing import ClassVar

import msgspec
from msgspec.structs import replace

from eyesup.practice.log import Name
from eyesup.records import assignments, classes, corrections, erasure
from eyesup.records.assignments import Assignment
from eyesup.records.classes import Id, SchoolClass
from eyesup.records.documents import Document
from eyesup.records.learners import Learner, new_id, tidy_name
from eyesup.records.passphrase import passphrases
from eyesup.records.store import Store

CLASS_FILE = "eyesup class file"


class Author(Document, frozen=True):
    name: ClassVar[str] = "author"
    of_computer: ClassVar[bool] = True

    id: str = ""


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    id: Id
    name: Name
    camera: bool = True


class ClassSheet(msgspec.Struct, frozen=True):
    school_class: SchoolClass = msgspec.field(name="class")
    pupils: list[Entry]
    assignments: list[Assignment]


class Bulletin(msgspec.Struct, frozen=True, tag=CLASS_FILE, tag_field="format"):
    author: Id
    classes: list[ClassSheet]
    merged: dict[Id, Id]
    erased: list[Id]
    passphrase: Name = ""  # its hash, which locks the class screens of a lab


def author_id(store: Store) -> str:
    with store.transaction():
        if not (found := store.documents.read(None, Author).id):
            store.documents.write(None, Author(found := new_id()))
    return found


def write_bulletin(store: Store) -> Bulletin:
    with store.transaction():
        return Bulletin(
            author_id(store),
            [_sheet(store, one) for one in classes.all_classes(store, archived=True)],
            corrections.merges(store),
            sorted(erasure.erased(store)),
            passphrases(store).own,
        )


def class_file(store: Store, class_id: str) -> bytes:
    """One class, to carry by hand. It may go home with a pupil, so it locks nothing."""
    whole = write_bulletin(store)
    sheets = [sheet for sheet in whole.classes if sheet.school_class.id == class_id]
    return msgspec.json.encode(replace(whole, classes=sheets, passphrase=""))


def take_bulletin(store: Store, bulletin: Bulletin) -> set[str]:
    """Take in the classes, and return the ids that are now to be erased.

    Nothing in it can touch a class that is taught from this computer, or its pupils.
    """
    with store.transaction():
        own_classes = {one.id for one in classes.all_classes(store, archived=True)}
        own = classes.rostered(store, own=True)
        already = erasure.erased(store)
        barred = already | set(bulletin.erased)
        for sheet in bulletin.classes:
            if sheet.school_class.id not in own_classes:
                _take_sheet(store, sheet, bulletin.author, barred, own)
        for ids in bulletin.merged.items():
            former, kept = map(store.learners.get, ids)
            if former and kept and former != kept and own.isdisjoint(ids):
                corrections.merge(store, former, kept)
        if bulletin.passphrase:
            known = passphrases(store)
            store.documents.write(
                None, replace(known, received=known.received | {bulletin.author: bulletin.passphrase})
            )
    return {found for found in barred - already - own if not (own and len(found) == erasure.KEY_DIGITS)}


def _sheet(store: Store, school_class: SchoolClass) -> ClassSheet:
    if school_class.archived:
        return ClassSheet(school_class, [], [])
    members = [member for member in classes.members(store, school_class.id) if member.active]
    names = classes.distinct_names([member.learner for member in members])
    entries = [Entry(member.learner.id, names[member.learner.id], member.camera) for member in members]
    return ClassSheet(school_class, entries, assignments.assignments_of(store, school_class.id))


def _take_sheet(store: Store, sheet: ClassSheet, author: str, barred: set[str], own: set[str]) -> None:
    class_id = sheet.school_class.id
    classes.put_class(store, sheet.school_class, author)
    listed = {entry.id: entry for entry in sheet.pupils if entry.id not in barred}
    for member in classes.members(store, class_id):
        if member.active and member.learner.id not in listed:
            classes.withdraw(store, class_id, member.learner.id)
    for entry in listed.values():
        if entry.id not in own:
            store.learners.put(Learner(entry.id, tidy_name(entry.name)))
        classes.enrol(store, class_id, entry.id)
        classes.allow_camera(store, class_id, entry.id, entry.camera)
    for old in assignments.assignments_of(store, class_id):
        assignments.remove_assignment(store, old.id)
    for assignment in sheet.assignments:
        assignments.put_assignment(store, replace(assignment, class_id=class_id))
