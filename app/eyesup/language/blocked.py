"""Keeps offensive words, their inflections and their look-alikes out of the classroom."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from eyesup.language import lists
from eyesup.language.cleaning import unaccented

_SAME_SOUND = str.maketrans({"c": "k", "q": "k", "x": "ks", "z": "s", "y": "i", "v": "f"})
_SHORTEST_FRAGMENT = 3
_DOUBLED = re.compile(r"(.)(?=\1)")
_WORD = re.compile(r"[^\W\d_]+")


def is_blocked(word: str, language: str = "en") -> bool:
    """Whether a word is offensive, in any letter case or regular inflection."""
    word = word.lower().removesuffix("'s")
    found = word in _blocked_words() or _blocked_roots().search(word) is not None
    return found and word not in _harmless(language)


def blocked_in(text: str, extra: Iterable[str] = (), language: str = "en") -> list[str]:
    """The blocked words of a text, each once. `extra` holds an instructor's additions.

    One letter repeated is a finger drill, and no word.
    """
    more = inflections(extra)
    words = dict.fromkeys(words_in(text))
    return [word for word in words if word in more or (is_blocked(word, language) and word.strip(word[0]))]


def without_blocked(text: str, extra: Iterable[str] = (), language: str = "en") -> str:
    blocked = set(blocked_in(text, extra, language))
    if not blocked:
        return text
    lines = (
        [word for word in line.split() if blocked.isdisjoint(words_in(word))] for line in text.split("\n")
    )
    return "\n".join(" ".join(words) for words in lines if words)


def words_in(text: str) -> list[str]:
    """The text's runs of letters, in lower case."""
    return _WORD.findall(text.lower())


def inflections(words: Iterable[str]) -> frozenset[str]:
    """The words, in lower case, with their regular English plurals and verb forms."""
    forms: set[str] = set()
    for word in filter(None, (unicodedata.normalize("NFC", word.strip().lower()) for word in words)):
        stems = {word.removesuffix("e"), word + word[-1]}
        forms |= {word, word + "s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing"))}
        if word.endswith("y"):
            forms |= {word[:-1] + "ies", word[:-1] + "ied"}
    return frozenset(forms)


def looks_blocked(made_up: str) -> bool:
    """Whether a made-up word holds, or sounds as if it held, a blocked or unsuitable word."""
    unwanted = _unwanted_fragments()
    return any(
        form[start:end] in unwanted
        for form in {made_up, sound(made_up), made_up.replace("ing", "e")}
        for start in range(len(form))
        for end in range(start + _SHORTEST_FRAGMENT, len(form) + 1)
    )


def is_blocked_pair(first: str, second: str) -> bool:
    """Whether two harmless words are offensive side by side."""
    return f"{first} {second}".lower() in _blocked_pairs()


def sound(text: str) -> str:
    """One spelling for words that read alike: no accents, no doubled letters, c and q as k."""
    return _DOUBLED.sub("", unaccented(text.lower()).replace("ph", "f").translate(_SAME_SOUND))


@cache
def _blocked_words() -> frozenset[str]:
    return inflections(word for word in lists.words("blocked") if "*" not in word)


@cache
def _harmless(language: str) -> frozenset[str]:
    rows = map(str.split, lists.lines("harmless"))
    return frozenset(word for code, *words in rows if code in ("en", language) for word in words)


@cache
def _blocked_roots() -> re.Pattern[str]:
    return re.compile("|".join(word.strip("*") for word in lists.words("blocked") if "*" in word))


@cache
def _blocked_pairs() -> frozenset[str]:
    return frozenset(lists.lines("blocked-pairs"))


@cache
def _unwanted_fragments() -> frozenset[str]:
    words = " ".join(lists.lines("blocked") + lists.lines("unsuitable")).replace("*", "")
    return frozenset(f"{words} {sound(words)}".split())
