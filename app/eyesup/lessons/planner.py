"""Makes the next exercise of any built-in kind for one learner on one layout."""

import string
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from eyesup.errors import UserError
from eyesup.keyboard.layout import Layout
from eyesup.language import lists
from eyesup.language.blocked import inflections, words_in
from eyesup.lessons import emphasis
from eyesup.lessons.composer import ANY_WORD, Composer
from eyesup.lessons.course import Course
from eyesup.lessons.remarks import spaced
from eyesup.practice.exercise import Exercise

TIMED_SECONDS = (15, 30, 60, 120)
ROUNDS = 3  # of the alphabet, as in the eyewear paper
WORDS_LENGTH, DRILL_LENGTH, PLACEMENT_LENGTH = 130, 150, 60  # characters
TIMED_CHARACTERS_A_SECOND = 20  # 240 WPM
HIRAGANA_WORDS, SENTENCES, PLACEMENT_PANGRAMS, DIFFICULT_KEYS = 10, 3, 3, 5
PROSE_SHARE = 0.7  # of exercises after the course's end; the rest review the keys that prose lacks
COVER_HANDS = "Put your fingers on the home row, then have a cloth laid over your hands."


class Planner:
    def __init__(self, course: Course, blocked: Sequence[str] = (), seed: int | None = None) -> None:
        self.course, self.blocked = course, blocked
        self._layout: Layout = course.layout
        self._rng = Random(seed)
        self._composers: dict[str, Composer] = {}
        self._decks: dict[str, list[str]] = {}

    def exercise(self, kind: str) -> Exercise:
        return self.maker(kind)()

    def maker(self, kind: str) -> Callable[[], Exercise]:
        """What makes exercises of this kind. Refuses a kind that does not exist."""
        makers: dict[str, Callable[[], Exercise]] = {
            "course": self._course,
            "letters": self._letters,
            "pangrams": self._pangram,
            "words": self._words,
            "hiragana": self._hiragana,
            "sentences": self._sentences,
            "difficult": self._difficult,
            "covered": self._covered,
            "placement": partial(self._placement, "Type at your usual pace, with your eyes on the screen."),
            "placement:covered": partial(self._placement, COVER_HANDS),
            **{f"timed:{seconds}": partial(self._timed, seconds) for seconds in TIMED_SECONDS},
        }
        if kind.startswith("drill:"):
            return partial(self._drill, self._drill_keys(kind.removeprefix("drill:")))
        if kind not in makers:
            raise UserError(f"there is no lesson {kind!r}; choose from {', '.join(makers)} and drill:KEYS")
        return makers[kind]

    def _course(self) -> Exercise:
        course = self.course
        watched, hinted, unlit = emphasis.fading_help(course)
        weak, focus = "".join(emphasis.weak_keys(course)), "".join(course.focus)
        text = (
            self._prose() if emphasis.is_ready_for_prose(course) and self._rng.random() < PROSE_SHARE else ""
        )
        composer = self._composer(course.unlocked)
        text = text or composer.text(emphasis.wants(course), emphasis.length(course), weak or focus)
        notes = {"Learning": focus, "Working on": "".join(key for key in weak if key not in focus)}
        parts = [f"{label} {spaced(keys)}" for label, keys in notes.items() if keys]
        note = "  ·  ".join([*parts, f"Goal {course.goal_wpm:g} WPM"])
        title = f"Course, step {len(course.open_steps)} of {len(course.steps)}"
        return Exercise(text, "course", title, note, unlit=unlit, watched=watched, hinted=hinted)

    def _letters(self) -> Exercise:
        is_latin = self._layout.can_type(string.ascii_lowercase)
        alphabet = string.ascii_lowercase if is_latin else self._layout.letters
        rounds = [" ".join(self._rng.sample(alphabet, len(alphabet))) for _ in range(ROUNDS)]
        note = "Every letter, three times."
        return Exercise("\n".join(rounds), "letters", "Single letters", note, one_at_a_time=True)

    def _covered(self) -> Exercise:
        return self._unaided(
            replace(self._letters(), kind="covered", title="Covered keyboard", note=COVER_HANDS)
        )

    def _placement(self, note: str) -> Exercise:
        pangrams = " ".join(self._deal(self._list_name("pangrams"), PLACEMENT_PANGRAMS)).lower()
        words = words_in(pangrams)
        if rest := [letter for letter in self._layout.letters if letter not in pangrams]:
            wants = dict.fromkeys(rest, 1.0)
            words.append(self._composer(self._layout.letters).text(wants, PLACEMENT_LENGTH))
        return self._unaided(Exercise(" ".join(words), "placement", "Placement test", note))

    def _unaided(self, exercise: Exercise) -> Exercise:
        return replace(exercise, hide_keyboard=True, watched=frozenset(exercise.text), penalty="off")

    def _pangram(self) -> Exercise:
        text = "".join(self._deal(self._list_name("pangrams"), 1)) or self._plain_words(WORDS_LENGTH)
        return Exercise(text, "pangrams", "Pangrams", "Each sentence holds every letter.")

    def _words(self) -> Exercise:
        return Exercise(self._plain_words(WORDS_LENGTH), "words", "Common words")

    def _timed(self, seconds: int) -> Exercise:
        text, note = (
            self._plain_words(seconds * TIMED_CHARACTERS_A_SECOND),
            "The clock starts at your first key.",
        )
        return Exercise(text, f"timed:{seconds}", f"{seconds}-second test", note, seconds=seconds)

    def _sentences(self) -> Exercise:
        return Exercise(self._prose() or self._plain_words(WORDS_LENGTH), "sentences", "Sentences")

    def _hiragana(self) -> Exercise:
        from eyesup.language.romaji import spell

        reading = " ".join(self._deal("hiragana", HIRAGANA_WORDS))
        note = "Type in romaji, with your input method off. Every valid spelling counts."
        return Exercise(spell(reading) or "", "hiragana", "Hiragana words", note, kana=reading)

    def _difficult(self) -> Exercise:
        worst = [key for key in self.course.history.needs() if self._layout.can_type(key)]
        keys = "".join(self.course.history.weak_keys("".join(worst)) or worst[:DIFFICULT_KEYS])
        if not keys:
            return replace(
                self._words(), note="No difficult key is known yet. These words will help to find them."
            )
        return replace(self._drill(keys), kind="difficult", title="My difficult keys")

    def _drill(self, keys: str) -> Exercise:
        # A bracket needs its partner, and a digit others to make a number with.
        partners = "".join(step.keys for step in self.course.steps if set(step.keys) & set(keys))
        composer = self._composer("".join(dict.fromkeys(self._layout.letters + partners + keys)))
        text = composer.text(dict.fromkeys(keys, 1.0), DRILL_LENGTH, favoured=keys)
        return Exercise(text, "drill", "Drill", f"Working on {spaced(keys)}", hinted=frozenset(keys))

    def _drill_keys(self, given: str) -> str:
        keys = "".join(dict.fromkeys("".join(unicodedata.normalize("NFC", given).split())))
        if lacking := "".join(key for key in keys if not self._layout.can_type(key)):
            raise UserError(f"{self._layout.title} cannot type {spaced(lacking)}")
        if not keys:
            raise UserError("a drill needs at least one key, as in drill:qz")
        return keys

    def _plain_words(self, length: int) -> str:
        capitals = self._layout.letters.upper() if self._layout.language == "de" else ""  # for its nouns
        return self._composer(self._layout.letters + capitals).text({ANY_WORD: 1}, length)

    def _prose(self) -> str:
        return " ".join(self._deal(self._list_name("sentences"), SENTENCES))

    def _list_name(self, what: str) -> str:
        own = f"{self._layout.language}-{what}"
        return own if lists.lines(own) else f"en-{what}"

    def _deal(self, name: str, count: int) -> list[str]:
        """The next entries of a shuffled list, so that none comes again before all have come."""
        if len(self._decks.get(name, ())) < count:
            banned = inflections(self.blocked)
            if name == "hiragana":
                entries = list(lists.words(name))
            else:
                entries = list(filter(self._layout.can_type, lists.lines(name)))
            entries = [entry for entry in entries if banned.isdisjoint(words_in(entry))]
            self._decks[name] = self._rng.sample(entries, len(entries))
        dealt, self._decks[name] = self._decks[name][:count], self._decks[name][count:]
        return dealt

    def _composer(self, keys: str) -> Composer:
        if keys not in self._composers:
            self._composers[keys] = Composer(self._layout, keys, self.blocked, self._rng)
        return self._composers[keys]
