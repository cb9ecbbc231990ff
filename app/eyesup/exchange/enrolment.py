"""Brings the store's classes into line with a roster."""

import uuid
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from msgspec.structs import replace

from eyesup.errors import UserError
from eyesup.exchange.roster import ClassList, Pupil, Roster, read_roster
from eyesup.exchange.sheets import Sheet
from eyesup.records import classes
from eyesup.records.classes import SchoolClass
from eyesup.records.corrections import merges
from eyesup.records.erasure import erased
from eyesup.records.learners import Learner, new_id, tidy_name
from eyesup.records.store import Store


@dataclass(slots=True)
class ClassChange:
    school_class: SchoolClass
    joined: list[str] = field(default_factory=list)
    stayed: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)

    def rows(self) -> list[tuple[str, str]]:
        """Each name and what happens to it, the changes that need a look first."""
        groups = {"leaves": self.left, "renamed": self.renamed, "new": self.joined, "stays": self.stayed}
        return [(name, what) for what, names in groups.items() for name in sorted(names, key=str.casefold)]

    def __str__(self) -> str:
        count = len(self.joined) + len(self.stayed) + len(self.renamed)
        return (
            f"class {self.school_class.name}: {count} pupil{'s' * (count != 1)} "
            f"({len(self.joined)} new, {len(self.renamed)} renamed, {len(self.left)} left)"
        )


def take_roster(store: Store, roster: Roster, class_name: str | None) -> list[ClassChange]:
    """With a `class_name`, takes that class of the roster, or else puts all its pupils in one so named."""
    register = _Register(store)
    changes = [register.update(listed, roster) for listed in _chosen(roster, class_name)]
    if not roster.complete:
        for identity in roster.renamed:
            for learner in register.by_roster_id[identity]:
                store.learners.put(
                    (store.learners.get(learner.id) or learner)._replace(name=roster.renamed[identity])
                )
                for school_class in classes.classes_of(store, learner.id) if identity in roster.gone else ():
                    classes.withdraw(store, school_class.id, learner.id)
    return changes


def class_of_names(store: Store, name: str, names: str) -> SchoolClass:
    """A new class, from a list that was typed or pasted."""
    if classes.named_class(store, name):
        raise UserError(f"There is already a class called {name}.")
    if names.strip():
        take_roster(store, read_roster([Sheet("The list", name, names)], "The list", expected=True), name)
    return classes.find_or_add_class(store, name)


def _chosen(roster: Roster, class_name: str | None) -> list[ClassList]:
    if class_name is None:
        return roster.classes
    name = tidy_name(class_name)
    if named := [one for one in roster.classes if name.casefold() in (one.name.casefold(), one.id)]:
        for one in named:
            one.guessed = False
        return named
    return [ClassList(None, name, [pupil for listed in roster.classes for pupil in listed.pupils])]


class _Register:
    """Finds the learner whom each row means."""

    def __init__(self, store: Store) -> None:
        self._store, self._erased, self._merges = store, erased(store), merges(store)
        self._classes = {one.roster_id: one for one in classes.all_classes(store, archived=True)}
        self.by_roster_id: defaultdict[str | None, list[Learner]] = defaultdict(list)
        self._unattached: defaultdict[str, list[Learner]] = defaultdict(list)  # in no class, by name
        attached = classes.rostered(store, own=True) | classes.rostered(store, own=False)
        for learner in store.learners.all(archived=True):
            if learner.roster_id:
                self.by_roster_id[learner.roster_id].append(learner)
            elif learner.id not in attached:
                self._unattached[learner.name.casefold()].append(learner)

    def update(self, listed: ClassList, roster: Roster) -> ClassChange:
        change = ClassChange(self._class_for(listed, roster.source))
        class_id = change.school_class.id
        members = classes.members(self._store, class_id)
        present = {member.learner.id: member.learner for member in members if member.active}
        # Those who are in the class now have the first claim on a name.
        matched = self._match(
            listed, [m.learner for m in sorted(members, key=lambda m: not m.active)], set(present)
        )
        if listed.guessed and present and present.keys().isdisjoint(matched):
            raise UserError(
                f"{roster.source}: has none of the pupils of the class {listed.name}; "
                "name the class that it is for"
            )
        for learner in matched.values():
            self._store.learners.put(learner)
            classes.enrol(self._store, class_id, learner.id)
            if learner.id not in present:
                change.joined.append(learner.name)
            elif learner.name != present[learner.id].name:
                change.renamed.append(f"{present[learner.id].name} → {learner.name}")
            else:
                change.stayed.append(learner.name)
        for learner in present.values():
            if learner.id not in matched and (roster.complete or learner.roster_id in listed.dropped):
                classes.withdraw(self._store, class_id, learner.id)
                change.left.append(learner.name)
        return change

    def _class_for(self, listed: ClassList, source: str) -> SchoolClass:
        if listed.id is None:
            found = classes.find_or_add_class(self._store, listed.name)
        elif listed.id in self._classes:
            found = self._classes[listed.id]
            found = replace(found, name=listed.name or found.name)
        elif listed.name:
            found = SchoolClass(new_id(), listed.name, listed.id)
        else:
            raise UserError(f"{source}: changes the unknown class {listed.id}; import the whole roster first")
        classes.put_class(self._store, found := replace(found, archived=False))
        return found

    def _match(self, listed: ClassList, classmates: list[Learner], present: set[str]) -> dict[str, Learner]:
        by_id = {learner.roster_id: learner for learner in classmates if learner.roster_id}
        by_name = defaultdict(list)
        for learner in classmates:
            by_name[learner.name.casefold()].append(learner)
        times_listed = Counter(pupil.name.casefold() for pupil in listed.pupils)
        matched: dict[str, Learner] = {}
        for pupil in sorted(listed.pupils, key=lambda pupil: pupil.id not in by_id):
            name = pupil.name.casefold()
            if known := by_id.get(pupil.id or ""):
                if known.name.casefold() != name and by_name[name] and times_listed[known.name.casefold()]:
                    raise UserError(
                        f"{pupil.place}: the id {pupil.id} was {known.name}'s, who now has another; "
                        "if these ids are only row numbers, delete their column"
                    )
            else:
                namesakes = [one for one in by_name[name] if one.id not in matched and _may_be(one, pupil)]
                if sum(one.id in present for one in namesakes) > times_listed[name]:
                    raise UserError(
                        f"{pupil.place}: the class has several pupils called {pupil.name}, and the list does "
                        "not say which is meant; archive the one who left, or add a column of ids"
                    )
                known = next(iter(namesakes), None) or self._from_elsewhere(pupil, times_listed[name] == 1)
            learner = known._replace(name=pupil.name or known.name, roster_id=pupil.id or known.roster_id)
            if kept := self._store.learners.get(self._merges.get(learner.id, "")):
                learner = kept
            elif pupil.id and all(one.id != learner.id for one in self.by_roster_id[pupil.id]):
                self.by_roster_id[pupil.id].append(learner)
                by_id[pupil.id] = learner
            matched[learner.id] = learner
        return matched

    def _from_elsewhere(self, pupil: Pupil, only_one: bool) -> Learner:
        # Every class may have its own number 7, but a longer id is the school's.
        per_class = bool(pupil.id and pupil.id.isdigit() and len(pupil.id) <= 2)
        for learner in self.by_roster_id[pupil.id]:
            if not (per_class and pupil.name) or learner.name.casefold() == pupil.name.casefold():
                return learner
        if not pupil.name:
            raise UserError(
                f"{pupil.place}: enrols the unknown pupil {pupil.id}; import the whole roster first"
            )
        if only_one and len(unattached := self._unattached[pupil.name.casefold()]) == 1:
            return unattached.pop()
        # Two instructors who import one pupil come to the same id, and so both receive that pupil's work.
        derived = str(uuid.uuid5(uuid.NAMESPACE_OID, f"{pupil.id}\n{pupil.name}"))
        taken = derived in self._erased or (self._store.learners.get(derived) and per_class)
        return Learner(derived if pupil.id and not taken else new_id(), pupil.name)


def _may_be(learner: Learner, pupil: Pupil) -> bool:
    """Whether their ids agree, given that a spreadsheet drops leading zeros."""
    if not (learner.roster_id and pupil.id):
        return True
    return learner.roster_id.lstrip("0").casefold() == pupil.id.lstrip("0").casefold()
