"""The tap wizard's run: gives the cues in time, records the answers, and keeps the fit."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from eyesup.calibration.taps.cues import PLACES, Cue, script
from eyesup.calibration.taps.kept import Outcome
from eyesup.devices.device import State, Status
from eyesup.recognition.recogniser import Relay
from eyesup.signals.clock import now
from eyesup.signals.messages import KeyPress
from eyesup.tutor.desk import Desk
from eyesup.tutor.jobs import Progress
from eyesup.tutor.notice import Cancel, Notice
from eyesup.tutor.sensing import Watch
from eyesup.tutor.taps import Taps

if TYPE_CHECKING:
    from eyesup.signals.block import Block

READY_S = 2.0  # before the first cue
RETRY_S = 0.5


class TapLesson:
    def __init__(self, desk: Desk, taps: Taps) -> None:
        self.moved: Notice[[]] = Notice()
        self.finished: Notice[[]] = Notice()
        self.source = taps.settings.source
        self.cues = script(PLACES[self.source][1])
        self.cue: Cue | None = None  # None before the first, after the last, and while there is no signal
        self._desk, self._taps, self._learner_id = desk, taps, desk.learner.id
        self._watch: Watch | None = None
        self._cancel: Cancel = lambda: None
        self._blocks: list[Block] = []
        self._keys: list[KeyPress] = []
        self._given: list[tuple[float, Cue]] = []
        self._broken = False  # whether the signal was lost during this cue

    @property
    def done(self) -> int:
        """How many cues have been answered."""
        return len(self._given)

    def start(self) -> None:
        self.stop()
        self._blocks, self._keys, self._given = [], [], []
        if spec := self._taps.spec:
            self._watch = self._desk.sensing.watch(spec, Relay, self._blocks.append, self._note)
        self._cancel = self._desk.loop.later(READY_S, self._give)
        self.moved.emit()

    def stop(self) -> None:
        self._cancel()
        if self._watch:
            self._watch.close()
        self._watch, self.cue, self._cancel = None, None, lambda: None

    def press(self, key: KeyPress) -> None:
        if self.cue and not self.cue.place:
            self._keys.append(key)

    def work(self) -> Callable[[Progress], Outcome]:
        """The fit, as a job."""
        return partial(_fit, self._blocks, self._keys, self._given)

    def keep(self, outcome: Outcome) -> None:
        keeping = partial(outcome.keep, learner_id=self._learner_id, sensor=self.source)
        self._desk.save(keeping, lambda _: self._taps.refresh())

    def _give(self) -> None:
        if self.done == len(self.cues):
            self.stop()
            self.finished.emit()
            return
        if self._taps.status.state is State.CONNECTED:
            self.cue = cue = self.cues[self.done]
            self._broken = False
            self._cancel = self._desk.loop.later(cue.seconds, partial(self._end, now(), cue))
        else:
            self.cue, self._cancel = None, self._desk.loop.later(RETRY_S, self._give)
        self.moved.emit()

    def _note(self, status: Status) -> None:
        self._broken = self._broken or status.state is not State.CONNECTED

    def _end(self, start_s: float, cue: Cue) -> None:
        """A cue during which the signal was lost is given again."""
        if not self._broken:
            self._given.append((start_s, cue))
        self._give()


def _fit(blocks: "list[Block]", keys: list[KeyPress], given: list[tuple[float, Cue]], _: Progress) -> Outcome:
    from eyesup.calibration.taps.models import calibrate, cued_recording

    return calibrate(cued_recording(blocks, keys, given))
