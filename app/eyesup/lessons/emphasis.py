"""The next exercise of the course: which keys it dwells on, and how much help each key gets."""

from collections.abc import Mapping, Sequence

from eyesup.lessons.composer import ANY_WORD
from eyesup.lessons.course import Course

# Shares of the words, of which those that do not apply are left out.
FOCUS_SHARE, WEAK_SHARE, PAIR_SHARE, REVIEW_SHARE, SKIPPED_SHARE, PLAIN_SHARE = 6.0, 4.0, 1.0, 1.0, 1.0, 0.5
REVIEWED_KEYS = 3
HINTED_STEPS = 3  # a look for a key of the newest steps is never more than a hint
SHORTEST, LONGEST = 90, 200  # characters
CHARACTERS_A_WPM = 7  # about a minute and a half at the goal


def length(course: Course) -> int:
    return min(max(round(course.goal_wpm * CHARACTERS_A_WPM), SHORTEST), LONGEST)


def wants(course: Course) -> dict[str, float]:
    """Each key or pair that the text should dwell on, with its share of the words."""
    history, unlocked, focus = course.history, course.unlocked, "".join(course.focus)
    weak = history.weak_keys(unlocked)
    skipped = [key for key in "".join(course.pending(course.open_steps)) if key not in focus]
    groups: Sequence[tuple[float, Mapping[str, float]]] = (
        # Within a group of keys, the ones that lack strokes come first.
        (FOCUS_SHARE, {key: 1 / (1 + len(history.counted(key, 4))) ** 2 for key in focus}),
        (WEAK_SHARE * len(weak), weak),
        (PAIR_SHARE, dict.fromkeys(history.slow_pairs("".join(filter(str.islower, unlocked))), 1)),
        (REVIEW_SHARE, dict.fromkeys(history.longest_unseen(unlocked)[:REVIEWED_KEYS], 1)),
        (SKIPPED_SHARE, dict.fromkeys(skipped, 1)),
    )
    shares = {ANY_WORD: PLAIN_SHARE if focus or weak else FOCUS_SHARE}
    for share, weights in groups:
        for want, weight in weights.items():
            shares[want] = shares.get(want, 0) + share * weight / sum(weights.values())
    return shares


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
