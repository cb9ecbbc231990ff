"""Reads and writes Leap recordings: JSON Lines of the service's messages."""

import numpy as np

from eyesup.devices.leap.frames import GREETING, parse_frame, to_hands, to_messages
from eyesup.errors import UserError
from eyesup.signals.block import Block
from eyesup.signals.hands import Hands

MOST_LINES = 500_000  # over an hour of frames
RESTART_GAP_S = 1.0  # stands for the unknown time that a restarted service was away


def is_leap_text(text: str) -> bool:
    return text[:1000].lstrip().startswith("{")


def parse_leap(text: str, source: str) -> Block:
    """The hand frames, in seconds from the first."""
    if text.count("\n") > MOST_LINES:
        raise UserError(f"{source}: has more than the limit of {MOST_LINES:,} lines")
    frames = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip() and (frame := parse_frame(line)):
                frames.append(frame)
        except ValueError as error:
            raise UserError(f"{source}, line {number}: is not a Leap frame: {error}") from error
    if not frames:
        raise UserError(f"{source}: holds no Leap frames")
    block = to_hands(frames).block()
    steps = np.diff(block.times, prepend=block.times[0])
    times = np.cumsum(np.where(steps < 0, RESTART_GAP_S, steps)).round(6)
    return Block(times, block.channels, block.values).rows(np.diff(times, prepend=-1) > 0)


def leap_bytes(block: Block) -> bytes:
    return b"\n".join([GREETING, *to_messages(Hands.of(block)), b""])
