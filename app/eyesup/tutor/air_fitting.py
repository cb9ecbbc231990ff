"""Cues each finger in turn, records the hands, and stores the fit."""

import gzip
from collections.abc import Callable, Sequence
from functools import partial

import msgspec

from eyesup.calibration.fingers import FAINT_FALLS_MM, PRESSES, PURPOSE, Cue, FingerFit, fit_fingers
from eyesup.devices.device import State, Status
from eyesup.devices.leap.recording import leap_bytes
from eyesup.keyboard.fingers import Finger
from eyesup.recognition.air.recogniser import AirRecogniser, HandsPicture
from eyesup.recognition.air.strokes import FingerStroke
from eyesup.recognition.recogniser import Relay
from eyesup.signals.block import Block
from eyesup.signals.hands import Hands
from eyesup.tutor.desk import Desk
from eyesup.tutor.jobs import Progress
from eyesup.tutor.notice import Notice

PATIENCE_S = 10.0  # a finger that cannot press is passed over

Fitted = tuple[FingerFit, bytes]  # with the packed recording


class FingerFitting:
    def __init__(self, desk: Desk, spec: str) -> None:
        self.changed: Notice[[]] = Notice()
        self.struck: Notice[[Finger]] = Notice()
        self.status, self.picture = Status(State.CONNECTING), HandsPicture()
        self.finger: Finger | None = None  # the one that is cued
        self.presses = 0
        self._desk = desk
        self._blocks: list[Block] = []
        self._cues: list[Cue] = []
        self._waited_s = 0.0
        self._watches = [
            desk.sensing.watch(spec, Relay, self._record),
            desk.sensing.watch(spec, partial(AirRecogniser, FAINT_FALLS_MM), self._sensed, self._take_status),
        ]

    @property
    def progress(self) -> float:
        return 1.0 if self.finger is None else (self.finger - 1 + self.presses / PRESSES) / len(Finger)

    def begin(self) -> None:
        self._blocks, self._cues = [], []
        self._cue(Finger.LEFT_PINKY, 0.0)

    def stop(self) -> None:
        self.finger = None

    def close(self) -> None:
        for watch in self._watches:
            watch.close()

    def work(self) -> Callable[[Progress], Fitted]:
        """The fit, to be run as a job."""
        return partial(_fit, self._blocks, self._cues)

    def keep(self, fitted: Fitted, then: Callable[[int], object]) -> None:
        (fit, recording), learner_id, encode = fitted, self._desk.learner.id, msgspec.json.encode
        summary = encode(
            {"cues": [(cue.finger, cue.start_s - self._blocks[0].times[0].item()) for cue in self._cues]}
        )
        self._desk.save(
            lambda store: store.calibrations.add(
                learner_id,
                PURPOSE,
                "leap",
                passed=fit.passed,
                summary=summary,
                model=encode(fit),
                recording=recording,
            ),
            then,
        )

    def _cue(self, finger: int, time_s: float) -> None:
        self.finger, self.presses, self._waited_s = Finger(finger) if finger <= len(Finger) else None, 0, 0.0
        if self.finger:
            self._cues.append(Cue(finger, time_s))
        self.changed.emit()

    def _record(self, block: Block) -> None:
        """The wait for a finger runs only while a hand is in view."""
        if self.finger and any(self.picture.hands):
            self._waited_s += min(block.times[-1] - self._blocks[-1].times[-1], 1) if self._blocks else 0
            self._blocks.append(block)
            if self._waited_s > PATIENCE_S:
                self._cue(self.finger + 1, float(block.times[-1]))

    def _sensed(self, event: object) -> None:
        if isinstance(event, HandsPicture):
            self.picture = event
        elif isinstance(event, FingerStroke):
            self.struck.emit(Finger(event.finger))
            self.presses += event.finger == self.finger
            if self.presses == PRESSES:
                self._cue(event.finger + 1, event.time_s)
        self.changed.emit()

    def _take_status(self, status: Status) -> None:
        self.status, self.picture = (
            status,
            self.picture if status.state is State.CONNECTED else HandsPicture(),
        )
        self.changed.emit()


def _fit(blocks: Sequence[Block], cues: Sequence[Cue], progress: Progress) -> Fitted:
    block = Block.join(blocks)
    fit = fit_fingers(Hands.of(block), cues)
    progress(0.5)
    return fit, gzip.compress(leap_bytes(block), compresslevel=6)
