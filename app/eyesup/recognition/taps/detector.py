"""The recogniser of taps: samples and key times in, taps and gestures out."""

import math

import numpy as np

from eyesup.recognition.taps.gate import GAP_S, IMPULSE_S, Motion, impulses, motions
from eyesup.recognition.taps.gestures import MAX_GAP_S, Counter, Gesture, Tap
from eyesup.recognition.taps.model import Judge, TapModel
from eyesup.recognition.taps.vector import AFTER_S, BEFORE_S, inputs
from eyesup.signals.block import ACC, GYRO, Block
from eyesup.signals.messages import KeyPress, KeyRelease, Tick
from eyesup.signals.recording import Recording

# An impulse's greatest peak may follow its first, and must then stand unbeaten for as long again.
SETTLING_S = max(AFTER_S, 2 * IMPULSE_S) + 0.01
KEPT_S = BEFORE_S + SETTLING_S + GAP_S
STALE_S = 1.5  # a command that arrives later than this, after a stalled link, would be a surprise
BATCH = 512  # impulses judged at once, which bounds the memory for a long recording


class TapDetector:
    def __init__(self, model: TapModel) -> None:
        self._judge, self._gain, self._counter = Judge(model), model.gain, Counter()
        self._recent: list[Block] = []
        self._judged_s = self._now_s = -math.inf

    def feed(self, block: Block, last: bool = False) -> list[Tap | Gesture]:
        """`last` says that no samples follow, so that nothing is left waiting for them."""
        if not len(block):
            return []
        block = Block.join(
            [*self._recent, Block(block.times, ACC + GYRO, self._gain * block.pick(ACC + GYRO))]
        )
        self._recent = [block.between(block.times[-1] - KEPT_S, math.inf)]
        runs = motions(block)
        events = [event for run in runs for event in self._follow(run, ended=last or run is not runs[-1])]
        return [event for event in events if not self._is_stale(event)]

    def hear(self, message: object) -> list[Tap | Gesture]:
        if isinstance(message, KeyPress | KeyRelease):
            self._counter.key(message.time_s)
        elif isinstance(message, Tick):
            self._now_s = message.time_s
            self._counter.forget_keys_before(self._now_s - STALE_S - 3 * MAX_GAP_S)
        return []

    def _follow(self, motion: Motion, ended: bool) -> list[Tap | Gesture]:
        times = motion.times
        if times[-1] < self._judged_s:
            return []
        open_from = max(0, len(times) - motion.span(SETTLING_S))
        settled_s = np.nextafter(times[-1], math.inf) if ended else times[open_from]
        rows, strengths = impulses(motion)
        due = np.flatnonzero((times[rows] >= self._judged_s) & (times[rows] < settled_s))
        self._judged_s = max(self._judged_s, settled_s)
        events: list[Tap | Gesture] = []
        for start in range(0, len(due), BATCH):
            batch = due[start : start + BATCH]
            for tap in self._judge.taps(inputs(motion, rows[batch]), times[rows[batch]], strengths[batch]):
                events += self._counter.tap(tap)
        # Where nothing waits to be judged, the gesture need not wait either.
        waiting = times[rows][times[rows] >= settled_s]
        events += self._counter.advance(waiting[0] if len(waiting) else times[-1])
        return [*events, *self._counter.close()] if ended else events

    def _is_stale(self, event: Tap | Gesture) -> bool:
        return isinstance(event, Gesture) and self._now_s - event.taps[-1].time_s > STALE_S


def gestures_in(recording: Recording, model: TapModel) -> list[Gesture]:
    detector = TapDetector(model)
    for number, key in enumerate(recording.keys):
        detector.hear(KeyPress(number, key.time_s, key.text))
    return [event for event in detector.feed(recording.block, last=True) if isinstance(event, Gesture)]
