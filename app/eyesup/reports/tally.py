"""The totals that a verdict needs."""

from dataclasses import dataclass

from eyesup.practice.skill import Totals


@dataclass(slots=True)
class Tally(Totals):
    blind_misses: int = 0  # among strokes known to be made without looking

    @property
    def blind(self) -> int:
        return self.measured - self.looks
