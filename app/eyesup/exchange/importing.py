"""Takes files of any kind into the store: all of them, or nothing."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from eyesup.errors import UserError
from eyesup.exchange.bulletin import Bulletin, take_bulletin
from eyesup.exchange.enrolment import ClassChange, take_roster
from eyesup.exchange.kinds import Brought, History, Log, read_brought
from eyesup.exchange.roster import Roster
from eyesup.exchange.work import HandIn, Receiver
from eyesup.keyboard.layout import layout_names, load_layout
from eyesup.lessons.books import ImportedCourse, warnings
from eyesup.records import classes
from eyesup.records.erasure import erase
from eyesup.records.history import add_history
from eyesup.records.learners import Learner, tidy_name
from eyesup.records.settings import Settings
from eyesup.records.store import Store


@dataclass(slots=True)
class Imported:
    lines: list[str] = field(default_factory=list)  # how much was taken from each file
    notes: list[str] = field(default_factory=list)  # what was passed over
    changes: list[ClassChange] = field(default_factory=list)


def import_files(
    store: Store,
    paths: Sequence[Path],
    learner: str | None = None,
    class_name: str | None = None,
    *,
    preview: bool = False,
    progress: Callable[[float], object] = lambda share: None,
) -> Imported:
    """A preview does all the same, and then undoes it."""
    taker = _Taker(store, learner, class_name)
    with store.transaction():
        for count, path in enumerate(paths):
            progress(count / len(paths))
            taker.take(read_brought(path, roster_expected=bool(class_name and not learner)), path)
        if preview:
            store.db.rollback()
            return taker.imported
    taker.imported.notes += erase(store, taker.to_erase)
    return taker.imported


class _Taker:
    def __init__(self, store: Store, learner: str | None, class_name: str | None) -> None:
        self.imported = Imported()
        self.to_erase: set[str] = set()
        self._store, self._learner, self._class_name = store, learner, class_name
        self._owners: dict[str, Learner] = {}

    def take(self, brought: Brought, path: Path) -> None:
        match brought:
            case Log():
                self._say(path, self._take_log(brought, path))
            case History(tutor, summaries):
                owner = self._owner(None, path)
                new = add_history(self._store, owner.id, summaries)
                self._say(path, f"{_count(new, len(summaries) - new, f'{tutor} lesson')} for {owner.name}")
            case Roster():
                self._take_roster(brought, path)
            case HandIn():
                self._say(path, self._take_hand_in(brought, path))
            case Bulletin():
                self.to_erase |= take_bulletin(self._store, brought)
                for sheet in brought.classes:
                    counts = f"pupils: {len(sheet.pupils)}; assignments: {len(sheet.assignments)}"
                    self._say(path, f"class {sheet.school_class.name} ({counts})")
            case ImportedCourse():
                self._say(path, self._take_course(brought, path))

    def _take_log(self, found: Log, path: Path) -> str:
        new, owners = Counter[bool](), set()
        for attempt in found.attempts:
            owners.add(owner := self._owner(attempt.learner, path))
            new[self._store.attempts.add(owner.id, attempt)] += 1
        whom = owners.pop().name if len(owners) == 1 else f"{len(owners)} learners"
        return f"{_count(new[True], new[False], 'attempt')} for {whom}"

    def _take_roster(self, roster: Roster, path: Path) -> None:
        if self._learner and not self._class_name:
            raise UserError(f"{path}: is not one learner's work; if it is a roster, import it for a class")
        changes = take_roster(self._store, roster, self._class_name)
        self.imported.changes += changes
        self.imported.notes += roster.notes
        self._owners.clear()
        for line in [str(change) for change in changes] or ["no class changes"]:
            self._say(path, line)

    def _take_hand_in(self, found: HandIn, path: Path) -> str:
        taken = Receiver(self._store).take_hand_in(found, str(path))
        if taken.strangers:
            self.imported.notes.append(
                f"{path}: passed over, as they are on no roster here: {', '.join(taken.strangers)}"
            )
        return _count(taken.new, taken.known, "attempt")

    def _take_course(self, course: ImportedCourse, path: Path) -> str:
        self._store.documents.write(None, course, course.id)
        layout = load_layout(course.layout if course.layout in layout_names() else Settings().layout)
        self.imported.notes += [f"{path}: {warning}" for warning in warnings(course, layout)]
        return f"course {course.title}, {len(course.sections)} lessons"

    def _owner(self, named_in_file: str | None, path: Path) -> Learner:
        name = self._learner or named_in_file or (self._class_name and path.stem)
        if not name:
            raise UserError(f"{path}: does not say whose work it is; name the learner, or the class")
        if name not in self._owners:
            try:
                self._owners[name] = self._find_or_add(name)
            except UserError as error:
                raise UserError(f"{path}: {error}") from error
        return self._owners[name]

    def _find_or_add(self, name: str) -> Learner:
        if not self._class_name:
            return self._store.learners.find_or_add(name)
        class_id = classes.find_or_add_class(self._store, self._class_name).id
        wanted = tidy_name(name).casefold()
        namesakes = [one for one in classes.pupils(self._store, class_id) if one.name.casefold() == wanted]
        found = namesakes[0] if len(namesakes) == 1 else self._store.learners.find_or_add(name)
        classes.enrol(self._store, class_id, found.id)
        return found

    def _say(self, path: Path, line: str) -> None:
        self.imported.lines.append(f"{path.name or path}: {line}")


def _count(new: int, known: int, thing: str) -> str:
    return f"{new} new {thing}{'s' * (new != 1)}" + (f" ({known} already here)" if known else "")
