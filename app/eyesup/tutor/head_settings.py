"""What head typing stores for each learner."""

from typing import ClassVar, Literal, NamedTuple

from msgspec.structs import replace

from eyesup.recognition.head.pointer import Reach
from eyesup.records.documents import Document

MOUSE = "mouse"


class Size(NamedTuple):
    """Larger targets are fewer at a time, and more forgiving of a head that wanders."""

    slots: int  # in the candidate bar
    columns: int  # of a page of choices
    rows: int
    commands: tuple[str, ...]  # in the space bar's row; the menu takes those that do not fit
    slack: float  # how far a dwell may stray, as a share of the board


SIZES = {
    "normal": Size(6, 6, 4, ("menu", "rest", "space", "space", "delete", "undo"), 0.02),
    "large": Size(5, 4, 3, ("menu", "rest", "space", "delete", "undo"), 0.035),
    "largest": Size(4, 3, 2, ("menu", "space", "delete"), 0.05),
}


class HeadSettings(Document, frozen=True):
    name: ClassVar[str] = "head settings"

    source: str | None = None  # a sensor's spec, or MOUSE
    reach: Reach | None = None  # None until this source is calibrated
    fallback: tuple[str | None, Reach | None] | None = None  # the two above, while a new source is on trial
    sweeps: bool = True  # otherwise dwells on one cluster at a time
    dwell_s: float = 0.9
    smoothing_s: float = 0.15
    target_size: Literal["normal", "large", "largest"] = "normal"
    shake_recentres: bool = True

    @property
    def size(self) -> Size:
        return SIZES[self.target_size]

    def using(self, source: str | None, reach: Reach | None = None) -> "HeadSettings":
        """With this source from now on. Without its reach, calibration comes first."""
        return replace(self, source=source, reach=reach, fallback=None)


class HeadText(Document, frozen=True):
    name: ClassVar[str] = "head text"

    text: str = ""


class Phrases(Document, frozen=True):
    name: ClassVar[str] = "head phrases"

    phrases: tuple[str, ...] = ("Yes.", "No.", "Thank you.", "Please wait, I am writing.", "I need help.")
