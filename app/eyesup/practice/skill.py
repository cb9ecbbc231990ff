"""How well a learner types each key, and which keys are most worth practising."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from math import exp, lgamma, log

import msgspec

from eyesup.files.folders import MODELS
from eyesup.practice.strokes import Stroke

PRIOR_FILE = MODELS / "key_prior.json"
FEWEST_SAMPLES = 10  # below this, a 95% interval is too wide to act on
QUICKEST_MS, SLOWEST_MS = 40, 5000  # a time beyond these is a rolled pair or a distraction

# The rest are set by judgement, not fitted.
USUAL_MISS_RATE, USUAL_SAMPLES = 0.04, 50  # what a learner's level starts from, and how firmly
TIME_SAMPLES = 2  # a key's time starts from its usual slowness, with the weight of this many strokes
UNUSUAL_SHARE = 0.05  # of keys are a learner's own blind spot, of which other people tell nothing
LOOK_SAMPLES = 10  # a key's look rate starts from the learner's own, with this weight
MISSES_A_LOOK = 0.5  # about half of the keys that the eyewear paper's subjects looked at were unknown


@dataclass(slots=True)
class Totals:
    """A learner's first tries at one key, or at one pair of keys."""

    samples: int = 0
    misses: int = 0
    timed: int = 0
    log_ms: float = 0.0  # the sum over timed strokes
    measured: int = 0  # strokes with a verdict
    looks: int = 0

    def add(self, stroke: Stroke) -> None:
        self.samples += 1
        self.misses += stroke.missed
        if stroke.time_ms:
            self.timed += 1
            self.log_ms += log(min(max(stroke.time_ms, QUICKEST_MS), SLOWEST_MS))
        if stroke.looked is not None:
            self.measured += 1
            self.looks += stroke.looked

    @property
    def time_ms(self) -> float | None:
        """The geometric mean, which is close to the median and, unlike it, can be summed."""
        return exp(self.log_ms / self.timed) if self.timed else None


class Prior(msgspec.Struct, frozen=True):
    """What holds for typists at large. Slowness is the log of a key's time over the learner's usual time."""

    difficulty: dict[str, float]  # a letter's miss rate over the learner's, at the learner's usual speed
    slowness: dict[str, float]
    reach_slowness: float  # what capitals, digits and symbols add for everyone
    slowness_power: float  # the miss rate grows as this power of the time
    firmness: float  # how many expected misses it takes for a learner's own record to weigh as much


@cache
def shipped_prior() -> Prior:
    return msgspec.json.decode(PRIOR_FILE.read_bytes(), type=Prior)


def by_key(strokes: Iterable[Stroke]) -> dict[str, Totals]:
    return _totals((stroke.key, stroke) for stroke in strokes)


def by_pair(strokes: Iterable[Stroke]) -> dict[str, Totals]:
    """Totals for the second key of each pair within a word, such as "th"."""
    pairs = ((stroke.previous + stroke.key, stroke) for stroke in strokes)
    return _totals((pair, stroke) for pair, stroke in pairs if is_pair(pair))


def is_pair(text: str) -> bool:
    return len(text) == 2 and not any(map(str.isspace, text))


def overall(totals: Iterable[Totals]) -> Totals:
    whole = Totals()
    for part in totals:
        whole.samples += part.samples
        whole.misses += part.misses
        whole.timed += part.timed
        whole.log_ms += part.log_ms
        whole.measured += part.measured
        whole.looks += part.looks
    return whole


def slowness(totals: Totals, whole: Totals, usual: float = 0.0) -> float:
    """The log of a time over the learner's usual time, shrunk toward `usual`."""
    excess = totals.log_ms - totals.timed * whole.log_ms / max(whole.timed, 1)
    return (excess + TIME_SAMPLES * usual) / (totals.timed + TIME_SAMPLES)


def key_slowness(key: str, totals: Totals, whole: Totals, prior: Prior | None = None) -> float:
    """A key's slowness, less what Shift or a long reach costs everyone."""
    prior = prior or shipped_prior()
    reach = 0.0 if key.islower() else prior.reach_slowness
    return slowness(totals, whole, prior.slowness.get(key, reach)) - reach


def needs(keys: Mapping[str, Totals], prior: Prior | None = None) -> dict[str, float]:
    """How much each key that was met needs practice, worst first. A key of average need has about 1.

    The need is the trouble to expect on the next stroke, over the learner's average. Misses are rare,
    so they are shrunk toward what the key's usual difficulty and this learner's time on it predict.
    """
    prior = prior or shipped_prior()
    whole = overall(keys.values())
    miss_level = (whole.misses + USUAL_MISS_RATE * USUAL_SAMPLES) / (whole.samples + USUAL_SAMPLES)
    look_level = whole.looks / max(whole.measured, 1)
    found = {}
    for key, totals in keys.items():
        if not totals.samples or key.isspace():
            continue
        slow = key_slowness(key, totals, whole, prior)
        predicted = miss_level * prior.difficulty.get(key, 1.0) * exp(prior.slowness_power * slow)
        miss_rate = predicted * _own_factor(totals.misses, predicted * totals.samples, prior.firmness)
        look_rate = (totals.looks + LOOK_SAMPLES * look_level) / (totals.measured + LOOK_SAMPLES)
        found[key] = (miss_rate + MISSES_A_LOOK * look_rate) / (miss_level + MISSES_A_LOOK * look_level)
    return _worst_first(found)


def slow_pairs(pairs: Mapping[str, Totals]) -> dict[str, float]:
    """The pairs that take longer than the learner's usual pair, slowest first, as multiples of its time."""
    whole = overall(pairs.values())
    ratios = {
        pair: exp(slowness(found, whole)) for pair, found in pairs.items() if found.timed > TIME_SAMPLES
    }
    return _worst_first({pair: ratio for pair, ratio in ratios.items() if ratio > 1})


def log_evidence(misses: int, expected: float, firmness: float) -> float:
    """The log chance of the misses, up to a constant, if the rate is scaled by a gamma factor of mean 1."""
    return (
        lgamma(firmness + misses)
        - lgamma(firmness)
        + firmness * log(firmness)
        - (firmness + misses) * log(firmness + expected)
    )


def _own_factor(misses: int, expected: float, firmness: float) -> float:
    """By how much this learner differs from the prediction. Clear evidence overrules the prior at once."""
    log_odds = log_evidence(misses, expected, firmness) - log_evidence(misses, expected, 1.0)
    unusual = UNUSUAL_SHARE / (UNUSUAL_SHARE + (1 - UNUSUAL_SHARE) * exp(log_odds))
    return unusual * (misses + 1) / (expected + 1) + (1 - unusual) * (misses + firmness) / (
        expected + firmness
    )


def _totals(named: Iterable[tuple[str, Stroke]]) -> dict[str, Totals]:
    found: dict[str, Totals] = {}
    for name, stroke in named:
        if name not in found:
            found[name] = Totals()
        found[name].add(stroke)
    return found


def _worst_first(scores: dict[str, float]) -> dict[str, float]:
    return dict(sorted(scores.items(), key=lambda item: (-item[1], item[0])))
