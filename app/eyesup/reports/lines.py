"""One line of figures for each key, finger or pair."""

from enum import StrEnum
from math import sqrt
from typing import TYPE_CHECKING

import msgspec

from eyesup.practice.interval import Z_95, wilson
from eyesup.practice.skill import FEWEST_SAMPLES
from eyesup.reports.table import Rate
from eyesup.reports.tally import Tally

if TYPE_CHECKING:
    from eyesup.reports.groups import Groups

LOG_TIME_SPREAD = 0.6  # about the standard deviation of one typist's log times on one key


class Trend(StrEnum):
    BETTER = "better"
    STEADY = "steady"
    WORSE = "worse"


class Line(msgspec.Struct, frozen=True):
    key: str  # a character, a pair of them, or a finger
    samples: int
    errors: int
    miss_rate: Rate | None
    measured: int  # the samples for which a sensor gave a verdict
    looks: int | None  # None is not measured
    look_rate: Rate | None
    median_ms: int | None
    instead: str | None
    trend: Trend | None  # None with too few samples


def rate(count: int, samples: int) -> Rate | None:
    if not samples:
        return None
    return Rate(*(round(share, 4) for share in (count / samples, *wilson(count, samples))))


def lines(groups: "Groups") -> dict[str, Line]:
    half = groups.sizes // 2
    earlier, later = groups.tallies(groups.earliest(half)), groups.tallies(groups.latest(half))
    medians, slips = groups.medians_ms(), groups.commonest_slips()
    return {
        name: line(name, tally, medians.get(name), slips.get(name), trend(earlier[name], later[name]))
        for name, tally in groups.tallies().items()
    }


def line(
    name: str,
    tally: Tally,
    median_ms: int | None = None,
    instead: str | None = None,
    trend: Trend | None = None,
) -> Line:
    return Line(
        key=name,
        samples=tally.samples,
        errors=tally.misses,
        miss_rate=rate(tally.misses, tally.samples),
        measured=tally.measured,
        looks=tally.looks if tally.measured else None,
        look_rate=rate(tally.looks, tally.measured),
        median_ms=median_ms,
        instead=instead,
        trend=trend,
    )


def trend(earlier: Tally, later: Tally) -> Trend | None:
    """Whether misses, looks and time together changed by more than chance, by Stouffer's sum of z-scores."""
    if later.samples < FEWEST_SAMPLES:
        return None
    changes = [
        _change(earlier.misses, earlier.samples, later.misses, later.samples),
        _change(earlier.looks, earlier.measured, later.looks, later.measured),
        _change(earlier.log_ms, earlier.timed, later.log_ms, later.timed, LOG_TIME_SPREAD),
    ]
    known = [change for change in changes if change is not None]
    if abs(sum(known)) <= Z_95 * sqrt(len(known)):
        return Trend.STEADY
    return Trend.WORSE if sum(known) > 0 else Trend.BETTER


def _change(before: float, first: int, after: float, second: int, spread: float = 0.0) -> float | None:
    """The z-score of the rise from before / first to after / second. With no spread, these are shares."""
    if not first or not second:
        return None
    share = (before + after) / (first + second)
    spread = spread or sqrt(share * (1 - share))
    return (after / second - before / first) / (spread * sqrt(1 / first + 1 / second)) if spread else None
