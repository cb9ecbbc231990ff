"""The order in which the course teaches a layout's keys."""

import string
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from eyesup.keyboard.layout import Layout
from eyesup.language import lists
from eyesup.language.made_up import is_vowel

# The home row from the strongest fingers outward.
_HOME_ORDER = ("AC04", "AC07", "AC03", "AC08", "AC02", "AC09", "AC01", "AC10")
_FIRST_LETTERS = 4
_PUNCTUATION = (".,", "?!¿¡", "'-", ':;"')
_DIGITS = ("4567", "38", "29", "10")  # by finger, from the index fingers outward
_SYMBOLS = ("()/", "+=*%", "@#&_", "$£€", "[]{}", "<>\\|", "~^`")


class Stage(StrEnum):
    LETTERS = "Letters"
    CAPITALS = "Capitals"
    PUNCTUATION = "Punctuation"
    DIGITS = "Digits"
    SYMBOLS = "Symbols"


@dataclass(frozen=True, slots=True)
class Step:
    """Keys that unlock together."""

    stage: Stage
    keys: str

    @property
    def gates(self) -> tuple[str, ...]:
        """The groups of keys that pass together: each letter alone, other keys as one group."""
        return tuple(self.keys) if self.stage is Stage.LETTERS else (self.keys,)


def common_words(layout: Layout) -> tuple[str, ...]:
    """The classroom words of the layout's language, or the English ones if it has no list."""
    return lists.words(layout.language) or lists.words("en")


@cache
def letter_shares(layout: Layout) -> dict[str, float]:
    """Each letter's share of all the letters in the common words."""
    counts = Counter("".join(common_words(layout)).lower())
    return {letter: counts[letter] / counts.total() for letter in layout.letters}


@cache
def steps(layout: Layout) -> tuple[Step, ...]:
    groups = {
        Stage.LETTERS: _letters(layout),
        Stage.CAPITALS: _capitals(layout),
        Stage.PUNCTUATION: _PUNCTUATION,
        Stage.DIGITS: _DIGITS,
        Stage.SYMBOLS: _SYMBOLS,
    }
    unused = "" if layout.language == "es" else "¿¡"
    found = (
        Step(stage, "".join(key for key in keys if layout.can_type(key) and key not in unused))
        for stage, group in groups.items()
        for keys in group
    )
    return tuple(step for step in found if step.keys)


def _letters(layout: Layout) -> tuple[str, ...]:
    """The home row and a vowel, so that words can be made at once; then the commonest letters first."""
    by_use = sorted(layout.letters, key=lambda letter: -letter_shares(layout)[letter])
    home = [key for position in _HOME_ORDER if (key := layout.key(position).levels[0]) in by_use]
    order = list(dict.fromkeys(home + by_use))
    first = order[:_FIRST_LETTERS]
    if not any(map(is_vowel, first)):
        first.append(next(filter(is_vowel, order)))
    return ("".join(first), *(letter for letter in order if letter not in first))


def _capitals(layout: Layout) -> tuple[str, str]:
    """The capitals that can open a word, one hand at a time, since each hand has its own Shift."""
    initials = {word[0].lower() for word in common_words(layout)} | set(string.ascii_lowercase)
    fingers = {letter.upper(): layout.finger(letter) for letter in layout.letters if letter in initials}
    left = "".join(capital for capital, finger in fingers.items() if finger and finger.is_left)
    return left, "".join(capital for capital in fingers if capital not in left)
