"""Makes up pronounceable words from the syllables of real ones."""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random

from eyesup.language.blocked import looks_blocked

_VOWELS = "aeiouyàáâãäåæąèéêëęěìíîïòóôõöøùúûüůýаеёиоуыэюя"
_OPENING = re.compile(f"^[^{_VOWELS}q\n]{{2}}(?=[{_VOWELS}])", re.MULTILINE)
_ENDING = re.compile(f"(?<=[{_VOWELS}])[^{_VOWELS}\n]{{1,2}}$", re.MULTILINE)
_FEWEST_USES = 3  # a rarer cluster is a loan word's
_NEVER_OPEN = "ßъь"
# O is an opening consonant or cluster, V a vowel, C a consonant and E an ending.
_SHAPES = ("OVE", "OVCV", "OVCVE", "VCVE", "VCV", "OVCVCV")
_TRIES = 20


def is_vowel(letter: str) -> bool:
    return letter in _VOWELS


class Syllables:
    """The parts of words that can be made from some letters."""

    def __init__(self, words: Sequence[str], letters: str) -> None:
        text, allowed = "\n".join(words).lower(), set(letters)

        def clusters(pattern: re.Pattern[str]) -> list[str]:
            counts = Counter(pattern.findall(text))
            return [part for part, uses in counts.items() if uses >= _FEWEST_USES and allowed >= set(part)]

        consonants = [letter for letter in letters if not is_vowel(letter) and letter != "q"]
        self._q = "qu" if "u" in letters else "q"
        self._parts = {
            "O": [letter for letter in consonants if letter not in _NEVER_OPEN] * 3 + clusters(_OPENING),
            "V": [letter for letter in letters if is_vowel(letter)],
            "C": consonants,
            "E": clusters(_ENDING) or consonants,
        }

    def word(self, rng: Random, holding: str, *, first: bool = False) -> str:
        """A harmless word that holds a letter, or starts with it; failing that, the letter alone."""
        slots = "V" if is_vowel(holding) else "C" if holding in _NEVER_OPEN else "OC"
        shapes = [shape for shape in _SHAPES if set(shape[:1] if first else shape) & set(slots)]
        for _ in range(_TRIES if shapes else 0):
            shape = rng.choice(shapes)
            parts = [rng.choice(self._parts[slot] or [""]) for slot in shape]
            at = 0 if first else rng.choice([index for index, slot in enumerate(shape) if slot in slots])
            parts[at] = self._q if holding == "q" else holding
            if not looks_blocked(word := "".join(parts)):
                return word
        return holding
