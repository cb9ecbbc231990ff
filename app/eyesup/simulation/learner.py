"""A made-up typist who gets faster and surer with practice, for testing the course."""

from dataclasses import dataclass, field
from random import Random

from eyesup.practice.log import Attempt, Event

# All set by judgement: no keystroke logs of beginners are public.
NEW_KEY_SLOWNESS, NEW_KEY_MISSES = 2.0, 3.0  # times those of a practised key
HALFWAY_STROKES = 25  # on a key, after which half of that handicap is gone
WEAK_SLOWNESS, WEAK_MISS_RATE = 1.6, 0.2  # a planted weakness, which practice never mends
FIRST_LETTER_SLOWNESS = 1.4
TIME_SPREAD, KEY_SPREAD = 0.35, 0.15  # the standard deviations of log time between strokes and between keys
KEPT_PRACTICE = 0.7  # from one sitting to the next


@dataclass
class SimulatedLearner:
    """`wpm` and `miss_rate` hold for practised keys. Every mistake is seen and corrected."""

    wpm: float
    miss_rate: float
    rng: Random
    weak_keys: str = ""
    look_rate: float | None = None  # on a new key, if a sensor measures it; it falls with practice
    practice: dict[str, float] = field(default_factory=dict)
    _slowness: dict[str, float] = field(default_factory=dict)

    def rest(self) -> None:
        """Forget a part of what was learnt, as between two sittings."""
        self.practice = {key: KEPT_PRACTICE * count for key, count in self.practice.items()}

    def type(self, text: str, kind: str) -> Attempt:
        events: list[Event] = []
        now_ms = 0.0
        for previous, key in zip(" " + text, text, strict=False):
            if key not in self.practice:
                self.practice[key], self._slowness[key] = 0, self.rng.lognormvariate(0, KEY_SPREAD)
            newness = HALFWAY_STROKES / (HALFWAY_STROKES + self.practice[key])
            self.practice[key] += 1
            looked = None if self.look_rate is None else self.rng.random() < self.look_rate * newness
            time_ms = 12_000 / self.wpm * self._slowness[key] * (1 + (NEW_KEY_SLOWNESS - 1) * newness)
            time_ms *= FIRST_LETTER_SLOWNESS if previous == " " else 1
            miss_rate = self.miss_rate * (1 + (NEW_KEY_MISSES - 1) * newness)
            if key in self.weak_keys:
                time_ms, miss_rate = time_ms * WEAK_SLOWNESS, max(miss_rate, WEAK_MISS_RATE)
            slip = ["\N{SECTION SIGN}", ""] if self.rng.random() < miss_rate else []
            for typed in (*slip, key):
                now_ms += time_ms * self.rng.lognormvariate(0, TIME_SPREAD)
                events.append(Event(round(now_ms), typed, delete=0 if typed else 1, looked=looked))
        return Attempt(text, tuple(events), kind=kind)
