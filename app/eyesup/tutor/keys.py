"""Typing on the keyboard: joins the lesson, the glance verdicts and the store into one live exercise."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from msgspec.structs import replace

from eyesup.keyboard.layout import Layout, load_layout
from eyesup.practice.attempt import LiveAttempt
from eyesup.practice.exercise import Exercise
from eyesup.practice.log import MOST_EVENTS, Attempt
from eyesup.practice.looks import gaps_ms
from eyesup.records.learners import new_id
from eyesup.signals.clock import now
from eyesup.signals.messages import KeyPress
from eyesup.tutor.curriculum import Curriculum
from eyesup.tutor.desk import Command, Desk
from eyesup.tutor.glances import Glances
from eyesup.tutor.notice import Cancel, Notice
from eyesup.tutor.sensors import kind_of

DRAFT_S = 1.0  # the most typing that a crash can lose, beside the save itself
VERDICT_WAIT_S = 1.0
SLEEP_S = 2.0  # the wall clock gains this much on the monotonic one only when it is set, or in sleep
TIMED_SHARE = 0.7  # typing for less of a timed test gives it up, or a short burst would set a record


class Finished(NamedTuple):
    attempt: Attempt
    remarks: list[str]


@dataclass(slots=True)
class _Run:
    """A live attempt, with what is known of it from outside."""

    live: LiveAttempt
    facts: dict[str, Any]
    began_s: float = 0.0

    def record(self, **facts: Any) -> Attempt:
        return self.live.record(**self.facts | facts)


class KeyTyping:
    def __init__(self, desk: Desk, curriculum: Curriculum, glances: Glances) -> None:
        self.changed: Notice[[]] = Notice()  # another exercise, a result, a pause or its end
        self.judged: Notice[[]] = Notice()  # a look has been marked on the sheet
        self.cued: Notice[[]] = Notice()
        self.result: Finished | None = None
        self._desk, self._curriculum, self._glances = desk, curriculum, glances
        self._run: _Run | None = None
        self._aside: _Run | None = None  # what a restart or a skip has put aside, until the next key
        self._timers: dict[str, Cancel] = {}
        self._wall_lead_s = 0.0
        self._in_view = self._caps_lock_seen = False
        glances.judged.connect(self._judge)
        glances.glanced.connect(self._cue)
        desk.learner_leaving.connect(self.put_away)
        desk.learner_changed.connect(self.start)
        desk.settings_changed.connect(self._follow_settings)
        desk.sensor_changed.connect(self._follow_sensor)
        desk.command.connect(self._obey)
        desk.closing.connect(glances.close)

    @property
    def attempt(self) -> LiveAttempt:
        if not self._run:
            self.start()
        assert self._run
        return self._run.live

    @property
    def layout(self) -> Layout:
        return load_layout(self._desk.settings.layout)

    @property
    def can_undo(self) -> bool:
        return self._aside is not None

    @property
    def seconds_left(self) -> float | None:
        limit, run = self.attempt.exercise.seconds, self._run
        return max(limit - (now() - run.began_s), 0) if limit and run and run.live.events else limit

    def start(self, exercise: Exercise | None = None) -> None:
        """Begin this exercise, or else the next of the learner's lesson."""
        self.put_away()
        self._begin(exercise or self._curriculum.next())

    def restart(self) -> None:
        """Begin the same text again. What was typed can be brought back until the next key."""
        if not self.attempt.exercise.test:
            self._set_aside(keep=not self._caps_lock_seen)
            self._begin(self.attempt.exercise)

    def skip(self) -> None:
        if self.result or not self.attempt.exercise.test:
            self._set_aside(keep=True)
            self._begin(self._curriculum.next())

    def undo(self) -> None:
        if self._aside:
            self._run, self._aside = self._aside, None
            self._watch_time(self._run)
            self.changed.emit()

    def put_away(self) -> None:
        """Save what has been typed, finished or not."""
        self._seal_aside()
        if self._is_under_way():
            self._seal()
        self._run = self.result = None

    def save_now(self) -> None:
        if self._run and self._is_under_way():
            self._save_draft(self._run)

    def show(self, in_view: bool) -> None:
        """The sensor is needed only while the exercise can be seen."""
        self._in_view = in_view
        if not in_view:
            self.pause()
            self._glances.rest()
        elif not self.result:
            self._glances.begin()

    def pause(self) -> None:
        if self._is_under_way() and not self.attempt.paused:
            self.attempt.pause()
            self.changed.emit()

    def type(self, press: KeyPress) -> None:
        self._edit(press, lambda live, time_ms: live.type(time_ms, press.text, press.number))

    def erase(self, press: KeyPress, word: bool) -> None:
        self._edit(press, lambda live, time_ms: live.erase(time_ms, press.number, word=word))

    def note_caps_lock(self) -> None:
        """Caps Lock has spoilt this attempt, so a restart leaves no trace of it."""
        self._caps_lock_seen = True

    def dispute(self, events: list[int]) -> None:
        """These events of the result were no look."""
        if self.result and (attempt_id := self.result.attempt.id):
            attempt = self.result.attempt
            self.result = self.result._replace(
                attempt=replace(attempt, disputed=(*attempt.disputed, *events))
            )
            self._desk.save(
                lambda store: store.attempts.dispute(attempt_id, events),
                lambda _: self._desk.attempt_saved.emit(),
            )
            self._glances.dispute(self.attempt.presses[index] for index in events)
            self.changed.emit()

    def _begin(self, exercise: Exercise) -> None:
        settings, layout, sensor = self._desk.settings, self.layout, self._desk.sensor
        live = LiveAttempt(
            exercise,
            stop_on_mistake=settings.stop_on_mistake,
            penalty=settings.penalty,
            can_type=layout.can_type,
        )
        self._run = _Run(live, {"id": new_id(), "layout": layout.name, "sensor": sensor and kind_of(sensor)})
        self.result, self._caps_lock_seen = None, False
        if self._in_view:
            self._glances.begin()
        self.changed.emit()

    def _edit(self, press: KeyPress, make: Callable[[LiveAttempt, int], None]) -> None:
        live, run = self.attempt, self._run
        if self.result or live.done or not run:
            return
        fresh, wall_lead_s = not live.events, time.time() - now()
        if fresh:
            run.began_s = press.time_s
        elif abs(wall_lead_s - self._wall_lead_s) > SLEEP_S:
            live.pause()
        self._wall_lead_s, paused = wall_lead_s, live.paused
        make(live, round((press.time_s - run.began_s) * 1000))
        if not live.events:
            return
        if not self._glances.judging:
            live.awaited.clear()
        if fresh:
            run.facts["started"] = datetime.now().astimezone().replace(microsecond=0)
            self._watch_time(run)
            self._desk.loop.post(self._seal_aside)
        if len(live.events) >= MOST_EVENTS // 2:
            live.stop()
        if live.done:
            self._finish(run)
        elif "draft" not in self._timers:
            self._later("draft", DRAFT_S, lambda: self._save_draft(run))
        if (fresh or paused) and not self.result:
            self.changed.emit()

    def _watch_time(self, run: _Run) -> None:
        if limit := run.live.exercise.seconds:
            self._later("time", limit - (now() - run.began_s), lambda: self._time_is_up(run, limit))

    def _time_is_up(self, run: _Run, limit_s: int) -> None:
        typed_ms = sum(filter(None, gaps_ms(run.record())))
        run.facts["unfinished"] = typed_ms < TIMED_SHARE * limit_s * 1000
        run.live.stop()
        self._finish(run)

    def _finish(self, run: _Run) -> None:
        if run.live.awaited:
            self._save_draft(run)
            self._later("verdicts", VERDICT_WAIT_S, self._show_result)
        else:
            self._show_result()

    def _judge(self, number: int, looked: bool | None) -> None:
        if not self._run or not self._is_under_way():
            return
        live = self._run.live
        live.judge(number, looked)
        self._run.facts["head_down_only"] = self._glances.head_down_only
        if looked:
            self.judged.emit()
        if not live.done:  # a look at the last word has brought it back
            self._cancel("verdicts")
        elif not live.awaited:
            self._show_result()

    def _cue(self) -> None:
        live = self.attempt
        if (
            self._in_view
            and self._is_under_way()
            and not live.paused
            and live.due not in live.exercise.watched
        ):
            self.cued.emit()

    def _show_result(self) -> None:
        self.result = self._seal()
        self.changed.emit()

    def _seal(self) -> Finished:
        assert self._run
        self._cancel(*self._timers)
        return self._keep(self._run)

    def _keep(self, run: _Run) -> Finished:
        attempt = run.record()
        self._desk.save_attempt(attempt)
        return Finished(attempt, self._curriculum.finished(run.live.exercise, attempt))

    def _set_aside(self, keep: bool) -> None:
        if self._run and self._is_under_way():
            run = self._run
            if run.live.done:
                self._seal()
                return
            self._cancel(*self._timers)
            self._seal_aside()
            run.live.pause()
            if keep:
                self._save_draft(run)
                self._aside = run
            else:
                self._desk.save(lambda store: store.drafts.discard(run.record()))

    def _seal_aside(self) -> None:
        run, self._aside = self._aside, None
        if run:
            self._keep(run)

    def _save_draft(self, run: _Run) -> None:
        learner_id, attempt = self._desk.learner.id, run.record()
        self._desk.save(lambda store: store.drafts.put(learner_id, attempt), key=attempt.id)

    def _is_under_way(self) -> bool:
        return bool(self._run and self._run.live.events and not self.result)

    def _follow_settings(self) -> None:
        """A new layout needs a new text. Other settings apply from the next exercise that is begun."""
        if self._run and self._run.facts["layout"] != self.layout.name:
            self.start()
        elif self._run and not self._run.live.events:
            self._begin(self._run.live.exercise)

    def _follow_sensor(self) -> None:
        """One attempt never holds the verdicts of two sensors."""
        if self._run and not self.result:
            exercise = self._run.live.exercise
            self.start(None if exercise.test and self._is_under_way() else exercise)

    def _obey(self, command: Command) -> None:
        actions = {Command.RESTART: self.restart, Command.NEXT: self.skip, Command.PAUSE: self.pause}
        if self._in_view and command in actions:
            actions[command]()

    def _later(self, name: str, seconds: float, call: Callable[[], object]) -> None:
        def fire() -> None:
            del self._timers[name]
            call()

        self._cancel(name)
        self._timers[name] = self._desk.loop.later(seconds, fire)

    def _cancel(self, *names: str) -> None:
        for name in names:
            if cancel := self._timers.pop(name, None):
                cancel()
