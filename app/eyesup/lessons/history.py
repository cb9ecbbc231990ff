"""A learner's latest strokes on each key, which is all that lessons adapt to."""

from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from eyesup.practice import skill
from eyesup.practice.measures import Measures
from eyesup.practice.strokes import Stroke

STROKES_A_KEY = 60  # enough to tell a weak key from bad luck, and few enough to notice it mend
STROKES_FOR_PAIRS = 1000
WEAK_NEED = 1.6  # times the learner's average need
SLOW_PAIR = 1.3  # times the learner's usual time
MOST_WEAK_KEYS, MOST_SLOW_PAIRS = 5, 3


class Result(NamedTuple):
    """What lessons need to know of an attempt."""

    kind: str | None
    started_s: float
    measures: Measures
    strokes: Sequence[Stroke]


def eyes_up(strokes: Sequence[Stroke]) -> list[Stroke]:
    """The strokes made without looking. Where a sensor judged most keys, an unjudged one is in doubt."""
    measured = 2 * sum(stroke.looked is not None for stroke in strokes) > len(strokes)
    return [stroke for stroke in strokes if stroke.looked is False or not (measured or stroke.looked)]


class History:
    def __init__(self) -> None:
        self._recent: dict[str, deque[Stroke]] = defaultdict(lambda: deque(maxlen=STROKES_A_KEY))
        self._counted: dict[str, deque[Stroke]] = defaultdict(lambda: deque(maxlen=STROKES_A_KEY))
        self._flow: deque[Stroke] = deque(maxlen=STROKES_FOR_PAIRS)
        self._last_met: dict[str, int] = {}
        self._results = 0
        self._needs: dict[str, float] | None = None

    def add(self, result: Result) -> None:
        if not result.measures.credible:
            return
        self._results += 1
        self._needs = None
        self._flow += result.strokes
        for stroke in result.strokes:
            self._recent[stroke.key].append(stroke)
            self._last_met[stroke.key] = self._results
        if result.kind != "text":  # a learner could pass any key by choosing an easy text
            for stroke in eyes_up(result.strokes):
                self._counted[stroke.key].append(stroke)

    def counted(self, key: str, most: int) -> list[Stroke]:
        """The key's latest strokes that count toward passing it."""
        return list(self._counted.get(key, ()))[-most:]

    def was_looked_at(self, keys: str) -> bool:
        return any(stroke.looked for key in keys for stroke in self._recent.get(key, ()))

    def needs(self) -> dict[str, float]:
        """Every key that was met, by its need for practice, worst first."""
        if self._needs is None:
            self._needs = skill.needs(skill.by_key(chain.from_iterable(self._recent.values())))
        return self._needs

    def weak_keys(self, among: str) -> dict[str, float]:
        weak = [(key, need) for key, need in self.needs().items() if need >= WEAK_NEED and key in among]
        return dict(weak[:MOST_WEAK_KEYS])

    def slow_pairs(self, among: str) -> list[str]:
        ratios = skill.slow_pairs(skill.by_pair(self._flow))
        slow = [pair for pair, ratio in ratios.items() if ratio >= SLOW_PAIR and set(pair) <= set(among)]
        return slow[:MOST_SLOW_PAIRS]

    def longest_unseen(self, among: str) -> list[str]:
        return sorted(among, key=lambda key: self._last_met.get(key, 0))
