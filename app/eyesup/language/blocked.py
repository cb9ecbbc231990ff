"""Keeps offensive words, their inflections and their look-alikes out of the classroom."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from eyesup.language import lists

# Everyday words that happen to be spelt like an inflection of a blocked one.
_HARMLESS = frozenset(
    {"buttes", "cocked", "dogged", "hoed", "spaced", "spaces", "spacing", "spiced", "spices"}
)
_HARMLESS |= {"spicing", "spiked", "spikes", "spiking", "tested", "testing"}
_SAME_SOUND = str.maketrans({"c": "k", "q": "k", "x": "ks", "z": "s", "y": "i", "v": "f"})
_SHORTEST_FRAGMENT = 3
_WORD = re.compile(r"[^\W\d_]+")


def is_blocked(word: str) -> bool:
    """Whether a word is offensive, in any letter case or regular inflection."""
    word = word.lower().removesuffix("'s")
    return word in _blocked_words() or _blocked_roots().search(word) is not None


def blocked_in(text: str, extra: Iterable[str] = ()) -> list[str]:
    """The blocked words of a text, each once. `extra` holds an instructor's additions."""
    more = inflections(extra)
    found = dict.fromkeys(_WORD.findall(text.lower()))
    return [word for word in found if word in more or is_blocked(word)]


def inflections(words: Iterable[str]) -> frozenset[str]:
    """The words, in lower case, with their regular English plurals and verb forms."""
    forms: set[str] = set()
    for word in filter(None, (unicodedata.normalize("NFC", word.strip().lower()) for word in words)):
        stems = {word.removesuffix("e"), word + word[-1]}
        forms |= {word, word + "s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing"))}
        if word.endswith("y"):
            forms |= {word[:-1] + "ies", word[:-1] + "ied"}
    return frozenset(forms)


def looks_blocked(made_up: str, extra: Iterable[str] = ()) -> bool:
    """Whether a made-up word holds, or sounds as if it held, a blocked or unsuitable word."""
    sound = _sound(made_up)
    if made_up in _blocked_words() or any(_sound(word) in sound for word in extra if word):
        return True
    sounds = _unwanted_sounds()
    return any(
        sound[start:end] in sounds
        for start in range(len(sound))
        for end in range(start + _SHORTEST_FRAGMENT, len(sound) + 1)
    ) or (sound in sounds or any(short in made_up for short in _short_when_said()))


def _sound(word: str) -> str:
    """One spelling for words that read alike: no accents, no doubled letters, c and q as k."""
    plain = "".join(c for c in unicodedata.normalize("NFD", word.lower()) if not unicodedata.combining(c))
    return re.sub(r"(.)\1+", r"\1", plain.replace("ph", "f").translate(_SAME_SOUND))


@cache
def _blocked_words() -> frozenset[str]:
    return inflections(word for word in lists.words("blocked") if "*" not in word) - _HARMLESS


@cache
def _blocked_roots() -> re.Pattern[str]:
    return re.compile("|".join(word.strip("*") for word in lists.words("blocked") if "*" in word))


@cache
def _unwanted() -> dict[str, str]:
    words = (word.strip("*") for word in lists.words("blocked") + lists.words("unsuitable"))
    return {word: _sound(word) for word in words}


@cache
def _unwanted_sounds() -> frozenset[str]:
    return frozenset(_unwanted().values())


@cache
def _short_when_said() -> tuple[str, ...]:
    """Words such as "ass", whose sound is too short to search for, and so are sought as spelt."""
    return tuple(word for word, sound in _unwanted().items() if len(sound) < _SHORTEST_FRAGMENT)
