"""The check that a glance detector must pass before it may cost anyone a point."""

from enum import StrEnum, auto

import msgspec

LEAST_KEYS = 40  # of each class
LEAST_BLOCKS = 5
LEAST_CAUGHT = 0.8
MOST_FLAGGED = 0.02
LEAST_EYES_CAUGHT = 0.7  # below this, results say "head-down looks only"


class Fault(StrEnum):
    NO_SIGNAL = auto()
    TOO_FEW = auto()
    NO_DIFFERENCE = auto()
    MISSES = auto()
    ACCUSES = auto()
    TIMING = auto()


ADVICE = {
    Fault.NO_SIGNAL: "Many keys had no signal. Check the connection, or that the camera sees your face.",
    Fault.TOO_FEW: "There were too few keys to be sure. Add another round.",
    Fault.NO_DIFFERENCE: "Looking down and looking at the screen gave the same signal. "
    "Check that the traces move when you nod, then start again and follow each cue.",
    Fault.MISSES: "Too many looks were missed. Raise the screen or bring the keyboard closer, "
    "and keep looking down until you have typed the last key of a cue.",
    Fault.ACCUSES: "Some keys typed with your eyes up seemed like looks. "
    "Settle into your seat, look up as soon as a look is over, and add another round.",
    Fault.TIMING: "Only your typing speed told the two apart. Start again, and keep to one steady pace.",
}


class Check(msgspec.Struct, frozen=True):
    """Counts over keys whose blocks of time neither fitting nor tuning saw."""

    looks: int = 0
    caught: int = 0
    honest: int = 0
    flagged: int = 0
    eye_looks: int = 0  # cued with the head still; counted apart from `looks`
    eyes_caught: int = 0
    fault: Fault | None = None
    # For the plot: seconds, score (above zero is a look) and label of each key.
    keys: list[tuple[float, float, bool]] = []

    @property
    def passed(self) -> bool:
        return self.fault is None

    @property
    def head_down_only(self) -> bool:
        """Whether looks that leave the head still were caught poorly, or never tried."""
        return not self.eye_looks or self.eyes_caught < LEAST_EYES_CAUGHT * self.eye_looks

    def counts_fault(self) -> Fault | None:
        """What the counts alone say is wrong."""
        misses = self.caught < LEAST_CAUGHT * self.looks
        accuses = self.flagged > MOST_FLAGGED * self.honest
        if self.caught * self.honest < (self.flagged + 0.3 * self.honest) * self.looks:
            return Fault.NO_DIFFERENCE
        return Fault.MISSES if misses else Fault.ACCUSES if accuses else None
