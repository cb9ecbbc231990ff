"""The settings that every screen shares."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from eyesup.practice.log import Penalty
from eyesup.records.documents import Document


class Settings(Document, frozen=True):
    name: ClassVar[str] = "settings"

    layout: str = "us"
    stop_on_mistake: bool = False
    penalty: Penalty = "points"
    sound: bool = True
    show_keyboard: bool = True
    text_scale: Annotated[float, Meta(ge=0.5, le=4)] = 1.0
    theme: Literal["system", "light", "dark"] = "system"
    start_screen: str = "practice"
    welcomed: bool = False
    camera_offered: bool = False


class Sensor(Document, frozen=True):
    """Kept apart from the settings, which follow a pupil to other computers."""

    name: ClassVar[str] = "sensor"

    spec: str | None = None


class Seat(Document, frozen=True):
    name: ClassVar[str] = "seat"
    of_computer: ClassVar[bool] = True

    learner_id: str = ""  # who practised last
