"""The verdict on a key, which keeps "cannot find it" apart from "looks from habit"."""

from enum import StrEnum
from math import log
from typing import NamedTuple

from eyesup.practice.interval import wilson
from eyesup.practice.skill import FEWEST_SAMPLES
from eyesup.reports.tally import Tally

# The eyewear paper forgives one typo and one look, in tests of a few strokes a key. In longer practice
# a rate must be reached too, or every key would be difficult in the end.
FORGIVEN = 1
MISS_RATE = 0.10
LOOK_RATE = 0.05
FALSE_ALARMS = 0.02  # the most that a passed calibration allows
FEWEST_BLIND = 5  # strokes made without looking, to show that a looked-at key is known
HESITATION = log(2.5)  # times the learner's usual time; the slowest letter of most typists takes about 2


class Verdict(StrEnum):
    MASTERED = "mastered"
    HABIT = "looks from habit"
    UNKNOWN = "not yet known"
    ERROR_PRONE = "error-prone"
    TOO_FEW = "too few"

    @property
    def needs_work(self) -> bool:
        return self not in (Verdict.MASTERED, Verdict.TOO_FEW)

    @property
    def mark(self) -> str:
        """One sign that stands for the verdict where there is no room for words."""
        return {Verdict.HABIT: "H", Verdict.UNKNOWN: "?", Verdict.ERROR_PRONE: "E"}.get(self, "")


class Judgement(NamedTuple):
    verdict: Verdict
    advice: str


MASTERED = Judgement(Verdict.MASTERED, "Typed well without looking. Ordinary practice will keep it so.")
ACCURATE = Judgement(Verdict.MASTERED, "Typed well. The covered-keyboard test shows if it is known by touch.")
HABIT = Judgement(Verdict.HABIT, "Known by touch already. Drill it with look penalties on, or hands covered.")
LOST = Judgement(Verdict.UNKNOWN, "Missed when not looking. Learn the reach from the home row, slowly.")
SOUGHT = Judgement(
    Verdict.UNKNOWN, "Seldom tried without looking. Drill it with eyes on the screen's keyboard."
)
HESITANT = Judgement(Verdict.UNKNOWN, "Found only after hesitating. Drill the reach until it comes at once.")
ERROR_PRONE = Judgement(
    Verdict.ERROR_PRONE, "Often missed. Slow down, check the finger, and drill for accuracy."
)
TOO_FEW = Judgement(Verdict.TOO_FEW, f"Fewer than {FEWEST_SAMPLES} tries. Practise it more before judging.")


def judge(tally: Tally, slowness: float, covered_typos: int | None) -> Judgement:
    """`covered_typos` is None if the key was in no covered-keyboard test."""
    if covered_typos is not None:
        return _by_covered_test(tally, covered_typos)
    if tally.samples < FEWEST_SAMPLES:
        return TOO_FEW
    looked = _reaches(tally.looks, tally.measured, LOOK_RATE)
    if looked and wilson(tally.looks, tally.measured)[0] > FALSE_ALARMS:
        if _reaches(tally.blind_misses, tally.blind, MISS_RATE):
            return LOST
        return HABIT if tally.blind - tally.blind_misses >= FEWEST_BLIND else SOUGHT
    if _reaches(tally.misses, tally.samples, MISS_RATE):
        return ERROR_PRONE
    if slowness > HESITATION:
        return HESITANT
    return MASTERED if tally.measured >= FEWEST_SAMPLES else ACCURATE


def _by_covered_test(tally: Tally, typos: int) -> Judgement:
    """The paper's table: two typos make a key difficult, and two looks make it looked at."""
    looked = _reaches(tally.looks, tally.measured, FALSE_ALARMS)
    if typos > FORGIVEN:
        return ERROR_PRONE if tally.measured > FORGIVEN and not looked else LOST
    if looked:
        return HABIT
    # Three right tries do not outweigh plain evidence of misses in practice.
    often_missed = tally.samples >= FEWEST_SAMPLES and wilson(tally.misses, tally.samples)[0] >= MISS_RATE
    return ERROR_PRONE if often_missed else MASTERED


def _reaches(count: int, samples: int, rate: float) -> bool:
    return count > FORGIVEN and count / samples >= rate
