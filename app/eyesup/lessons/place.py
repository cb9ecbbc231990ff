"""What is stored of a learner's place in the course, and an instructor's rules for their lessons."""

from typing import ClassVar

from eyesup.records.documents import Document

SITTING_GAP_S = 3600  # a longer break between two passes starts another sitting


class Place(Document, frozen=True):
    """One for each layout, whose name is the document's part. Keys are only ever added."""

    name: ClassVar[str] = "course"

    unlocked: str = ""  # beside the first step's keys, which are always open
    passed: dict[str, int] = {}  # noqa: RUF012 - when each key passed, in seconds since 1970
    goal_wpm: float | None = None  # None until the learner's own speed is known
    tries: int = 0  # course exercises since a key last passed
    seen_s: float = 0.0  # when the newest attempt that this accounts for started


class Rules(Document, frozen=True):
    name: ClassVar[str] = "lesson_rules"

    blocked_words: tuple[str, ...] = ()
    goal_wpm: float | None = None  # fixed, in place of the course's own


def merged(one: Place, other: Place) -> Place:
    """Two computers' places as one, with everything that either has earned."""
    older, newer = sorted((one, other), key=lambda place: (place.seen_s, place.goal_wpm or 0, place.tries))
    passed = sorted([*older.passed.items(), *newer.passed.items()], key=lambda item: -item[1])
    return Place(
        unlocked="".join(sorted({*older.unlocked, *newer.unlocked})),
        passed=dict(passed),
        goal_wpm=newer.goal_wpm or older.goal_wpm,
        tries=newer.tries,
        seen_s=newer.seen_s,
    )


def sittings(place: Place) -> list[tuple[int, str]]:
    """For each sitting that earned something, when its first key passed and all that did; latest first."""
    found: list[tuple[int, str]] = []
    last_s = 0
    for key, when_s in sorted(place.passed.items(), key=lambda item: item[1]):
        if found and when_s - last_s <= SITTING_GAP_S:
            found[-1] = found[-1][0], found[-1][1] + key
        else:
            found.append((when_s, key))
        last_s = when_s
    return found[::-1]
