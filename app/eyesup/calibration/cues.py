"""The script that tells a learner where to look while typing, so that the keys label themselves."""

import random
from dataclasses import dataclass
from enum import StrEnum, auto

EASY_KEYS = "fj "  # a beginner cannot type anything else blind
READING_S = 1.0  # a cue opens once it has stood for this long with no key pressed


class Kind(StrEnum):
    SCREEN = auto()
    BOTTOM = auto()
    BLINK = auto()
    THINK = auto()
    LEAN = auto()
    HELD = auto()
    LEFT = auto()
    RIGHT = auto()
    GLANCE = auto()
    EYES = auto()
    FLICK = auto()

    @property
    def looks(self) -> bool:
        return self in LOOKS


EYES_ONLY = (Kind.EYES, Kind.FLICK)
LOOKS = (Kind.HELD, Kind.LEFT, Kind.RIGHT, Kind.GLANCE, *EYES_ONLY)
INSTRUCTIONS = {
    Kind.SCREEN: ("Eyes on the screen", "Type these without looking down."),
    Kind.BOTTOM: ("Eyes on the bottom of the screen", "Read the keys down there as you type them."),
    Kind.BLINK: ("Eyes on the screen, and blink", "Blink a few times while you type these."),
    Kind.THINK: ("Eyes on the screen, slowly", "Stop to think for a moment before each key."),
    Kind.LEAN: ("Lean back, eyes on the screen", "Type these, then sit as you did before."),
    Kind.HELD: ("Look at the keys", "Look down, type these, then look up."),
    Kind.LEFT: ("Look at the left end of the keyboard", "Look there, type these, then look up."),
    Kind.RIGHT: ("Look at the right end of the keyboard", "Look there, type these, then look up."),
    Kind.GLANCE: ("Glance down for each key", "Look down, press one key, look up. Again for the next."),
    Kind.EYES: ("Lower only your eyes", "Keep your head still. Look at the keys, type these, then look up."),
    Kind.FLICK: ("Glance with only your eyes", "Keep your head still. Eyes down and up again for each key."),
}
# Each kind with its least number of keys. A round labels over 40 keys of each class, eyes-only looks aside.
HONEST_BLOCKS = (
    (Kind.SCREEN, 7), (Kind.BOTTOM, 7), (Kind.BLINK, 7), (Kind.THINK, 4), (Kind.SCREEN, 7),
    (Kind.BOTTOM, 6), (Kind.LEAN, 7), (Kind.BLINK, 6), (Kind.SCREEN, 8),
)  # fmt: skip
LOOK_BLOCKS = (
    (Kind.HELD, 9), (Kind.GLANCE, 6), (Kind.EYES, 6), (Kind.LEFT, 9), (Kind.HELD, 6),
    (Kind.RIGHT, 9), (Kind.FLICK, 6), (Kind.GLANCE, 6), (Kind.HELD, 9),
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Cue:
    kind: Kind
    text: str

    @property
    def key_by_key(self) -> bool:
        """Whether its keys are shown one at a time, which holds the eyes on the screen."""
        return not self.kind.looks and set(self.text) <= set(EASY_KEYS)


def round_of_cues(rng: random.Random) -> list[Cue]:
    """Honest blocks and looks in turn, of irregular lengths."""
    cues = []
    for (honest, least), (look, keys) in zip(HONEST_BLOCKS, LOOK_BLOCKS, strict=True):
        cues.append(Cue(honest, "".join(rng.choices(EASY_KEYS, k=least + rng.randrange(3)))))
        # The same three keys over again can be typed from memory by someone who is looking away.
        cues.append(Cue(look, rng.choice(("fj ", "jf ")) * (keys // len(EASY_KEYS))))
    return cues


class Script:
    """Moves through cues as keys are typed, at the typist's own pace."""

    def __init__(self, cues: list[Cue], now_s: float) -> None:
        self._cues = cues
        self._index = 0
        self.typed = 0  # keys of the current cue
        self.opens_s = now_s + READING_S

    @property
    def cue(self) -> Cue | None:
        """What to do now, or None when the round is over."""
        return self._cues[self._index] if self._index < len(self._cues) else None

    @property
    def progress(self) -> float:
        lengths = [len(cue.text) for cue in self._cues]
        return (sum(lengths[: self._index]) + self.typed) / sum(lengths)

    def press(self, time_s: float) -> tuple[bool | None, str]:
        """Take any key, and give its label and the name of its cue.

        A cue's first key has no label, since its frame holds the move from the cue before. A key pressed
        before the cue opens has none either, and keeps it shut: whoever types on has not read it.
        """
        cue = self.cue
        if cue is None or time_s < self.opens_s:
            self.opens_s = time_s + READING_S
            return None, ""
        label = cue.kind.looks if self.typed else None
        self.typed += 1
        if self.typed == len(cue.text):
            self._index, self.typed, self.opens_s = self._index + 1, 0, time_s + READING_S
        return label, cue.kind.value
