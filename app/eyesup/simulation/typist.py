"""A made-up typist who wears the glasses, looks where told, and leaves a labelled recording."""

from dataclasses import dataclass

import numpy as np

from eyesup.signals.block import ACC, GYRO, Block, Floats
from eyesup.signals.recording import RecordedKey, Recording
from eyesup.simulation.wearer import NOD_S, Aim, Wearer

REFERENCE_S = 3.0
BLINK_EVERY_S = 3.5
LOST_SHARE = 0.02  # of packets, in bursts of up to five
# How often each act comes in a lesson, with its least and most keys.
LESSON = {
    "screen": (0.34, 3, 12), "bottom": (0.06, 3, 6), "blink": (0.04, 3, 6), "think": (0.04, 1, 2),
    "lean": (0.02, 4, 10), "held": (0.1, 2, 8), "left": (0.04, 1, 4), "right": (0.04, 1, 4),
    "glance": (0.2, 1, 2), "eyes": (0.06, 1, 4), "flick": (0.06, 1, 1),
}  # fmt: skip
BRIEF = ("glance", "flick")  # down and up again for each key; a flick moves only the eyes
LOOKS = (*BRIEF, "held", "left", "right", "eyes")


@dataclass(frozen=True, slots=True)
class Person:
    key_s: float  # between honest keys
    depth_deg: float
    late_s: float  # in obeying a cue
    pulse: float
    decay_s: float
    signs: tuple[float, ...]  # of the ten channels
    rate_hz: int

    @staticmethod
    def draw(seed: int) -> "Person":
        rng = np.random.default_rng(seed)
        axes = ((1, 1, 1), (-1, -1, 1), (1, -1, -1), (-1, 1, -1))[seed % 4]
        return Person(
            key_s=12 / float(np.exp(rng.uniform(np.log(8), np.log(60)))),
            depth_deg=rng.uniform(10, 28),
            late_s=rng.uniform(0.3, 1.2),
            pulse=rng.uniform(111, 215),
            decay_s=rng.uniform(0.08, 0.17),
            signs=axes * 2 + (float(rng.choice([-1, 1])),) * 4,
            rate_hz=int(rng.choice([50, 100])),
        )


class Typist:
    """One sitting. It opens with a few seconds of reference, with the glasses at a new slant."""

    def __init__(self, person: Person, seed: int) -> None:
        self._person, self._rng = person, np.random.default_rng(seed)
        tilt_deg, hum = self._rng.uniform(-5, 15), 40.0 * (person.rate_hz == 100)
        self._wearer = Wearer(self._rng, tilt_deg, person.pulse, person.decay_s, hum=hum)
        self._aim = Aim()
        self.keys: list[RecordedKey] = []
        self.time_s = REFERENCE_S

    def act(self, kind: str, text: str, wait_s: float = 0.0) -> None:
        """Type some keys in one manner, beginning no sooner than `wait_s` from now."""
        person, uniform = self._person, self._rng.uniform
        if self._aim != Aim():
            self._turn(self.time_s + uniform(-0.1, 0.1), Aim())
            self.time_s += NOD_S / 2
        self.time_s += wait_s + person.late_s * bool(wait_s)
        for index, character in enumerate(text):
            gap_s = person.key_s * self._rng.lognormal(0, 0.3) * (1.3 if kind in LOOKS else 1)
            if kind in BRIEF:
                start_s, length_s = self.time_s + uniform(0.15, 0.4) + gap_s / 2, uniform(0.35, 0.7)
                self._turn(start_s, self._draw_aim(kind))
                self._turn(start_s + length_s, Aim())
                gap_s = start_s + length_s + uniform(-0.05, 0.3) - self.time_s
            elif not index and (aim := self._draw_aim(kind)) != Aim():
                self._turn(self.time_s + 0.2, aim)
                gap_s += 0.2 + NOD_S
            elif kind == "think":
                gap_s += uniform(0.8, 2.5)
            if kind == "blink" and uniform() < 2 * gap_s:
                self._wearer.close_eyes(self.time_s + uniform(0, gap_s))
            self.time_s += gap_s
            self.keys.append(RecordedKey(round(self.time_s, 2), character, kind in LOOKS, kind))

    def lesson(self, keys: int) -> None:
        """Type on, with looks and their look-alikes in no order."""
        kinds, until = list(LESSON), len(self.keys) + keys
        while len(self.keys) < until:
            kind = kinds[self._rng.choice(len(kinds), p=[share for share, _, _ in LESSON.values()])]
            self.act(kind, "e" * self._rng.integers(*LESSON[kind][1:], endpoint=True))

    def recording(self, background: Block | None = None) -> Recording:
        """All that was typed. `background` is real head motion, played to and fro beneath it."""
        rng, rate_hz = self._rng, self._person.rate_hz
        times = np.arange(round((self.time_s + 1) * rate_hz)) / rate_hz
        for time_s in np.cumsum(0.4 + rng.exponential(BLINK_EVERY_S, len(times) // rate_hz)):
            self._wearer.close_eyes(time_s)
        sway = np.zeros((len(times), 5)) if background is None else _sway(background, times)
        sway[:, 0] += rng.uniform(-1.5, 3) * times / 60  # slouching, and glasses that slip
        block = self._wearer.sense(times, sway)
        lost = np.convolve(rng.random(len(times)) < LOST_SHARE / 3, np.ones(rng.integers(1, 6)), "same") > 0
        block = Block(times, block.channels, block.values * self._person.signs).rows(~lost)
        return Recording(block, tuple(self.keys), block.times < REFERENCE_S)

    def _turn(self, time_s: float, aim: Aim) -> None:
        self._wearer.turn(time_s, aim)
        self._aim = aim

    def _draw_aim(self, kind: str) -> Aim:
        head, eyes = self._person.depth_deg * self._rng.uniform(0.75, 1.25), self._rng.uniform(0.8, 1.2)
        side = {"left": -1.0, "right": 1.0}.get(kind, 0.0)
        if kind in ("eyes", "flick"):
            return Aim(0.08 * head, 0, 1.15 * eyes)
        if kind in LOOKS:
            return Aim(head * (0.8 if kind == "glance" else 1), 12 * side, eyes, side)
        return {"bottom": Aim(0.15 * head, 0, 0.3 * eyes), "lean": Aim(-7 * eyes, 0, 0.15)}.get(kind, Aim())


def _sway(background: Block, times: Floats) -> Floats:
    x, y, z = background.pick(ACC).T
    angles = np.degrees([np.arctan2(y, -z), np.arctan2(x, np.hypot(y, z))])
    own, length_s = background.times - background.times[0], np.ptp(background.times)
    place = length_s - np.abs(times % (2 * length_s) - length_s)
    direction = np.where(times % (2 * length_s) < length_s, 1, -1)
    turned = [np.interp(place, own, angle - np.median(angle)) for angle in angles]
    return np.column_stack(
        turned + [direction * np.interp(place, own, rate) for rate in background.pick(GYRO).T]
    )
