"""A target text as it stands on the page: the caret, the marks on it, and its lines."""

from dataclasses import dataclass, field
from enum import Flag, auto

from eyesup.practice.characters import characters


class Mark(Flag):
    WRONG = auto()
    MENDED = auto()  # was wrong, and is right now
    LOOKED = auto()
    AGAIN = auto()  # brought back by a look


NO_MARK = Mark(0)


@dataclass(slots=True)
class Sheet:
    target: list[str]
    place: int = 0
    marks: dict[int, Mark] = field(default_factory=dict)
    indents: dict[int, int] = field(default_factory=dict)  # columns left blank before a character
    single: bool = False  # shown one character at a time
    edition: int = 0  # counts the changes to the target, after which its lines must be laid out again
    touched: set[int] = field(default_factory=set)  # whose marks have changed since they were drawn

    @staticmethod
    def of(text: str, *, single: bool = False) -> "Sheet":
        """Indentation is shown but not typed, and single letters have no spaces between them."""
        sheet = Sheet([], single=single)
        for line in ["".join(text.split())] if single else text.strip("\n").split("\n"):
            words = line.lstrip(" ")
            if words and words != line:
                sheet.indents[len(sheet.target)] = len(line) - len(words)
            sheet.target += [*characters(words), "\n"]
        sheet.target.pop()
        return sheet

    def indent(self, index: int) -> int:
        return self.indents.get(index, 0)

    def mark(self, index: int, add: Mark, remove: Mark = NO_MARK) -> None:
        self.marks[index] = self.marks.get(index, NO_MARK) & ~remove | add
        self.touched.add(index)

    def has(self, index: int, mark: Mark) -> bool:
        return mark in self.marks.get(index, ())

    def word_at(self, index: int) -> range:
        """The word that this character is in, or that this space comes after."""
        target, start, end = self.target, index, index
        while start and not target[start - 1].isspace():
            start -= 1
        while end < len(target) and not target[end].isspace():
            end += 1
        return range(start, end)

    def respell(self, target: list[str]) -> None:
        """Change what is still to be typed."""
        self.target[:] = target
        self.marks = {at: mark for at, mark in self.marks.items() if at <= self.place}
        self.edition += 1

    def insert(self, index: int, added: list[str]) -> None:
        self.target[index:index] = added
        self.edition += 1
        self.marks = {at + len(added) * (at >= index): mark for at, mark in self.marks.items()}
        self.indents = {at + len(added) * (at >= index): width for at, width in self.indents.items()}


def line_starts(sheet: Sheet, columns: int) -> list[int]:
    """Where each line begins. A line keeps the space that ends it, and breaks a word only if it must."""
    starts, target = [0], sheet.target
    while True:
        start = starts[-1]
        line = target[start : start + max(columns - sheet.indent(start), 1)]
        if "\n" in line:
            length = line.index("\n") + 1
        elif " " in line and start + len(line) < len(target):
            length = len(line) - line[::-1].index(" ")
        else:
            length = len(line)
        if start + length >= len(target):
            return starts
        starts.append(start + length)
