"""Free text that is written a word at a time, with spaces, capitals and undo."""

import re
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from eyesup.files.atomic import write_bytes
from eyesup.lessons.place import Rules
from eyesup.practice.characters import characters
from eyesup.recognition.decoder import Decoder
from eyesup.records.documents import Document
from eyesup.tutor.desk import Desk

UNDO_STEPS = 200
CLOSING_MARKS = frozenset(".,!?:;")
SENTENCE_START = re.compile(r"(\A|[.!?]\s|\n)\s*\Z")
LAST_WORD = re.compile(r"\S+ *\Z|\s+\Z")
TAIL = 200  # only the end of the text is searched, so a long text edits as fast as a short one
MOST_OWN_WORDS = 2000


class OwnWords(Document, frozen=True):
    """The words that the learner has spelt, oldest first. Air and head typing both offer them."""

    name: ClassVar[str] = "own words"

    words: tuple[str, ...] = ()

    def adding(self, word: str) -> "OwnWords":
        return OwnWords((*self.without(word).words, word)[-MOST_OWN_WORDS:])

    def without(self, word: str) -> "OwnWords":
        return OwnWords(tuple(own for own in self.words if own.lower() != word.lower()))


def decoder_for(desk: Desk) -> Decoder:
    """The decoder with the seated learner's own words, and without those that their instructor blocks."""
    return Decoder(desk.read(OwnWords).words, desk.read(Rules).blocked_words)


class Writing:
    """`keep` gets the whole text after each change, and stores it so that a crash loses nothing."""

    def __init__(self, text: str, keep: Callable[[str], None]) -> None:
        self.text = text
        self._keep = keep
        self._earlier: deque[str] = deque(maxlen=UNDO_STEPS)

    @property
    def before_last_word(self) -> str:
        last = LAST_WORD.search(self.text, max(len(self.text) - TAIL, 0))
        return self.text[: last.start()] if last else self.text

    def add_word(self, word: str) -> None:
        self.change(_with_word(self.text, word))

    def replace_last_word(self, word: str) -> None:
        self.change(_with_word(self.before_last_word, word))

    def add(self, typed: str) -> None:
        """Add characters as they are, except that a closing mark or a line feed follows its word directly."""
        if typed in CLOSING_MARKS and self.text.endswith(" "):
            self.change(f"{self.text.rstrip(' ')}{typed} ")
        else:
            self.change((self.text.rstrip(" ") if typed == "\n" else self.text) + typed)

    def delete_word(self) -> None:
        self.change(self.before_last_word)

    def delete_character(self) -> None:
        self.change(self.text.removesuffix("".join(characters(self.text[-TAIL:])[-1:])))

    def change(self, text: str) -> None:
        """Replace the whole text, as one step that can be undone."""
        if text != self.text:
            self._earlier.append(self.text)
            self.text = text
            self._keep(text)

    def undo(self) -> None:
        if self._earlier:
            self.text = self._earlier.pop()
            self._keep(self.text)

    def save(self, path: Path) -> None:
        write_bytes(path, f"{self.text.rstrip()}\n".encode())


def _with_word(text: str, word: str) -> str:
    """The text, the word and a space. A sentence starts with a capital."""
    if text and not text[-1].isspace() and text[-1] not in '("':
        text += " "
    if SENTENCE_START.search(text, max(len(text) - TAIL, 0)):
        word = word[:1].upper() + word[1:]
    return f"{text}{word} "
