"""Splits text into the characters that a reader sees."""

import unicodedata
from collections.abc import Sequence

FIRST_COMBINING_MARK = "\u0300"


def characters(text: str) -> Sequence[str]:
    """Graphemes in NFC, so that an accent is part of its letter however it was stored."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", text)
    if max(text) < FIRST_COMBINING_MARK:
        return text
    import regex

    return regex.findall(r"\X", text)


def continues(text: str) -> bool:
    """Whether the text opens with a mark that belongs to the character before it."""
    return text >= FIRST_COMBINING_MARK and unicodedata.category(text[0]).startswith("M")
