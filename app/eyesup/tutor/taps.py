"""Turns gestures on the glasses or a phone into the desk's commands, once the learner has asked for it."""

from functools import partial
from typing import Any, ClassVar, Literal

import msgspec

from eyesup.calibration.taps.check import Check
from eyesup.calibration.taps.cues import PLACES
from eyesup.calibration.taps.kept import in_force
from eyesup.devices.device import State, Status
from eyesup.recognition.recogniser import Recogniser
from eyesup.recognition.taps.gestures import COMMAND_COUNTS, Gesture, Tap
from eyesup.records.calibrations import Calibration
from eyesup.records.documents import Document
from eyesup.records.store import Store, store_path
from eyesup.tutor.desk import Command, Desk
from eyesup.tutor.notice import Notice
from eyesup.tutor.sensing import Watch
from eyesup.tutor.sensors import kind_of

DEFAULT_COMMANDS: dict[str, Command | None] = {"2": Command.RESTART, "3": Command.NEXT}


class TapSettings(Document, frozen=True):
    name: ClassVar[str] = "taps"

    on: bool = False
    source: Literal["phone", "glasses"] = "phone"
    address: str = ""  # the phone's
    # By `gesture_name`, where they differ from the defaults.
    commands: dict[str, Command | None] = msgspec.field(default_factory=dict)


def gesture_name(count: int, place: str = "") -> str:
    return f"{count} {place}".strip()


class Taps:
    def __init__(self, desk: Desk) -> None:
        self.changed: Notice[[]] = Notice()  # the settings or the calibration
        self.status_changed: Notice[[]] = Notice()
        self.tapped: Notice[[Tap]] = Notice()
        self.gestured: Notice[[Gesture, Command | None]] = Notice()
        self.status = Status(State.STOPPED)
        self.muted = False  # while the wizard asks for taps, they are no commands
        self.check: Check | None = None  # of the calibration in force
        self._desk = desk
        self._watch: Watch | None = None
        self._watched: tuple[str | None, Calibration | None] = None, None
        desk.sensor_changed.connect(self.refresh)  # which a change of learner gives too
        self.refresh()

    @property
    def settings(self) -> TapSettings:
        return self._desk.read(TapSettings)

    @property
    def spec(self) -> str | None:
        """The device to listen to. The glasses are those that watch for glances, if any do."""
        settings, sensor = self.settings, self._desk.sensor
        if settings.source == "glasses":
            return sensor if sensor and kind_of(sensor) != "camera" else "meme"
        return f"phone:{settings.address}" if settings.address else None

    @property
    def places(self) -> tuple[str, ...]:
        """Those that this learner's check could tell apart."""
        head, places = PLACES[self.settings.source]
        return places if self.check and self.check.knows(head) else ()

    def gestures(self) -> list[tuple[int, str]]:
        """The count and place of each gesture that can be given a command."""
        return [(count, "") for count in COMMAND_COUNTS] + [(2, place) for place in self.places]

    def command_of(self, count: int, place: str = "") -> Command | None:
        return (DEFAULT_COMMANDS | self.settings.commands).get(gesture_name(count, place))

    def assign(self, count: int, place: str, command: Command | None) -> None:
        commands = self.settings.commands | {gesture_name(count, place): command}
        self._desk.write(msgspec.structs.replace(self.settings, commands=commands))

    def change(self, **changes: Any) -> None:
        self._desk.write(msgspec.structs.replace(self.settings, **changes))
        self.refresh()

    def refresh(self) -> None:
        """Listen as the settings and the stored calibrations now say."""
        desk, settings = self._desk, self.settings
        spec = self.spec if settings.on else None
        calibration = in_force(desk.store, desk.learner.id, settings.source) if spec else None
        if (spec, calibration) != self._watched:
            self._watched = spec, calibration
            self.check = msgspec.json.decode(calibration.summary, type=Check) if calibration else None
            if self._watch:
                self._watch.close()
            make = partial(_detector, calibration)
            self._watch = desk.sensing.watch(spec, make, self._take, self._note) if spec else None
            self._note(Status(State.CONNECTING if spec else State.STOPPED))
        self.changed.emit()

    def _note(self, status: Status) -> None:
        before, self.status = self.status, status
        if (before.state, before.message) != (status.state, status.message):  # not for the battery
            self.status_changed.emit()

    def _take(self, event: Tap | Gesture) -> None:
        if isinstance(event, Tap):
            self.tapped.emit(event)
            return
        command = None
        if event.is_command and not self.muted:
            command = self.command_of(event.count, event.place) or self.command_of(event.count)
        self.gestured.emit(event, command)
        if command:
            self._desk.command.emit(command)


def _detector(calibration: Calibration | None) -> Recogniser:
    """Runs in the sensing process, so that numpy and the network stay out of the window's."""
    from contextlib import closing

    from eyesup.calibration.taps.models import load_model
    from eyesup.recognition.taps.detector import TapDetector

    with closing(Store(store_path())) as store:
        return TapDetector(load_model(store, calibration))
