"""A learner's latest strokes on each key, which is all that lessons adapt to."""

from collections import defaultdict, deque
from collections.abc import Collection, Sequence
from typing import NamedTuple

from eyesup.practice import skill
from eyesup.practice.interval import wilson
from eyesup.practice.measures import Measures
from eyesup.practice.strokes import Stroke

# A key's totals are halved at this many strokes: enough to tell a weak key from bad luck, and few enough
# to notice it mend.
FADING_STROKES = 300
COUNTED_STROKES, TELLING_STROKES = 20, 70
STROKES_FOR_PAIRS = 1000
WEAK_NEED = 1.8  # times the need of the learner's median key
LEAST_USUAL_MISS_RATE = 0.035  # so that a slip or two does not make a flawless typist's key weak
MASHING_ACCURACY = 0.5  # below this the hands are astray, which tells nothing of any one key
SLOW_PAIR = 1.3  # times the learner's usual time
MOST_WEAK_KEYS, MOST_SLOW_PAIRS = 5, 3


class Result(NamedTuple):
    """What lessons need to know of an attempt."""

    kind: str | None
    started_s: float
    measures: Measures
    strokes: Sequence[Stroke]


def middle(values: Collection[float]) -> float:
    """The low median, without the `statistics` module, which is slow to load."""
    return sorted(values)[(len(values) - 1) // 2]


def eyes_up(strokes: Sequence[Stroke]) -> list[Stroke]:
    """The strokes made without looking. Where a sensor judged most keys, an unjudged one is in doubt."""
    measured = 2 * sum(stroke.looked is not None for stroke in strokes) > len(strokes)
    return [stroke for stroke in strokes if stroke.looked is False or not (measured or stroke.looked)]


class History:
    def __init__(self) -> None:
        self._totals: dict[str, skill.Totals] = defaultdict(skill.Totals)
        self._counted: dict[str, deque[Stroke]] = defaultdict(lambda: deque(maxlen=COUNTED_STROKES))
        self._flow: deque[Stroke] = deque(maxlen=STROKES_FOR_PAIRS)
        self._last_met: dict[str, int] = {}
        self._results = 0
        self._needs: dict[str, float] | None = None

    def add(self, result: Result) -> None:
        if not result.measures.credible or (result.measures.accuracy or 0) < MASHING_ACCURACY:
            return
        self._results += 1
        self._needs = None
        self._flow += result.strokes
        for stroke in result.strokes:
            self._totals[stroke.key].add(stroke)
        for key in {stroke.key for stroke in result.strokes}:
            self._last_met[key] = self._results
            while self._totals[key].samples >= FADING_STROKES:
                self._totals[key] = _halved(self._totals[key])
        if result.kind != "text":  # a learner could pass any key by choosing an easy text
            for stroke in eyes_up(result.strokes):
                self._counted[stroke.key].append(stroke)

    def counted(self, key: str, most: int) -> list[Stroke]:
        """The key's latest strokes that count toward passing it."""
        return list(self._counted.get(key, ()))[-most:]

    def was_looked_at(self, keys: str) -> bool:
        return any(self._totals[key].looks for key in keys)

    def needs(self) -> dict[str, float]:
        """Every key that was met, by its need for practice over the median key's, worst first."""
        if self._needs is None:
            # Drilling weak keys raises the average, which would hide them again.
            needs = skill.needs(self._totals)
            usual = middle(needs.values()) if needs else 1
            sure = self._sure_misses()
            found = {key: max(need / usual, sure[key]) for key, need in needs.items()}
            self._needs = dict(sorted(found.items(), key=lambda item: -item[1]))
        return self._needs

    def _sure_misses(self) -> dict[str, float]:
        """The least that each key's miss rate can be, over the median key's.

        The skill model is slow to believe that one key differs, which suits a ranking. But a key that a
        learner misses beyond doubt has to be drilled, however easy others find it.
        """
        met = {key: totals for key, totals in self._totals.items() if totals.samples}
        rates = [totals.misses / totals.samples for totals in met.values()]
        usual = max(middle(rates or [0]), LEAST_USUAL_MISS_RATE)
        return {key: wilson(totals.misses, totals.samples)[0] / usual for key, totals in met.items()}

    def weak_keys(self, among: str, least: float = WEAK_NEED) -> dict[str, float]:
        weak = [(key, need) for key, need in self.needs().items() if need >= least and key in among]
        return dict(weak[:MOST_WEAK_KEYS])

    def slow_pairs(self, among: str) -> list[str]:
        ratios = skill.slow_pairs(skill.by_pair(self._flow))
        slow = [pair for pair, ratio in ratios.items() if ratio >= SLOW_PAIR and set(pair) <= set(among)]
        return slow[:MOST_SLOW_PAIRS]

    def little_known(self, among: str) -> list[str]:
        """The keys with too few strokes to tell whether they are weak."""
        return [key for key in among if self._totals[key].samples < TELLING_STROKES]

    def longest_unseen(self, among: str) -> list[str]:
        return sorted(among, key=lambda key: self._last_met.get(key, 0))


def _halved(old: skill.Totals) -> skill.Totals:
    timed = old.timed // 2
    log_ms = old.log_ms * timed / max(old.timed, 1)
    return skill.Totals(old.samples // 2, old.misses // 2, timed, log_ms, old.measured // 2, old.looks // 2)
