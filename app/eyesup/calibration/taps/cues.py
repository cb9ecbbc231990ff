"""The tap wizard's script: where to double-tap, and when to type."""

from collections.abc import Sequence
from typing import NamedTuple

TAP_CUE_S, TYPING_S = 2.4, 14.0
REACH_S = 1.5  # more for the first cue of a round, when the hand has yet to leave the keyboard
ROUNDS = (5, 3)  # double taps on each place: those that are fitted, then those that are checked
PLACES = {  # for each source, the head that tells its places apart, and the places
    "phone": ("region", ("top-left", "top-right", "bottom-right", "bottom-left")),
    "glasses": ("direction", ("left", "right")),
}
TYPING_TEXT = "the quick brown fox jumps over the lazy dog and then naps in the warm sun"


class Cue(NamedTuple):
    place: str | None  # where to double-tap, which is also the taps' label; None asks for typing
    seconds: float


def script(places: Sequence[str]) -> list[Cue]:
    """Places come in turn, so that a slow change of grip cannot stand in for the place."""
    cues = []
    for repeats in ROUNDS:
        first, *others = list(places) * repeats
        cues += [Cue(first, TAP_CUE_S + REACH_S), *(Cue(place, TAP_CUE_S) for place in others)]
        cues.append(Cue(None, TYPING_S))
    return cues
