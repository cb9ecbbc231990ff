"""Turns text as people write it into text that a keyboard can type."""

import re
import unicodedata
from collections.abc import Callable

TAB_WIDTH = 4
SAMPLE_LENGTH = 20_000  # enough lines to tell code from prose

_TYPOGRAPHY = {
    **dict.fromkeys("“”„‟«»″〝〞", '"'),
    **dict.fromkeys("‘’‚‛‹›′ʼ´", "'"),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("•‣◦·●▪", "*"),
    "…": "...",
    "×": "x",
    "÷": "/",
    "⁄": "/",
    "©": "(c)",
    "®": "(R)",
    "→": "->",
    "←": "<-",
}
# Letters that Unicode does not decompose, and what people write for them on a keyboard without them.
_SPELT_OUT = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
_SPELT_OUT |= {
    letter.upper(): plain.capitalize() for letter, plain in _SPELT_OUT.items() if letter not in "ßı"
}
# These patterns are compiled when first used, since the course needs none of them.
_INVISIBLE = (
    "[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\ud800-\udfff]"
)
_COLOUR_CODE = r"\x1b\[[0-9;]*m"  # in text saved from a terminal
_CODE_LINE = r"^\s*(#include|#!|//|def |import |from \S+ import|return\b)|[{}]\s*$|\)[;:]\s*$|\w = \S"


def tidy(text: str, *, keep_lines: bool) -> str:
    """The text in NFC with plain spaces. In prose, wrapped lines are joined and a paragraph is a line."""
    text = re.sub(_COLOUR_CODE, "", "\n".join(text.splitlines()))
    text = re.sub(_INVISIBLE, "", text)
    text = unicodedata.normalize("NFC", text)
    if keep_lines:
        return "\n".join(_tidy_line(line.expandtabs(TAB_WIDTH)) for line in text.split("\n")).strip("\n")
    paragraphs = re.split(r"\n[^\S\n]*\n", text)
    return "\n".join(filter(None, (" ".join(paragraph.split()) for paragraph in paragraphs)))


def looks_like_code(text: str) -> bool:
    lines = [line for line in text[:SAMPLE_LENGTH].splitlines() if line.strip()]
    return 4 * sum(re.search(_CODE_LINE, line[:200]) is not None for line in lines) > len(lines)


def unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def fit(text: str, can_type: Callable[[str], bool]) -> str:
    """The text with typographic marks made plain, and without what the keyboard has no way to type.

    An accented letter stays, so that no word is misspelt.
    """
    changes = {c: plain for c in set(text) if (plain := _stand_in(c, can_type)) != c}
    if not changes:
        return text
    text = re.sub(f"[{re.escape(''.join(changes))}]", lambda found: changes[found[0]], text)
    if "" in changes.values():
        text = "\n".join(map(_tidy_line, text.split("\n")))
    return text.strip("\n")


def untypable(text: str, can_type: Callable[[str], bool]) -> str:
    """The characters of the text that the keyboard lacks, apart from those that only look different."""
    lacking = (c for c in set(text) if not can_type(_TYPOGRAPHY.get(c, c)))
    return "".join(sorted(lacking))


def _stand_in(character: str, can_type: Callable[[str], bool]) -> str:
    character = _TYPOGRAPHY.get(character, character)
    if can_type(character) or (character.isalpha() and can_type(unaccented(character))):
        return character
    plain = _SPELT_OUT.get(character) or unicodedata.normalize("NFKC", character).replace("⁄", "/").strip()
    return plain if can_type(plain) else ""


def _tidy_line(line: str) -> str:
    """The line with its indentation, and single spaces after that."""
    words = " ".join(line.split())
    return " " * (len(line) - len(line.lstrip())) + words if words else ""
