"""The rules of the course: when a key passes, what unlocks next, and how the speed goal moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from msgspec.structs import replace

from eyesup.keyboard.layout import Layout
from eyesup.lessons.history import COUNTED_STROKES, History, Result, middle
from eyesup.lessons.place import Place
from eyesup.lessons.steps import Step, steps
from eyesup.practice.strokes import Stroke

# These are set by judgement. docs/accuracy/course.md shows how simulated learners fare under them.
FEWEST_A_KEY = 3  # a gate judges COUNTED_STROKES, shared among its keys, but at least this many of each
ACCURACY, EASED_ACCURACY = 0.95, 0.9
STARTING_WPM, LOWEST_WPM, HIGHEST_WPM = 8.0, 4.0, 35.0
GOAL_SHARE = 0.9  # of the learner's own speed, since a new key is slower than the rest
RISE_WPM, EASING = 1.0, 0.9  # the goal's rise at an unlock, and its fall at each try of a stuck learner
PATIENCE = 3  # tries before the gate eases
MS_A_KEY_AT_1_WPM = 12_000


@dataclass(frozen=True, slots=True)
class Standing:
    """How some keys stand against their gate."""

    keys: str
    samples: int
    needed: int
    accuracy: float | None
    needed_accuracy: float
    wpm: float | None  # for each press, so that an accent or a Shift is no handicap
    goal_wpm: float

    @property
    def too_few(self) -> bool:
        return self.samples < self.needed

    @property
    def inaccurate(self) -> bool:
        return self.accuracy is not None and self.accuracy < self.needed_accuracy

    @property
    def slow(self) -> bool:
        return self.wpm is not None and self.wpm < self.goal_wpm

    @property
    def passes(self) -> bool:
        return not (self.too_few or self.inaccurate or self.slow or self.wpm is None)


class Course:
    """One learner on one layout."""

    def __init__(self, layout: Layout, place: Place, fixed_goal_wpm: float | None = None) -> None:
        self.layout, self.place, self.fixed_goal_wpm = layout, place, fixed_goal_wpm
        self.steps = steps(layout)
        self.history = History()

    @property
    def goal_wpm(self) -> float:
        return self.fixed_goal_wpm or self.place.goal_wpm or STARTING_WPM

    @property
    def open_steps(self) -> Sequence[Step]:
        unlocked = set(self.place.unlocked)
        last = max((i for i, step in enumerate(self.steps) if unlocked & set(step.keys)), default=0)
        return self.steps[: last + 1]

    @property
    def unlocked(self) -> str:
        return "".join(step.keys for step in self.open_steps)

    @property
    def next_step(self) -> Step | None:
        return next(iter(self.steps[len(self.open_steps) :]), None)

    def pending(self, among: Sequence[Step]) -> list[str]:
        """The gates of these steps that have not passed."""
        return [gate for step in among for gate in step.gates if not self.place.passed.keys() >= set(gate)]

    @property
    def focus(self) -> list[str]:
        """The gates that hold up the next step; at the end of the course, any that were skipped."""
        return self.pending(self.open_steps[-1:]) or self.pending(self.open_steps)[:1]

    def standing(self, gate: str) -> Standing:
        each = max(ceil(COUNTED_STROKES / len(gate)), FEWEST_A_KEY)
        strokes = [stroke for key in gate for stroke in self.history.counted(key, each)]
        return Standing(
            keys=gate,
            samples=len(strokes),
            needed=each * len(gate),
            accuracy=sum(not stroke.missed for stroke in strokes) / len(strokes) if strokes else None,
            needed_accuracy=EASED_ACCURACY if self.place.tries >= PATIENCE else ACCURACY,
            wpm=self.speed_wpm(strokes),
            goal_wpm=self.goal_wpm,
        )

    def speed_wpm(self, strokes: Sequence[Stroke]) -> float | None:
        times = [stroke.time_ms / self._presses(stroke.key) for stroke in strokes if stroke.time_ms]
        return MS_A_KEY_AT_1_WPM / middle(times) if times else None

    def take(self, result: Result) -> None:
        """Learn from an attempt: pass what now meets its gate, and unlock what follows."""
        self.history.add(result)
        before, own_wpm = len(self.place.passed), result.measures.wpm
        self.place = replace(self.place, seen_s=max(self.place.seen_s, result.started_s))
        if len(result.strokes) < COUNTED_STROKES:  # a false start neither earns nor eases anything
            return
        if result.measures.can_earn and own_wpm and result.kind != "text":
            if self.place.goal_wpm is None:
                self.start_goal(own_wpm)
            self._pass_gates(result.started_s + result.measures.seconds)
            if len(self.place.passed) > before:
                self._set_goal(max(self.goal_wpm, min(self.goal_wpm + RISE_WPM, GOAL_SHARE * own_wpm)))
        if result.kind == "course" and len(self.place.passed) == before and self.focus:
            self._count_try()

    def start_goal(self, own_wpm: float) -> None:
        self._set_goal(GOAL_SHARE * own_wpm)

    def award(self, keys: str, when_s: float) -> None:
        passed = dict.fromkeys(keys, int(when_s)) | self.place.passed
        self.place = replace(self.place, passed=passed, tries=0)

    def unlock_next(self) -> None:
        """Open the next step. Keys that have not passed stay in practice, but hold nothing up."""
        if step := self.next_step:
            self.place = replace(self.place, unlocked="".join(sorted(self.unlocked + step.keys)), tries=0)

    def _pass_gates(self, when_s: float) -> None:
        while True:
            earned = [gate for gate in self.pending(self.open_steps) if self.standing(gate).passes]
            if earned:
                self.award("".join(earned), when_s)
            if self.pending(self.open_steps[-1:]) or not self.next_step:
                return
            self.unlock_next()

    def _count_try(self) -> None:
        self.place = replace(self.place, tries=self.place.tries + 1)
        # Someone who stops looking gets slower, and must not be held to the speed they had before.
        if self.place.tries >= PATIENCE and any(self.standing(gate).slow for gate in self.focus):
            self._set_goal(self.goal_wpm * EASING)

    def _set_goal(self, wpm: float) -> None:
        if not self.fixed_goal_wpm:
            self.place = replace(self.place, goal_wpm=round(min(max(wpm, LOWEST_WPM), HIGHEST_WPM), 1))

    def _presses(self, key: str) -> int:
        return sum(1 + len(press.modifiers) for press in self.layout.presses(key)) or 1
