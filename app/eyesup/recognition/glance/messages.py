"""What the window and the glance recogniser tell each other. Importing this loads no numpy."""

from typing import NamedTuple

GLASSES, CAMERA, PITCH = "glasses", "camera", "pitch"
WAIT_S = 0.3  # samples wanted after a key, to tell a blink from a look
DISPUTED = "disputed"  # the cue of a key that teaches the model and is never counted in the check


class Begin(NamedTuple):
    """A prompt is shown, and the learner faces the screen to read it."""

    time_s: float


class Dispute(NamedTuple):
    numbers: tuple[int, ...]  # of key presses that were not looks


class Retaught(NamedTuple):
    model: bytes  # JSON; it takes over in the middle of the sitting


class Sensed(NamedTuple):
    """The first samples have come, from this family of sensors."""

    family: str


class Judged(NamedTuple):
    number: int
    looked: bool | None


class Looking(NamedTuple):
    """Where the learner is looking now, whether or not they type. None is no signal."""

    down: bool | None


class Astray(NamedTuple):
    """Whether the signal has stopped resembling the calibration."""

    astray: bool


class Example(NamedTuple):
    """The answer to a dispute."""

    recording: bytes  # a plain recording


def family_of(channels: tuple[str, ...]) -> str | None:
    """Sensors of one family share calibrations. None is one that cannot see the head."""
    if {"acc_x", "acc_y", "acc_z"} <= set(channels):
        return GLASSES
    if "pitch" not in channels:
        return None
    return CAMERA if "lid" in channels else PITCH
