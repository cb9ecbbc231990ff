"""Writes varied practice text from a set of keys, weighted toward the wanted ones."""

from collections import deque
from collections.abc import Iterable, Mapping
from functools import cached_property
from random import Random

from eyesup.keyboard.layout import Layout
from eyesup.language.blocked import inflections, is_blocked_pair, sound
from eyesup.language.made_up import Syllables
from eyesup.lessons.steps import common_words

ANY_WORD = ""  # as a want: a word chosen for no key
# No real word comes twice within about two exercises, or this many words.
MOST_REMEMBERED, CHARACTERS_A_REMEMBERED_WORD = 60, 3
# A common letter is in any text, so only the words densest in it make a difference. This many more
# words are compared if every word holds the letter.
COMPARED_WORDS = 50
COMPARED_FOR_FAVOURED = 8
_TRIES = 10
# How a mark is written: w is a word and n a number. Any other mark goes between two words.
_PATTERNS = {
    **{mark: f"w{mark}" for mark in ".,?!:;"},
    **{mark: f"{pair[0]}w{pair[1]}" for pair in ("()", "[]", "{}", "<>", '""', "''", "``") for mark in pair},
    **{mark: f"n{mark}n" for mark in "+=*^"},
    **{mark: f"{mark}n" for mark in "$£#~"},
    "%": "n%",
    "€": "n€",
    "¿": "¿w?",
    "¡": "¡w!",
}


class Composer:
    """Belongs to one set of keys."""

    def __init__(self, layout: Layout, keys: str, blocked: Iterable[str], rng: Random) -> None:
        self.keys, self._rng = keys, rng
        self._all_words = common_words(layout)
        self._letters = "".join(key for key in keys if key.islower())
        self._digits = [key for key in keys if key.isdigit()]
        self._blocked_sounds = [sound(word) for word in blocked if word.strip()]
        allowed, banned, spelt = set(keys), inflections(blocked), " ".join(self._all_words)
        for capital in set(layout.letters.upper()) - allowed:  # A noun loses it until it is unlocked.
            spelt = spelt.replace(capital, capital.lower())
        typable = filter(allowed.issuperset, spelt.split())
        self._words = [word for word in typable if word.lower() not in banned]
        self._favoured = ""
        self._holding: dict[str, list[str]] = {ANY_WORD: self._words}
        self._recent: deque[str] = deque()

    def text(self, wants: Mapping[str, float], length: int, favoured: str = "") -> str:
        """At least `length` characters. A want is a key or a pair of letters, with its share of the words.

        Whatever a word is wanted for, one that is rich in the `favoured` letters is preferred.
        """
        self._favoured = favoured
        self._recent = deque(self._recent, min(length // CHARACTERS_A_REMEMBERED_WORD, MOST_REMEMBERED))
        tokens: list[str] = []
        queue: list[str] = []
        while length > 0:
            queue = queue or self._deal(wants)
            token = self._token(queue.pop())
            if tokens and is_blocked_pair(tokens[-1], token):
                continue
            if tokens and tokens[-1][-1] in ".?!" and token[0].upper() in self.keys:
                token = token[0].upper() + token[1:]
            tokens.append(token)
            length -= len(token) + 1
        return " ".join(tokens)

    def _deal(self, wants: Mapping[str, float], count: int = 12) -> list[str]:
        """Wants in proportion to their shares, more evenly than independent draws would give them."""
        step = sum(wants.values()) / count
        dealt, mark = [], self._rng.random() * step
        for want, share in wants.items():
            while mark < share:
                dealt.append(want)
                mark += step
            mark -= share
        self._rng.shuffle(dealt)
        return dealt

    def _token(self, want: str) -> str:
        if want.isdigit():
            return self._number(want)
        if want.isupper():
            return want + self._word(want)[1:]
        if want == ANY_WORD or want.islower():
            return self._word(want)
        pattern = _PATTERNS.get(want, "")
        if want not in pattern or not set(pattern) <= {*self.keys, "w", "n"}:
            pattern = f"w{want}w"
        return "".join(self._fill(part) for part in pattern)

    def _fill(self, part: str) -> str:
        if part == "n" and self._digits:
            return self._number(self._rng.choice(self._digits))
        return self._word(ANY_WORD) if part in "wn" else part

    def _number(self, digit: str) -> str:
        digits = [digit, *self._rng.choices(self._digits, k=self._rng.randint(1, 2))]
        self._rng.shuffle(digits)
        if digits[0] == "0":
            digits.insert(0, self._rng.choice([other for other in self._digits if other != "0"] or "0"))
        return "".join(digits)

    def _word(self, want: str) -> str:
        """A real word that holds the want, or starts with it if it is a capital; else a made-up one."""
        pool = self._pool(want)
        compared = COMPARED_FOR_FAVOURED if self._favoured else 1
        if want.islower() and pool:
            compared += COMPARED_WORDS * len(pool) // len(self._words)
        for _ in range(_TRIES if pool else 0):
            # Cubing favours the start of the list, where the commonest words are.
            drawn = (pool[int(len(pool) * self._rng.random() ** 3)] for _ in range(compared))
            if fresh := [word for word in drawn if word not in self._recent]:
                word = max(fresh, key=lambda word: self._density(word, want))
                break
        else:
            word = self._made_up(want)
        self._recent.append(word)
        return word

    def _density(self, word: str, want: str) -> float:
        """The share of the word, with its space, that is wanted or favoured."""
        wanted = 2 * word.count(want) if want else 0
        return (wanted + sum(map(word.count, self._favoured))) / (len(word) + 1)

    def _pool(self, want: str) -> list[str]:
        if want not in self._holding:
            if want.isupper():
                self._holding[want] = [word for word in self._words if word[0].upper() == want]
            else:
                self._holding[want] = [word for word in self._words if want in word]
        return self._holding[want]

    def _made_up(self, want: str) -> str:
        letter = want[-1:].lower() or self._rng.choice(self._letters)
        best = letter
        for _ in range(_TRIES):
            word = self._syllables.word(self._rng, letter, first=want.isupper())
            if word != letter and not any(part in sound(word) for part in self._blocked_sounds):
                best = word
                if word not in self._recent:
                    break
        return best

    @cached_property
    def _syllables(self) -> Syllables:
        return Syllables(self._all_words, self._letters)
