"""Air typing as it runs: the Leap or the keys that stand in for it, free writing, and lessons."""

from functools import partial
from random import Random
from typing import ClassVar, Literal

from eyesup.calibration.fingers import stored_fit
from eyesup.devices.device import State, Status
from eyesup.keyboard.boards import HOME_POSITIONS
from eyesup.keyboard.fingers import Finger
from eyesup.keyboard.layout import Key, load_layout
from eyesup.recognition.air.fingering import certain, english_layout
from eyesup.recognition.air.gestures import THUMBS, Gesture
from eyesup.recognition.air.recogniser import AirRecogniser, HandsPicture
from eyesup.recognition.air.strokes import FingerStroke
from eyesup.records.documents import Document
from eyesup.tutor.air_composer import PAGE, Composer
from eyesup.tutor.air_lessons import LetterDrill, SentenceLesson
from eyesup.tutor.desk import Command, Desk
from eyesup.tutor.notice import Notice
from eyesup.tutor.sensing import Watch
from eyesup.tutor.writing import Writing

Mode = Literal["write", "sentences", "letters"]
COMMANDS = {
    Command.NEXT_CANDIDATE: Gesture.NEXT,
    Command.ACCEPT_CANDIDATE: Gesture.ACCEPT,
    Command.PAUSE: Gesture.START_OR_STOP,
}


class AirSensor(Document, frozen=True):
    name: ClassVar[str] = "air sensor"
    of_computer: ClassVar[bool] = True

    spec: str | None = None  # with none, only the keys stand in


class AirText(Document, frozen=True):
    name: ClassVar[str] = "air text"

    text: str = ""


class AirTyping:
    """The Leap is open only between `open` and `close`."""

    def __init__(self, desk: Desk) -> None:
        self.changed: Notice[[]] = Notice()
        self.pictured: Notice[[]] = Notice()
        self.struck: Notice[[Finger]] = Notice()
        self.desk = desk
        self.mode: Mode = "write"
        self.lesson: SentenceLesson | LetterDrill | None = None
        self.listening = False  # until then, hands can only ask to start
        self.status = Status(State.STOPPED)
        self.picture = HandsPicture()
        self._watch: Watch | None = None
        self._is_open = False
        self._random = Random()
        self._seat()
        desk.learner_leaving.connect(self._end_lesson)
        desk.learner_changed.connect(self._seat)
        desk.command.connect(self._obey)

    @property
    def sensor(self) -> str | None:
        return self.desk.read(AirSensor).spec

    @property
    def home_keys(self) -> list[Key]:
        return list(map(load_layout(self.desk.settings.layout).key, HOME_POSITIONS))

    def open(self) -> None:
        self.close()
        self._is_open, fit = True, stored_fit(self.desk.store, self.desk.learner.id)
        self._free.confusion = self.composer.confusion = fit.confusion
        self.composer.reload()
        if self.sensor:
            self.status = Status(State.CONNECTING)
            recogniser = partial(AirRecogniser, fit.falls_mm)
            self._watch = self.desk.sensing.watch(self.sensor, recogniser, self._sensed, self._take_status)
        self.changed.emit()

    def close(self) -> None:
        if self._watch:
            self._watch.close()
        if self.lesson:
            self.lesson.pause()
        self._watch, self._is_open, self.listening = None, False, False
        self.status, self.picture = Status(State.STOPPED), HandsPicture()

    def use_sensor(self, spec: str | None) -> None:
        self.desk.write(AirSensor(spec))
        self.open()

    def start(self, mode: Mode) -> None:
        """Go back to the free text, or begin a new lesson."""
        self._end_lesson()
        self.mode, self.composer = mode, self._free
        if mode == "sentences":
            self.lesson = SentenceLesson(self.desk, self._random)
            self.composer = Composer(
                self.desk, Writing("", self.lesson.follow), self._free.confusion, marks=()
            )
        else:
            self._free.reload()
        if mode == "letters":
            self.lesson = LetterDrill(self.desk, self._random, english_layout(self.desk.settings.layout))
        self.changed.emit()

    def press(self, text: str) -> bool:
        """Take a key of the real keyboard, and say whether it stands for anything."""
        fingers = [key.finger for key in self.home_keys if text in key.levels[:2]]
        if fingers or text == " ":
            finger = fingers[0] if fingers else Finger.RIGHT_THUMB
            self._strike(finger, tuple(certain([finger])[0]))
        elif text in [str(place + 1) for place in range(PAGE)]:
            self.pick((self.composer.chosen or 0) // PAGE * PAGE + int(text) - 1)
        elif text == "\n" and self.lesson:
            self.act(Gesture.ACCEPT)
        elif not text.isalnum() and not self.lesson:
            self.composer.add_mark(text)
            self.changed.emit()
        else:
            return False
        return True

    def act(self, gesture: Gesture) -> None:
        if gesture is Gesture.START_OR_STOP:
            self.listening = bool(self.sensor) and not self.listening
            if self.lesson:
                self.lesson.pause()
        elif self.is_composing:
            self.composer.act(gesture)
        elif gesture is Gesture.ACCEPT and self.lesson and self.lesson.result:
            self.start(self.mode)
        self.changed.emit()

    def pick(self, index: int) -> None:
        if self.is_composing:
            self.composer.accept(index)
            self.changed.emit()

    def move(self, step: int) -> None:
        self.composer.move(step)
        self.changed.emit()

    def clear(self) -> None:
        """Empty the free text, in a way that can be undone."""
        self._free.writing.change("")
        self.start("write")

    @property
    def is_composing(self) -> bool:
        return self.mode != "letters" and not (self.lesson and self.lesson.result)

    def _strike(self, finger: int, probabilities: tuple[float, ...]) -> None:
        self.struck.emit(Finger(finger))
        if finger in THUMBS:
            return self.act(THUMBS[finger])
        if self.is_composing:
            self.composer.strike(probabilities)
            if isinstance(self.lesson, SentenceLesson):
                self.lesson.note_stroke()
        elif isinstance(self.lesson, LetterDrill) and not self.lesson.result:
            self.lesson.strike(finger)
        return self.changed.emit()

    def _sensed(self, event: FingerStroke | Gesture | HandsPicture) -> None:
        if isinstance(event, HandsPicture):
            self.picture = event
            self.pictured.emit()
        elif isinstance(event, Gesture):
            if self.listening or event is Gesture.START_OR_STOP:
                self.act(event)
        elif self.listening:
            self._strike(event.finger, event.probabilities)

    def _take_status(self, status: Status) -> None:
        self.status = status
        if status.state is not State.CONNECTED:
            self.picture = HandsPicture()
        self.changed.emit()

    def _obey(self, command: Command) -> None:
        if self._is_open and command in COMMANDS:
            self.act(COMMANDS[command])
        elif self._is_open and self.lesson and command in (Command.NEXT, Command.RESTART):
            self.start(self.mode)

    def _end_lesson(self) -> None:
        if self.lesson:
            self.lesson.give_up()
        self.lesson = None

    def _seat(self) -> None:
        writing = Writing(self.desk.read(AirText).text, lambda text: self.desk.write(AirText(text)))
        self._free = Composer(self.desk, writing, stored_fit(self.desk.store, self.desk.learner.id).confusion)
        self.start(self.mode)
        if self._is_open:
            self.open()
