"""Speed, errors and score, after "Metrics for text entry research" by Soukoreff and MacKenzie."""

import msgspec

from eyesup.practice.characters import characters
from eyesup.practice.log import Attempt, apply
from eyesup.practice.looks import POINTS_A_LOOK, gaps_ms, is_penalised, looks, verdicts

FASTEST_WPM = 300  # above the fastest typists' bursts
RECORD_ACCURACY = 0.9


class Measures(msgspec.Struct, frozen=True, gc=False):
    c: int  # correct
    inf: int  # incorrect and not fixed
    fixed: int  # typed and later erased: the paper's IF
    timed: int  # the characters that `seconds` covers: the first only starts the clock
    seconds: float  # pauses left out
    keys: int
    measured: int  # keys with a verdict
    looked: int  # keys typed during a look
    looks: int | None  # None when no key has a verdict
    score: int

    @property
    def wpm(self) -> float | None:
        return self.timed / self.seconds * 12 if self.timed > 0 and self.seconds > 0 else None

    @property
    def corrected_error_rate(self) -> float | None:
        return self._share(self.fixed)

    @property
    def uncorrected_error_rate(self) -> float | None:
        return self._share(self.inf)

    @property
    def total_error_rate(self) -> float | None:
        return self._share(self.fixed + self.inf)

    @property
    def accuracy(self) -> float | None:
        return self._share(self.c)

    @property
    def eyes_up(self) -> float | None:
        return 1 - self.looked / self.measured if self.measured else None

    @property
    def credible(self) -> bool:
        """Whether a person can type this fast. If not, the times stay out of averages."""
        return (self.wpm or 0) <= FASTEST_WPM

    @property
    def can_earn(self) -> bool:
        """Whether it may set a record or count toward an unlock."""
        return self.credible and (self.accuracy or 0) >= RECORD_ACCURACY

    def _share(self, count: int) -> float | None:
        total = self.c + self.inf + self.fixed
        return count / total if total else None


def measure(attempt: Attempt) -> Measures:
    from rapidfuzz.distance import Levenshtein

    target, gaps = characters(attempt.target), gaps_ms(attempt)
    typed: list[str] = []
    fixed = keys = starts = 0
    for event, gap in zip(attempt.events, gaps, strict=True):
        fixed += apply(event, typed)
        if event.text and not event.repeat:
            keys += 1
            starts += gap is None
    inf = Levenshtein.distance(target, typed, score_hint=8)
    correct = max(len(target), len(typed)) - inf
    found = verdicts(attempt, gaps)
    on_keys = [looked for looked, event in zip(found, attempt.events, strict=True) if event.text]
    runs = list(looks(attempt, found))
    charged = 0 if attempt.penalty in ("repeat", "off") else sum(is_penalised(attempt, run) for run in runs)
    return Measures(
        c=correct,
        inf=inf,
        fixed=fixed,
        timed=max(len(typed) - max(starts, 1), 0),
        seconds=round(sum(filter(None, gaps)) / 1000, 6),
        keys=keys,
        measured=len(on_keys) - on_keys.count(None),
        looked=on_keys.count(True),
        looks=len(runs) if any(event.looked is not None for event in attempt.events) else None,
        score=max(correct - POINTS_A_LOOK * charged, 0),
    )
