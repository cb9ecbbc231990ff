"""The ten fingers, numbered from left to right."""

from enum import IntEnum


class Finger(IntEnum):
    LEFT_PINKY = 1
    LEFT_RING = 2
    LEFT_MIDDLE = 3
    LEFT_INDEX = 4
    LEFT_THUMB = 5
    RIGHT_THUMB = 6
    RIGHT_INDEX = 7
    RIGHT_MIDDLE = 8
    RIGHT_RING = 9
    RIGHT_PINKY = 10

    @property
    def title(self) -> str:
        """The finger's name in a sentence, such as "left ring"."""
        return self.name.lower().replace("_", " ")

    @property
    def is_left(self) -> bool:
        return self <= Finger.LEFT_THUMB
