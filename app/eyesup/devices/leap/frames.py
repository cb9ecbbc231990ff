"""The tracking service's JSON frames (protocol 6), which both routes and the recordings share."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import ArrayLike

from eyesup.signals.hands import DIGITS, SIDES, Hands

GREETING = b'{"version":6}'
MICROSECONDS = 1e6

Number = Annotated[float, Meta(ge=-1e6, le=1e6)]
Vector = tuple[Number, Number, Number]
Id = Annotated[int, Meta(ge=-(2**32), le=2**32)]
Timestamp = Annotated[float, Meta(ge=-1e18, le=1e18)]
NOWHERE = (np.nan, np.nan, np.nan)


class Hand(msgspec.Struct, rename="camel", gc=False):
    id: Id
    type: Literal["left", "right"]
    palm_position: Vector
    palm_normal: Vector
    direction: Vector


class Pointable(msgspec.Struct, rename="camel", omit_defaults=True, gc=False):
    id: Id
    hand_id: Id
    type: int | None = None  # early services leave it to the id's last digit
    tool: bool = False
    carp_position: Vector | None = None
    mcp_position: Vector | None = None
    pip_position: Vector | None = None
    dip_position: Vector | None = None
    btip_position: Vector | None = None
    tip_position: Vector | None = None

    @property
    def digit(self) -> int:
        return self.id % 10 if self.type is None else self.type

    @property
    def joints(self) -> list[Vector]:
        tip = self.btip_position or self.tip_position
        found = (self.carp_position, self.mcp_position, self.pip_position, self.dip_position, tip)
        return [joint or NOWHERE for joint in found]


class Frame(msgspec.Struct, gc=False):
    timestamp: Timestamp | None = None
    hands: list[Hand] | None = None
    pointables: list[Pointable] = []


_decode = msgspec.json.Decoder(Frame).decode


def parse_frame(message: str | bytes) -> Frame | None:
    """A frame, or None for a greeting or a notice. A malformed message raises ValueError."""
    try:
        frame = _decode(message)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from error
    if frame.hands is not None and frame.timestamp is None:
        raise ValueError("it has no timestamp")
    return None if frame.hands is None else frame


def to_hands(frames: Sequence[Frame]) -> Hands:
    """The frames as arrays, in seconds on the service's clock."""
    hands = Hands.unseen([(frame.timestamp or 0) / MICROSECONDS for frame in frames])
    joints = hands.joints
    for row, frame in enumerate(frames):
        # Of two hands on one side, the one that was seen first is written last and stays.
        for hand in sorted(frame.hands or (), key=lambda hand: -hand.id):
            digits = {p.digit: p for p in frame.pointables if p.hand_id == hand.id and not p.tool}
            if digits.keys() == set(range(len(DIGITS))):
                at = row, SIDES.index(hand.type)
                hands.ids[at], hands.palm[at] = hand.id, hand.palm_position
                hands.normal[at], hands.direction[at] = hand.palm_normal, hand.direction
                joints[at] = [digits[digit].joints for digit in range(len(DIGITS))]
    return hands


def to_messages(hands: Hands) -> Iterator[bytes]:
    """Each frame as the service would send it."""

    def vectors(rows: ArrayLike) -> list[Vector | None]:
        return [None if np.isnan(x + y + z) else (x, y, z) for x, y, z in np.asarray(rows).round(4).tolist()]

    for row, time_s in enumerate(hands.times):
        seen, pointables = [], []
        for side in np.flatnonzero(~np.isnan(hands.ids[row])):
            at = row, side
            hand_id = int(hands.ids[at])
            palm = vectors([hands.palm[at], hands.normal[at], hands.direction[at]])
            seen.append(Hand(hand_id, "right" if side else "left", *(v or NOWHERE for v in palm)))
            for digit, joints in enumerate(hands.joints[at]):
                places = vectors([*joints, joints[-1]])  # the tip has two names
                pointables.append(Pointable(hand_id * 10 + digit, hand_id, digit, False, *places))
        timestamp = round(time_s * MICROSECONDS)
        yield msgspec.json.encode(
            {"id": row, "timestamp": timestamp, "hands": seen, "pointables": pointables}
        )
