"""The one interface of all recognisers, which name the channels that they need and know no device."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from eyesup.signals.block import Block


class Recogniser(Protocol):
    def feed(self, block: "Block") -> Iterable[object]:
        """Take the next samples, and give any events that they complete."""

    def hear(self, message: object) -> Iterable[object]:
        """Take one of `signals.messages`, or whatever the window tells this recogniser."""


class Relay:
    """Gives the samples themselves as events, for live traces and for recording."""

    def feed(self, block: "Block") -> Iterable[object]:
        return (block,)

    def hear(self, message: object) -> Iterable[object]:
        return ()
