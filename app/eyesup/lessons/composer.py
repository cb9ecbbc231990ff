"""Writes varied practice text from a set of keys, weighted toward the wanted ones."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from random import Random

from eyesup.keyboard.layout import Layout
from eyesup.language.blocked import inflections, is_blocked_pair, sound
from eyesup.language.made_up import Syllables
from eyesup.lessons.steps import common_words

ANY_WORD = ""  # as a want: a word chosen for no key
REMEMBERED_WORDS = 60  # about two exercises, within which no real word comes twice
# A common letter is in any text, so only the words densest in it make a difference. This many more
# words are compared if every word holds the letter.
COMPARED_WORDS = 40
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
        allowed, banned = set(keys), inflections(blocked)
        # A noun loses its capital until that is unlocked.
        spelt = (word if word[0] in allowed else word.lower() for word in self._all_words)
        self._words = [word for word in spelt if allowed.issuperset(word) and word.lower() not in banned]
        self._holding: dict[str, list[str]] = {ANY_WORD: self._words}
        self._recent: deque[str] = deque(maxlen=REMEMBERED_WORDS)

    def text(self, wants: Mapping[str, float], length: int) -> str:
        """At least `length` characters. A want is a key or a pair of letters, with its share of the words."""
        tokens: list[str] = []
        wanted_letters = [want for want in wants if len(want) == 1 and want.islower()]
        queue: list[str] = []
        while length > 0:
            queue = queue or self._deal(wants)
            token = self._token(queue.pop(), wanted_letters)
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

    def _token(self, want: str, wanted_letters: Sequence[str]) -> str:
        if want.isdigit():
            return self._number(want)
        if want.isupper():
            return want + self._word(want)[1:]
        if want == ANY_WORD or want.islower():
            return self._word(want, wanted_letters)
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
        return "".join(digits)

    def _word(self, want: str, wanted_letters: Sequence[str] = ()) -> str:
        """A real word that holds the want, or starts with it if it is a capital; else a made-up one."""
        pool = self._pool(want)
        compared = 1 + COMPARED_WORDS * len(pool) // len(self._words) if want.islower() and pool else 1
        for _ in range(_TRIES if pool else 0):
            # Cubing favours the start of the list, where the commonest words are.
            drawn = (pool[int(len(pool) * self._rng.random() ** 3)] for _ in range(compared))
            if fresh := [word for word in drawn if word not in self._recent]:
                word = max(fresh, key=lambda word: _density(word, want, wanted_letters))
                break
        else:
            word = self._made_up(want)
        self._recent.append(word)
        return word

    def _pool(self, want: str) -> list[str]:
        if want not in self._holding:
            if want.isupper():
                self._holding[want] = [word for word in self._words if word[0].upper() == want]
            else:
                self._holding[want] = [word for word in self._words if want in word]
        return self._holding[want]

    def _made_up(self, want: str) -> str:
        letter = want[-1:].lower() or self._rng.choice(self._letters)
        for _ in range(_TRIES):
            word = self._syllables.word(self._rng, letter, first=want.isupper())
            if word not in self._recent and not any(part in sound(word) for part in self._blocked_sounds):
                return word
        return letter

    @cached_property
    def _syllables(self) -> Syllables:
        return Syllables(self._all_words, self._letters)


def _density(word: str, want: str, wanted_letters: Sequence[str]) -> float:
    """The share of the word, with its space, that is wanted. The want itself counts double."""
    return (word.count(want) + sum(map(word.count, wanted_letters))) / (len(word) + 1)
