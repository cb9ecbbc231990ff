"""Texts that users bring, own or from a course file, and the learner's place in each."""

import re
import textwrap
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import ClassVar

import msgspec

from eyesup.errors import UserError
from eyesup.files.text import MB, read_text
from eyesup.keyboard.layout import Layout
from eyesup.language import cleaning
from eyesup.language.blocked import blocked_in, without_blocked
from eyesup.practice.exercise import Exercise
from eyesup.records.documents import Document

TEXT_LIMIT = 25 * MB
PASSAGE_LENGTH, PASSAGE_LINES = 400, 12
MOST_EMPTY_PASSAGES = 200
MOST_NAMED = 12
TITLE_LENGTH = 60
_CODE_SUFFIXES = (
    ".c .cc .cpp .cs .css .go .h .hpp .html .java .js .json .kt .lua .php .pl .py .r .rb .rs .sh "
)
_CODE_SUFFIXES += ".sql .swift .toml .ts .tsx .xml .yaml .yml"
_DOCUMENT_STARTS = ("{\\rtf", "%PDF-")
_SENTENCE_END = re.compile(r"""[.?!]["'”»]? |\n""")


class Section(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str
    title: str = ""
    note: str = ""
    most_errors: float | None = None  # the total error rate above which a passage comes again


class Book(Document, frozen=True):
    """A learner's own text. Its id is the document's part."""

    name: ClassVar[str] = "book"

    title: str = ""
    sections: tuple[Section, ...] = ()
    keeps_lines: bool = False
    layout: str = ""  # that it was written for, if it says

    @property
    def id(self) -> str:
        """The same for the same text, however its file was saved or named."""
        text = "\n".join(section.text for section in self.sections).encode()
        return f"{zlib.crc32(text):08x}{len(text):x}"


class ImportedCourse(Book, frozen=True):
    """Another tutor's course, which every learner at this computer can follow."""

    name: ClassVar[str] = "imported_course"
    of_computer: ClassVar[bool] = True


class Bookmark(msgspec.Struct, frozen=True, omit_defaults=True):
    title: str = ""
    section: int = 0
    offset: int = 0
    share_done: float = 0.0


class Shelf(Document, frozen=True):
    """The learner's bookmarks by lesson kind, such as `text:ID`, the latest last."""

    name: ClassVar[str] = "shelf"

    bookmarks: dict[str, Bookmark] = {}  # noqa: RUF012


def kind_of(book: Book) -> str:
    return f"{'imported' if isinstance(book, ImportedCourse) else 'text'}:{book.id}"


def read_book(path: Path) -> Book:
    is_code = path.suffix.lower() in _CODE_SUFFIXES.split()
    text = read_text(path, TEXT_LIMIT)
    if text.startswith(_DOCUMENT_STARTS):
        raise UserError(f"{path}: is a formatted document; save it as plain text, or paste its text")
    return book_of(text, path.name, source=str(path), is_code=is_code)


def book_of(text: str, title: str = "", *, source: str = "The text", is_code: bool = False) -> Book:
    if len(text) > TEXT_LIMIT:
        raise UserError(f"{source}: is larger than the limit of {TEXT_LIMIT // MB} MB")
    keeps_lines = is_code or cleaning.looks_like_code(text)
    text = cleaning.tidy(text, keep_lines=keeps_lines)
    if not text:
        raise UserError(f"{source}: is empty, so there is nothing to type")
    title = cleaning.tidy(title, keep_lines=False) or text[:TITLE_LENGTH].split("\n")[0].strip()
    return Book(title, (Section(text),), keeps_lines)


def typable(text: str, layout: Layout) -> str:
    return cleaning.fit(text, _reach(layout))


def warnings(
    book: Book, layout: Layout, blocked: Iterable[str] = (), *, for_pupil: bool = False
) -> list[str]:
    """What the user should know before practising. Refuses a text of which the layout can type nothing.

    A pupil is told how many words are blocked, but not which.
    """
    text, found = "\n".join(section.text for section in book.sections), []
    characters = "".join(set(text))
    lacking = cleaning.untypable(characters, _reach(layout))
    kept = "".join(c for c in lacking if typable(c, layout) == c)
    if kept:
        found.append(f"{layout.title} cannot type {_listed(kept)}. Type the plain letter instead.")
    if lost := "".join(c for c in lacking if c not in kept):
        found.append(f"{layout.title} cannot type {_listed(lost)}, so these are replaced or left out.")
    if isinstance(book, ImportedCourse):
        if book.layout and book.layout != layout.name:
            found.append(f"This course was written for the layout {book.layout}.")
        if words := blocked_in(text, blocked, layout.language):
            which = str(len(words)) if for_pupil else _listed(words, ", ")
            found.append(f"Blocked words, which are left out: {which}.")
    is_typed_now = for_pupil or not isinstance(book, ImportedCourse)
    if is_typed_now and not any(typable(c, layout).strip() for c in _substance(characters)):
        raise UserError(f"{book.title}: {layout.title} cannot type {_listed(lacking)}; choose another layout")
    return found


def exercise(
    book: Book, mark: Bookmark, layout: Layout, blocked: Iterable[str] = (), warning: str = ""
) -> tuple[Exercise, Bookmark]:
    """The first passage from a bookmark on that has something to type, and the bookmark after it."""
    is_course = isinstance(book, ImportedCourse)
    for _ in range(MOST_EMPTY_PASSAGES):
        text, after = _passage(book, mark)
        text = typable(without_blocked(text, blocked, layout.language) if is_course else text, layout).strip()
        if text:
            section = book.sections[mark.section]
            number = f"Lesson {mark.section + 1} of {len(book.sections)}"
            place = number if is_course else f"{mark.share_done % 1:.0%} done"
            note = warning or "  ·  ".join(filter(None, (place, section.title, section.note)))
            return Exercise(text, "imported" if is_course else "text", book.title, note), after
        mark = after
    raise UserError(f"{book.title}: {layout.title} cannot type this part; choose another layout")


def _passage(book: Book, mark: Bookmark) -> tuple[str, Bookmark]:
    """The passage at a bookmark, and the bookmark after it. After the last passage comes the first."""
    text = book.sections[mark.section].text
    end = mark.offset + _passage_length(
        text[mark.offset : mark.offset + 2 * PASSAGE_LENGTH], book.keeps_lines
    )
    after = bookmark(book, mark.section, end) if end < len(text) else bookmark(book, mark.section + 1)
    return textwrap.dedent(text[mark.offset : end]).strip(), after


def bookmark(book: Book, section: int = 0, offset: int = 0) -> Bookmark:
    lengths = [len(part.text) for part in book.sections]
    share = (sum(lengths[:section]) + offset) / sum(lengths)
    return Bookmark(book.title, section % len(lengths), offset, share)


def _passage_length(ahead: str, keeps_lines: bool) -> int:
    """Where to cut: after a line of code or a sentence if there is one, else after a word."""
    if len(ahead) < 1.5 * PASSAGE_LENGTH and ahead.count("\n") < 1.5 * PASSAGE_LINES:
        return len(ahead)
    room = "".join(ahead[:PASSAGE_LENGTH].splitlines(keepends=True)[:PASSAGE_LINES])
    if keeps_lines:
        return room.rfind("\n") + 1 or room.rfind(" ") + 1 or len(room)
    ends = [found.end() for found in _SENTENCE_END.finditer(room, len(room) // 3)]
    return ends[-1] if ends else room.rfind(" ") + 1 or len(room)


def _reach(layout: Layout) -> Callable[[str], bool]:
    if layout.language == "ja":  # an input method writes the rest
        return lambda text: layout.can_type(text) or (text.isalpha() and text >= "ぁ") or text in "、。「」"
    return layout.can_type


def _substance(text: str) -> set[str]:
    """The text's letters, or all its characters if it has none."""
    characters = set(text)
    return set(filter(str.isalpha, characters)) or characters


def _listed(items: Iterable[str], separator: str = " ") -> str:
    items = list(items)
    more = f" and {len(items) - MOST_NAMED} more" if len(items) > MOST_NAMED else ""
    return separator.join(items[:MOST_NAMED]) + more
