"""A learner's way through glance calibration: the rounds typed so far, their fit, and keeping it."""

import random
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from eyesup.calibration import kept
from eyesup.calibration.cues import round_of_cues
from eyesup.recognition.glance.messages import PITCH, family_of
from eyesup.recognition.recogniser import Relay
from eyesup.tutor.cued_round import CuedRound
from eyesup.tutor.desk import Desk
from eyesup.tutor.glances import FAMILIES
from eyesup.tutor.jobs import Progress
from eyesup.tutor.sensing import Watch
from eyesup.tutor.sensors import kind_of

if TYPE_CHECKING:
    from eyesup.signals.recording import Recording


class GlanceCalibration:
    def __init__(self, desk: Desk, earlier: int | None = None) -> None:
        """With the number of an earlier calibration, new rounds are added to that one."""
        self.summary: kept.Summary | None = None  # of the latest fit
        self.unfitted: list[Recording] = []
        self._desk = desk
        self._family = ""
        self._held: Watch | None = None
        self._earlier: dict[str, bytes] = {}  # the packed recordings so far, by family
        for each in desk.store.calibrations.all(desk.learner.id, kept.PURPOSE):
            if each.number == earlier:
                self._earlier[each.sensor] = desk.store.calibrations.recording(each.number)

    @property
    def has_rounds(self) -> bool:
        return bool(self.unfitted or self.summary)

    def new_round(self, spec: str) -> CuedRound:
        """The device stays connected from here until `close`, for the trial or another round."""
        held, self._held = self._held, self._desk.sensing.watch(spec, Relay, lambda _: None)
        if held:
            held.close()
        cued = CuedRound(self._desk, spec, round_of_cues(random.Random()))
        cued.finished.connect(partial(self._add, spec))
        return cued

    def start_again(self) -> None:
        self._earlier.clear()
        self.unfitted.clear()
        self.summary = None

    def work(self) -> Callable[[Progress], kept.Fitted]:
        """The job that fits and checks all the rounds."""
        return partial(kept.fit, self._earlier.get(self._family), list(self.unfitted))

    def keep(self, fitted: kept.Fitted) -> None:
        """Put the result in force. One that failed its check turns penalties off."""
        self.summary, self._earlier[self._family], self.unfitted = fitted.summary, fitted.recordings, []
        work = partial(kept.keep, learner_id=self._desk.learner.id, family=self._family, fitted=fitted)
        self._desk.save(work, lambda _: self._desk.sensor_changed.emit())

    def close(self) -> None:
        if self._held:
            self._held.close()

    def _add(self, spec: str, recording: "Recording") -> None:
        family = FAMILIES.get(kind_of(spec)) or family_of(recording.block.channels) or PITCH
        self.unfitted = [*self.unfitted, recording] if family == self._family else [recording]
        self._family = family


def go_back_to(desk: Desk, number: int) -> None:
    desk.save(lambda store: store.calibrations.choose(number), lambda _: desk.sensor_changed.emit())
