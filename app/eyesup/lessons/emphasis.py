"""The next exercise of the course: which keys it dwells on, and how much help each key gets."""

from collections.abc import Mapping, Sequence

from eyesup.lessons.composer import ANY_WORD
from eyesup.lessons.course import FEWEST_A_KEY, Course
from eyesup.lessons.history import WEAK_NEED
from eyesup.lessons.steps import letter_shares

# Shares of the words, of which those that do not apply are left out. Tuned on simulated learners.
FOCUS_SHARE, PAIR_SHARE, REVIEW_SHARE, SKIPPED_SHARE, PLAIN_SHARE = 8.0, 1.0, 1.0, 1.0, 0.5
NEW_LETTER_SHARE = 18.0  # in place of FOCUS_SHARE: a slow typist has few strokes to spend
SETTLING_SHARE = 2.0  # for letters that passed not long ago
FOCUS_TO_WEAK = 0.35  # the new keys never get less than this times the weak keys' share
# A common letter is in any text, so it takes far more words to double it than a rare one.
RARE_KEY_SHARE, COMMON_KEY_SHARE = 3.0, 130.0
SUSPECT_NEED, CLEAR_NEED = 1.4, 2.6  # a key gets enough words to find out, or is weak beyond doubt
REVIEWED_KEYS = 3
HINTED_STEPS = 3  # a look for a key of the newest steps is never more than a hint
SHORTEST, LONGEST = 60, 200  # characters
CHARACTERS_A_WPM = 7  # about a minute and a half at the goal


def length(course: Course) -> int:
    return min(max(round(course.goal_wpm * CHARACTERS_A_WPM), SHORTEST), LONGEST)


def weak_keys(course: Course, least: float = WEAK_NEED) -> dict[str, float]:
    """The weak keys to dwell on. They rest while only a clean exercise is missing for a pass."""
    if course.focus and all(course.standing(gate).passes for gate in course.focus):
        return {}
    return course.history.weak_keys(course.unlocked, least)


def wants(course: Course) -> dict[str, float]:
    """Each key or pair that the text should dwell on, with its share of the words."""
    history, unlocked, focus = course.history, course.unlocked, "".join(course.focus)
    letters = "".join(key for key in unlocked if key.islower() and key not in focus)
    common = letter_shares(course.layout)
    weak = {
        key: (RARE_KEY_SHARE + COMMON_KEY_SHARE * common.get(key, 0)) * min(need / CLEAR_NEED, 1) ** 3
        for key, need in weak_keys(course, SUSPECT_NEED).items()
    }
    skipped = [key for key in "".join(course.pending(course.open_steps)) if key not in focus]
    # Within a group of keys, those that lack strokes come first.
    new = {key: 1 / (1 + len(history.counted(key, FEWEST_A_KEY))) ** 2 for key in focus}
    groups: Sequence[tuple[float, Mapping[str, float]]] = (
        (max(NEW_LETTER_SHARE if focus.islower() else FOCUS_SHARE, FOCUS_TO_WEAK * sum(weak.values())), new),
        (sum(weak.values()), weak),
        (PAIR_SHARE, dict.fromkeys(history.slow_pairs("".join(filter(str.islower, unlocked))), 1)),
        (REVIEW_SHARE, dict.fromkeys(history.longest_unseen(unlocked)[:REVIEWED_KEYS], 1)),
        (SETTLING_SHARE, dict.fromkeys(history.little_known(letters), 1)),
        (SKIPPED_SHARE, dict.fromkeys(skipped, 1)),
    )
    shares = {ANY_WORD: PLAIN_SHARE}
    for share, weights in groups:
        for want, weight in weights.items():
            shares[want] = shares.get(want, 0) + share * weight / sum(weights.values())
    return shares


def is_ready_for_prose(course: Course) -> bool:
    """Whether every key has passed, and none is clearly weak."""
    return (
        not course.focus and max(course.history.weak_keys(course.unlocked).values(), default=0) < CLEAR_NEED
    )


def fading_help(course: Course) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """The keys for which a look is only watched, those for which it brings a hint, and the unlit keys.

    A look for any other key is penalised, so those are the keys that passed long ago and are still sound.
    """
    unlocked, passed = set(course.unlocked), course.place.passed.keys()
    weak = set(course.history.weak_keys(course.unlocked))
    newest = course.open_steps[-HINTED_STEPS:] if course.focus else ()
    watched = unlocked - passed
    hinted = (weak | {key for step in newest for key in step.keys}) - watched
    unlit = unlocked - watched - weak
    if not unlocked - watched - hinted:  # Space is treated like the best-known key.
        (hinted or watched).add(" ")
    return frozenset(watched), frozenset(hinted), frozenset(unlit)
