"""How hot a key is on a heat map, by errors, time or looks."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from eyesup.keyboard.layout import Layout
from eyesup.practice import skill
from eyesup.practice.skill import FEWEST_SAMPLES, Totals
from eyesup.reports.verdicts import HESITATION

HOTTEST_MISS_RATE = 0.25
HOTTEST_LOOK_RATE = 0.6


class Measure(StrEnum):
    ERRORS = "Errors"
    TIME = "Time"
    LOOKS = "Looks"


class Heat(NamedTuple):
    level: float  # 0 to 1, on one scale for every learner
    label: str


def value(totals: Totals, measure: Measure) -> float | None:
    """A percentage, or for time, milliseconds."""
    if measure is Measure.TIME:
        return totals.time_ms
    count, tries = (
        (totals.misses, totals.samples) if measure is Measure.ERRORS else (totals.looks, totals.measured)
    )
    return 100 * count / tries if tries else None


def heat_by_key(keys: Mapping[str, Totals], measure: Measure) -> dict[str, Heat]:
    """A key with too few samples has none."""
    whole = skill.overall(keys.values())
    found = {}
    for key, totals in keys.items():
        if measure is Measure.ERRORS and totals.samples >= FEWEST_SAMPLES:
            found[key] = _share(totals.misses / totals.samples, HOTTEST_MISS_RATE)
        elif measure is Measure.LOOKS and totals.measured >= FEWEST_SAMPLES:
            found[key] = _share(totals.looks / totals.measured, HOTTEST_LOOK_RATE)
        elif measure is Measure.TIME and totals.timed and totals.samples >= FEWEST_SAMPLES:
            level = skill.slowness(totals, whole) / HESITATION
            found[key] = Heat(min(max(level, 0), 1), f"{totals.time_ms:.0f}")
    return found


def plain_characters(layout: Layout) -> dict[str, str]:
    """What each key types on its own, by position. A keyboard's heat map shows these."""
    return {key.position: key.levels[0] for key in layout.keys if key.levels[0]}


def _share(rate: float, hottest: float) -> Heat:
    return Heat(min(rate / hottest, 1), f"{rate:.0%}")
