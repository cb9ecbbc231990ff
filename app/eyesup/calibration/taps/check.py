"""The check that a learner's tap detector must pass, on taps and typing that its fit never saw."""

from enum import StrEnum, auto

import msgspec

LEAST_TAPS = 6
LEAST_QUIET_S = 4.0
LEAST_CAUGHT = 0.8
MOST_STRAYS_A_SECOND = 0.2
LEAST_PLACED = 0.7


class Fault(StrEnum):
    NO_SIGNAL = auto()
    TOO_FEW = auto()
    NO_TYPING = auto()
    MISSES = auto()
    FALSE_TAPS = auto()


ADVICE = {
    Fault.NO_SIGNAL: "No motion arrived at 30 samples a second or more. Check the connection.",
    Fault.TOO_FEW: "There were too few taps to be sure. At least 16 are needed.",
    Fault.NO_TYPING: "There was no typing to check against. At least ten seconds are needed.",
    Fault.MISSES: "Too many taps were missed. Tap more firmly, about as fast as a double click.",
    Fault.FALSE_TAPS: "Typing seemed like tapping. Lay a phone on something soft, further from the keyboard.",
}


class Check(msgspec.Struct, frozen=True):
    taps: int = 0
    caught: int = 0
    quiet_s: float = 0.0  # of typing, or of anything else but tapping
    keys: int = 0
    flagged: int = 0  # groups of two or more taps found in that time, with the veto off
    strays: int = 0  # single taps found in it
    placed: dict[str, tuple[int, int]] = {}  # for each head with labels: how many were right, of how many
    fault: Fault | None = None

    @property
    def passed(self) -> bool:
        return self.fault is None

    def knows(self, head: str) -> bool:
        right, tried = self.placed.get(head, (0, 0))
        return tried >= LEAST_TAPS and right >= LEAST_PLACED * tried

    def judged(self) -> "Check":
        faults = {
            Fault.TOO_FEW: self.taps < LEAST_TAPS,
            Fault.MISSES: self.caught < LEAST_CAUGHT * self.taps,
            Fault.NO_TYPING: self.quiet_s < LEAST_QUIET_S,
            Fault.FALSE_TAPS: self.flagged > 0 or self.strays > MOST_STRAYS_A_SECOND * self.quiet_s,
        }
        return msgspec.structs.replace(self, fault=next((fault for fault in faults if faults[fault]), None))
