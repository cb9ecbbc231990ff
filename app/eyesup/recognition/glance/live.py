"""The live glance recogniser: a verdict for each key once its samples are in, and where the eyes are now."""

from collections import deque
from collections.abc import Iterator, Mapping

import msgspec
import numpy as np

from eyesup.errors import UserError
from eyesup.recognition.glance.frames import MEMORY_S, cut_frame, postures
from eyesup.recognition.glance.judge import Judge, Model
from eyesup.recognition.glance.messages import (
    DISPUTED,
    WAIT_S,
    Astray,
    Begin,
    Dispute,
    Example,
    Judged,
    Looking,
    Retaught,
    Sensed,
    family_of,
)
from eyesup.recognition.glance.sitting import REFERENCE_S, upper_posture
from eyesup.signals.block import Block
from eyesup.signals.messages import KeyPress, Tick
from eyesup.signals.plain import to_bytes
from eyesup.signals.recording import RecordedKey, Recording

PATIENCE_S = 0.8  # for late samples; an attempt waits a second for its last verdict
FIRST_REFERENCE_S, LEAST_REFERENCE_S = 1.5, 0.5
PROBE_S = 0.12  # how often the gaze is read between keys; a change must show twice running
PROBE_LAG_S = 0.12  # enough of what follows to know a blink
SHELF_S, SHELVED = 4.0, 75  # older samples are kept in pieces, five minutes in all, for disputes
ASTRAY_KEYS = 8  # in a row


class GlanceRecogniser:
    """`models` holds each family's model as JSON. With `family`, the sensor counts as one of that family."""

    def __init__(self, models: Mapping[str, bytes], family: str | None = None) -> None:
        self._models, self._family = models, family
        self._judge: Judge | None = None
        self._recent = Block(np.zeros(0), (), np.zeros((0, 0)))
        self._shelf: deque[Block] = deque(maxlen=SHELVED)
        self._waiting: deque[KeyPress] = deque()
        self._typed: deque[KeyPress] = deque(maxlen=4000)  # since the prompt was shown
        self._begun_s = self._probed_s = -np.inf
        self._reference: tuple[float, float] | None = None  # the span of the latest, since the prompt
        self._looking: bool | None = None
        self._probed: bool | None = None
        self._astray_keys = 0

    def feed(self, block: Block) -> Iterator[object]:
        if not len(block):
            return
        if self._judge is None:
            if not (family := self._family or family_of(block.channels)):
                raise UserError("This sensor gives neither acceleration nor pitch, so it cannot see a look.")
            model = self._models.get(family)
            self._judge = Judge(msgspec.json.decode(model, type=Model) if model else None, block)
            yield Sensed(family)
        self._recent = Block.join([self._recent, block]) if len(self._recent) else block
        latest_s = float(block.times[-1])
        yield from self._answer(latest_s - WAIT_S)
        if latest_s - self._probed_s >= PROBE_S:
            yield from self._probe(self._judge, latest_s)
        if (oldest_s := latest_s - MEMORY_S - 2 * PATIENCE_S) > self._recent.times[0] + SHELF_S:
            self._shelf.append(self._recent.between(-np.inf, oldest_s))
            self._recent = self._recent.between(oldest_s, np.inf)

    def hear(self, message: object) -> Iterator[object]:
        match message:
            case KeyPress(text=text) if text:
                self._waiting.append(message)
            case Tick(time_s):
                yield from self._answer(time_s - PATIENCE_S)
                if self._looking is not None and time_s - self._probed_s > PATIENCE_S:
                    self._looking = None
                    yield Looking(None)
            case Begin(time_s):
                self._begun_s, self._reference = time_s, None
                self._typed.clear()
            case Retaught(model) if self._judge:
                screen = self._judge.gaze.screen
                self._judge = Judge(msgspec.json.decode(model, type=Model), self._recent)
                self._judge.gaze.screen = screen
            case Dispute(numbers) if self._reference:
                yield Example(to_bytes(self._disputed(numbers, *self._reference)))

    def _answer(self, until_s: float) -> Iterator[object]:
        while self._waiting and self._waiting[0].time_s <= until_s:
            press = self._waiting.popleft()
            if self._judge is None:
                yield Judged(press.number, None)
                continue
            previous_s = self._typed[-1].time_s if self._typed else None
            if press.time_s >= self._begun_s:  # else it ends the exercise before
                if previous_s is None:
                    self._refer(self._judge, press.time_s)
                self._typed.append(press)
            yield Judged(press.number, self._judge.verdict(cut_frame(self._recent, previous_s, press.time_s)))
            was_astray = self._astray_keys >= ASTRAY_KEYS
            self._astray_keys = self._astray_keys + 1 if self._judge.astray else 0
            if was_astray != (self._astray_keys >= ASTRAY_KEYS):
                yield Astray(not was_astray)

    def _refer(self, judge: Judge, until_s: float) -> None:
        """Take the reference from the time spent reading, in part of which the hands were being placed."""
        read = self._recent.between(max(self._begun_s, until_s - REFERENCE_S), until_s)
        if len(read) and np.ptp(read.times) >= LEAST_REFERENCE_S:
            posture = upper_posture(postures(read), judge.gaze.geometry)
            if posture is not None:
                judge.refer(posture)
                self._reference = (float(read.times[0]), until_s)

    def _probe(self, judge: Judge, latest_s: float) -> Iterator[object]:
        self._probed_s = latest_s
        unreferred = not self._reference and (not self._typed or judge.gaze.screen is None)
        if unreferred and latest_s - max(self._begun_s, self._recent.times[0]) > FIRST_REFERENCE_S:
            self._refer(judge, latest_s)
        time_s = latest_s - PROBE_LAG_S
        down = judge.verdict(cut_frame(self._recent, time_s - PROBE_S, time_s), keep=False)
        if down == self._probed != self._looking:
            self._looking = down
            yield Looking(down)
        self._probed = down

    def _disputed(self, numbers: tuple[int, ...], start_s: float, end_s: float) -> Recording:
        """The exercise so far, with no label but on the disputed keys."""
        block = Block.join([*self._shelf, self._recent]).between(start_s, np.inf)
        keys = tuple(
            RecordedKey(press.time_s, "f", *((False, DISPUTED) if press.number in numbers else (None, "")))
            for press in self._typed
            if press.time_s >= block.times[0]
        )
        return Recording(block, keys, block.times < end_s)
