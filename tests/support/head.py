"""A made-up person who works the Head screen by turning their head, and the sensor that sees them."""

from types import SimpleNamespace

import numpy as np

from eyesup.devices.device import State, Status
from eyesup.recognition.head.clusters import CLUSTER_OF, CLUSTERS, KEYS
from eyesup.signals.block import Block
from eyesup.tutor.head_board import from_reach, on_board

RATE_HZ = 30
READING = (0.5, -0.1)  # the text, above the board


class Person:
    """Stands in for the sensing process: their yaw and pitch go through the recogniser that is asked for."""

    def __init__(self, desk):
        self.head, self.time_s, self.watching = None, 0.0, []
        self.centre = np.array([6.0, -4.0])  # degrees to the right and up: the camera is to one side
        self.turn = np.zeros(2)  # from -1 to 1 of their reach, rightward and downward
        self._random = np.random.default_rng(3)
        desk.sensing.watch = self._watch

    def _watch(self, spec, make_recogniser, on_event, on_status, on_preview):
        self.watching.append(spec)
        self._recogniser, self._on_event, self.on_status = make_recogniser(), on_event, on_status
        self._connected = False
        return SimpleNamespace(close=lambda: self.watching.remove(spec))

    def _frame(self, yaw, pitch):
        self.time_s += 1 / RATE_HZ
        if not self._connected:
            self._connected = True
            self.on_status(Status(State.CONNECTED))
        block = Block.of(self.time_s, {"yaw": yaw, "pitch": pitch})
        for event in self._recogniser.feed(block) if self.watching else ():
            self._on_event(event)

    def turn_to(self, turn, seconds=0.4):
        start, frames = self.turn, round(seconds * RATE_HZ)
        for phase in np.arange(1, frames + 1) / frames:
            x, y = self.turn = start + (np.array(turn) - start) * phase**2 * (3 - 2 * phase)
            reached = x * (18 if x > 0 else 12), -y * (7 if y > 0 else 10)  # a lopsided range
            right, up = self.centre + reached + self._random.normal(0, 0.15, 2)
            self._frame(-right, up)

    def look_at(self, place, seconds=0.4):
        self.turn_to((np.array(place) - 0.5) / (np.array(from_reach((1, 1))) - 0.5), seconds)

    def stay(self, seconds):
        self.turn_to(self.turn, seconds)

    def vanish(self, seconds):
        for _ in range(round(seconds * RATE_HZ)):
            self._frame(np.nan, np.nan)

    def shake(self):
        for side in (*(-0.5, 0.5) * 3, 0):
            self.turn_to((side, self.turn[1]), 0.3)

    def follow_cues(self):
        self.stay(0.1)
        while finder := self.head.finder:
            self.turn_to(finder.cue.value)
            assert self.time_s < 1e4, "calibration never ended"

    def hold(self, place):
        """Stay there until something is chosen."""
        pressed = []
        stop = self.head.pressed.connect(lambda: pressed.append(place))
        self.look_at(place)
        for _ in range(5 * RATE_HZ):
            if pressed:
                return stop()
            self.stay(1 / RATE_HZ)
        raise AssertionError(f"nothing was chosen at {place}")

    def choose(self, *labels):
        for label in labels:
            while label not in self.labels and "More" in self.labels and self.head.sheet < 9:
                self.choose("More")
            assert label in self.labels
            box = self.head.page.targets[self.labels.index(label)].box
            self.look_at(READING)
            self.hold((box.left + box.width / 2, box.top + box.height / 2))

    @property
    def labels(self):
        return [target.label for target in self.head.page.targets]

    def begin(self, letter):
        self.look_at(READING)
        self.hold(on_board(KEYS[letter]))

    def glide(self, letters):
        for letter in letters:
            self.look_at(on_board(KEYS[letter]), 0.5)
            self.stay(0.2)

    def finish(self, letter):
        self.hold(on_board((KEYS[letter][0], 3)))

    def sweep(self, *words):
        for word in words:
            self.begin(word[0])
            self.glide(word[1:])
            self.finish(word[-1])

    def dwell_on(self, letters):
        self.choose(*(CLUSTERS[CLUSTER_OF[letter]] for letter in letters))

    def spell(self, letters):
        for letter in letters:
            self.dwell_on(letter)
            self.choose(letter)
