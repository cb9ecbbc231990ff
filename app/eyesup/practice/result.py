"""What a learner is told of one finished attempt."""

from collections import Counter
from typing import NamedTuple

from eyesup.practice.log import Attempt
from eyesup.practice.looks import gaps_ms, is_penalised, looks, verdicts
from eyesup.practice.strokes import strokes

MOST_TROUBLE_KEYS = 6
SLOW_FACTOR = 2.5  # times the attempt's median gap; ordinary variation between keys stays under two
LONGEST_QUOTE = 12


class Trouble(NamedTuple):
    key: str
    misses: int
    looks: int
    slow: int


class Look(NamedTuple):
    events: list[int]
    text: str  # what was typed meanwhile
    penalised: bool


def trouble_keys(attempt: Attempt) -> list[Trouble]:
    """The keys that were missed, looked for or slow, worst first."""
    found = strokes(attempt)
    times = sorted(stroke.time_ms for stroke in found if stroke.time_ms)
    slow_ms = SLOW_FACTOR * times[len(times) // 2] if times else 0
    misses = Counter(stroke.key for stroke in found if stroke.missed)
    looked = Counter(stroke.key for stroke in found if stroke.looked)
    slow = Counter(stroke.key for stroke in found if (stroke.time_ms or 0) > slow_ms)
    weights = misses + misses + looked + slow
    return [
        Trouble(key, misses[key], looked[key], slow[key]) for key, _ in weights.most_common(MOST_TROUBLE_KEYS)
    ]


def looks_in(attempt: Attempt) -> list[Look]:
    found = []
    for run in looks(attempt, verdicts(attempt, gaps_ms(attempt))):
        text = "".join(attempt.events[index].text or "⌫" for index in run)
        quote = text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"
        found.append(Look(run, quote, is_penalised(attempt, run)))
    return found
