"""Head typing, live: poses move a pointer, and dwells on the board's targets write and command."""

from datetime import datetime
from math import inf
from typing import Any, NamedTuple

from msgspec.structs import replace

from eyesup.calibration.head import RangeFinder
from eyesup.devices.device import State, Status
from eyesup.errors import UserError
from eyesup.files.folders import home
from eyesup.recognition.decoder import shipped_lexicon
from eyesup.recognition.head.clusters import Point
from eyesup.recognition.head.geometry import SPACE_EDGE
from eyesup.recognition.head.index import index
from eyesup.recognition.head.network import WEIGHTS_FILE
from eyesup.recognition.head.pointer import Reach, Shake, Smoother
from eyesup.recognition.head.pose import Lost, Pose, PoseReader
from eyesup.recognition.layers import load_weights
from eyesup.tutor import head_pages as pages
from eyesup.tutor.desk import Command, Desk
from eyesup.tutor.head_board import BOARD, Dwell, Target, in_keys, pointed_at
from eyesup.tutor.head_practice import Practice
from eyesup.tutor.head_settings import MOUSE, HeadSettings, HeadText
from eyesup.tutor.head_words import Composer
from eyesup.tutor.notice import Cancel, Notice
from eyesup.tutor.sensing import Watch
from eyesup.tutor.writing import Writing

FORESEEN_SHARE = 0.6  # of the hold that ends a word
WAKING_S = 3.0  # and two dwells, to reach the second corner
TRIAL_S = 90.0  # a new source that chooses nothing in this time is given up, so that nobody is locked out
SECOND_SHAKE_S = 12.0  # within this, recentring has not helped, and the range is measured again


def warm_up() -> None:
    """Load the models now, rather than at the first word's end. Any thread may call it."""
    index(shipped_lexicon())
    load_weights(WEIGHTS_FILE)


class Message(NamedTuple):
    text: str = ""  # may hold {detail}
    detail: str = ""
    ok: bool = True


class HeadTyping:
    """Watches its source between `start` and `stop`. The window draws `page` and the pointer."""

    def __init__(self, desk: Desk) -> None:
        self.changed: Notice[[]] = Notice()
        self.moved: Notice[[]] = Notice()  # only the pointer or a hold has
        self.copying: Notice[[str]] = Notice()
        self.speaking: Notice[[str]] = Notice()
        self.scrolling: Notice[[int]] = Notice()  # by this many pages
        self.pressed: Notice[[]] = Notice()
        self.pictured: Notice[[Any]] = Notice()  # a device's preview
        self.desk, self.dwell = desk, Dwell()
        self.pointer: Point | None = None
        self.finder: RangeFinder | None = None  # while calibrating or recentring
        self.status = Status(State.STOPPED)
        self.lost = False
        self.message = Message()
        self.maker: pages.Maker = pages.keyboard
        self.sheet = 0
        self.practice: Practice | None = None
        self._watch: Watch | None = None
        self._running = False
        self._centre, self._smoother, self._shake = (0.0, 0.0), Smoother(), Shake()
        self._cancel_waking: Cancel = lambda: None
        self._cancel_trial: Cancel = lambda: None
        self._shaken_s = -inf
        self._seat()
        desk.learner_changed.connect(self._seat)
        desk.command.connect(self._obey)

    @property
    def settings(self) -> HeadSettings:
        return self.desk.read(HeadSettings)

    @property
    def is_awake(self) -> bool:
        return self.maker not in (pages.resting, pages.stirring)

    @property
    def needs_time(self) -> bool:
        """Whether a still mouse must go on being reported."""
        return bool(self.pointer and self.dwell.target and not self.dwell.spent)

    def start(self) -> None:
        self.stop()
        self.message = Message()
        self._running, source = True, self.settings.source
        if source and source != MOUSE:
            self.status, self.lost = Status(State.CONNECTING), True
            self._watch = self.desk.sensing.watch(
                source, PoseReader, self.take, self._take_status, self.pictured.emit
            )
            self.finder = RangeFinder(whole=self.settings.reach is None)
        # The window may have opened with nobody attending, so a head that is already set up starts at rest.
        self.open(pages.resting if self.finder and not self.finder.whole else pages.keyboard)
        self._refresh()

    def stop(self) -> None:
        if self._watch:
            self._watch.close()
        self._watch = self.finder = self.pointer = None
        self._running = self.lost = False
        self._cancel_waking()

    def take(self, event: Pose | Lost) -> None:
        was_lost, self.lost = self.lost, isinstance(event, Lost)
        if isinstance(event, Lost):
            self.leave()
        elif self.finder:
            self._find(self.finder, event)
        else:
            reach = self.settings.reach or Reach()
            turn = reach.place(event.right_deg - self._centre[0], event.up_deg - self._centre[1])
            if self._shake.completes(event.time_s, turn[0]) and self._heeds_shake(pointed_at(turn)):
                self.recentre(whole=event.time_s - self._shaken_s < SECOND_SHAKE_S)
                self._shaken_s = event.time_s
            else:
                self.point(
                    event.time_s,
                    pointed_at(self._smoother.smooth(event.time_s, turn, self.settings.smoothing_s)),
                )
        if was_lost != self.lost:
            self.changed.emit()

    def point(self, time_s: float, place: Point) -> None:
        self.pointer, settings = place, self.settings
        if self.composer.trail and self.maker is pages.keyboard and BOARD.holds(place):
            self.composer.trail.extend(time_s, in_keys(place))
        if target := self.dwell.follow(
            self.page.targets, time_s, place, settings.dwell_s, settings.size.slack
        ):
            self.press(target)
        elif self.dwell.share > FORESEEN_SHARE and in_keys(place)[1] >= SPACE_EDGE:
            self.composer.foresee()
        self.moved.emit()

    def leave(self) -> None:
        """The pointer is gone. A word in progress waits for it."""
        self.pointer = None
        self.dwell.interrupt()
        if self.finder:
            self.finder.interrupt()
        self.moved.emit()

    def press(self, target: Target) -> None:
        self._cancel_trial()
        self.change(fallback=None)
        self.message = Message()
        if target.act:
            target.act()
        self._refresh()
        self.pressed.emit()

    def open(self, maker: pages.Maker, *, settle: bool = False) -> None:
        self._cancel_waking()
        self.maker, self.sheet = maker, 0
        if settle:
            self.composer.settle()

    def next_sheet(self) -> None:
        self.sheet += 1

    def stir(self) -> None:
        self.open(pages.stirring)
        self._cancel_waking = self.desk.loop.later(WAKING_S + 2 * self.settings.dwell_s, self.rest)

    def rest(self) -> None:
        self.open(pages.resting)
        self._refresh()

    def toggle_rest(self) -> None:
        self.open(pages.resting if self.is_awake else pages.keyboard)
        self._refresh()

    def tell(self, message: Message) -> None:
        self.message = message
        self.changed.emit()

    def recentre(self, *, whole: bool = False) -> None:
        if self._watch:
            self.finder, self.pointer = RangeFinder(whole), None
            self.open(pages.keyboard if self.is_awake else pages.resting)
            self._refresh()

    def calibrate(self) -> None:
        self.recentre(whole=True)

    def change(self, **changes: Any) -> None:
        self.desk.write(replace(self.settings, **changes))

    def try_source(self, source: str) -> None:
        before = self.settings
        if source != before.source:
            self.desk.write(replace(before.using(source), fallback=(before.source, before.reach)))
            self._cancel_trial = self.desk.loop.later(TRIAL_S, self._end_trial)
            self.start()

    def toggle_practice(self) -> None:
        self.practice = None if self.practice else Practice()
        self.composer = Composer(self.desk, self.practice.writing if self.practice else self._writing)

    def copy(self) -> None:
        if text := self._text():
            self.message = Message("Copied to the clipboard.")
            self.copying.emit(text)

    def speak(self) -> None:
        if text := self._text():
            self.speaking.emit(text)

    def save(self) -> None:
        """Into a file named for the moment, since a file dialog cannot be worked by head."""
        if self._text():
            path = home() / "writing" / f"{datetime.now():%Y-%m-%d %H.%M.%S}.txt"
            try:
                path.parent.mkdir(exist_ok=True)
                self.composer.writing.save(path)
                self.message = Message("Saved as {detail}", str(path))
            except (UserError, OSError) as error:
                self.message = Message("Not saved: {detail}", str(error), ok=False)

    def _heeds_shake(self, place: Point) -> bool:
        """A quick sweep looks like a shake, but only while it is on the board."""
        return self.settings.shake_recentres and not (self.composer.trail and BOARD.holds(place))

    def _end_trial(self) -> None:
        if fallback := self.settings.fallback:
            self.desk.write(self.settings.using(*fallback))
            if self._running:
                self.start()

    def _text(self) -> str:
        if not (text := self.composer.writing.text.strip()):
            self.message = Message("Write something first.", ok=False)
        return text

    def _seat(self) -> None:
        self._cancel_trial()
        self._writing = Writing(self.desk.read(HeadText).text, lambda text: self.desk.write(HeadText(text)))
        self.practice = None
        self.composer = Composer(self.desk, self._writing)
        self._end_trial()  # one that a crash cut short
        (self.start if self._running else self._refresh)()

    def _take_status(self, status: Status) -> None:
        self.status = status
        if status.state is not State.CONNECTED:
            self.take(Lost())
        self.changed.emit()

    def _find(self, finder: RangeFinder, pose: Pose) -> None:
        cue = finder.cue
        finder.feed(pose)
        if finder.gave_up:
            self.message = Message("That turn was too small to measure. The range stays as it was.", ok=False)
        elif finder.cue is None and finder.whole:
            self.change(reach=finder.reach)
        if finder.gave_up or finder.cue is None:
            self.finder, self._centre, self._smoother = None, finder.centre, Smoother()
            self.pointer = pointed_at((0, 0))  # where the head is held, which must not start a word
        if not self.finder or finder.cue is not cue:
            self._refresh()
        self.moved.emit()

    def _obey(self, command: Command) -> None:
        words, awake = self.composer, self.is_awake
        if not self._running:
            return
        if command is Command.RECENTRE:
            self.recentre()
        elif command is Command.PAUSE:
            self.toggle_rest()
        elif command is Command.NEXT_CANDIDATE and awake:
            words.next_candidate()
        elif command is Command.ACCEPT_CANDIDATE and awake:
            words.end_word()
        self._refresh()

    def _refresh(self) -> None:
        if self.practice and not self.practice.step:
            self.toggle_practice()
            self.message = Message("Well done: that is the end of the practice.")
        self.page = self.maker(self)
        self.dwell.disarm(self.page.targets, self.pointer)
        self.changed.emit()
