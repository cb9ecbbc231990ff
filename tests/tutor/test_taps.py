import subprocess
import sys

import pytest

from eyesup.calibration.taps.models import calibrate
from eyesup.devices.device import State, Status
from eyesup.recognition.taps.gestures import Gesture, Tap
from eyesup.tutor.desk import Command
from eyesup.tutor.tap_lesson import READY_S, TapLesson
from eyesup.tutor.taps import Taps
from support.taps import cued


class Watched:
    """Stands in for the sensing process."""

    def __init__(self):
        self.specs = []

    def __call__(self, spec, make_recogniser, on_event, on_status):
        self.specs.append(spec)
        self.on_event, self.on_status = on_event, on_status
        return self

    def close(self):
        self.specs.pop()

    def gesture(self, count, place="", vetoed=False):
        self.on_event(Gesture((Tap(0, 5, 1, place=place),) * count, vetoed))


@pytest.fixture
def watched(desk, monkeypatch):
    monkeypatch.setattr(desk.sensing, "watch", Watched())
    return desk.sensing.watch


def test_taps_are_off_until_turned_on_and_for_that_learner_alone(desk, watched):
    taps = Taps(desk)
    taps.change(address="127.0.0.1:8080")
    assert (watched.specs, taps.status.state) == ([], State.STOPPED)
    taps.change(on=True)
    assert watched.specs == ["phone:127.0.0.1:8080"]
    taps.change(source="glasses")
    desk.use_sensor("simulated")
    assert watched.specs == ["simulated"]
    desk.seat(desk.store.learners.add("Bo"))
    assert watched.specs == []


def test_gestures_give_the_commands_that_the_learner_chose(desk, watched):
    taps, given = Taps(desk), []
    desk.command.connect(given.append)
    taps.change(on=True, source="glasses")
    for count in (1, 2, 3, 4):
        watched.gesture(count)
    watched.gesture(2, vetoed=True)
    taps.assign(3, "", None)
    watched.gesture(3)
    taps.muted = True
    watched.gesture(2)
    assert given == [Command.RESTART, Command.NEXT]


def test_a_place_that_passed_its_check_can_have_its_own_command(desk, watched):
    taps, given = Taps(desk), []
    desk.command.connect(given.append)
    taps.change(on=True, source="glasses")
    assert taps.places == ()
    calibrate(cued(("left", "right"))).keep(desk.store, desk.learner.id, "glasses")
    taps.refresh()
    assert taps.gestures() == [(2, ""), (3, ""), (2, "left"), (2, "right")]
    taps.assign(2, "left", Command.RECENTRE)
    watched.gesture(2, "left")
    watched.gesture(2, "right")
    assert given == [Command.RECENTRE, Command.RESTART]


def test_the_window_s_side_loads_no_numpy():
    code = "import sys, eyesup.tutor.taps; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_wizard_gives_again_a_cue_during_which_the_signal_was_lost(desk, watched):
    taps = Taps(desk)
    taps.change(on=True, source="glasses")
    watched.on_status(Status(State.CONNECTED))
    lesson, finished = TapLesson(desk, taps), []
    lesson.finished.connect(lambda: finished.append(lesson.done))
    lesson.start()
    desk.loop.advance(READY_S + 0.1)
    for state in (State.DISCONNECTED, State.CONNECTED):
        watched.on_status(Status(state))
    desk.loop.advance(lesson.cue.seconds)
    assert (lesson.done, lesson.cue.place) == (0, "left")
    desk.loop.advance(sum(cue.seconds for cue in lesson.cues))
    assert finished == [len(lesson.cues)] and len(watched.specs) == 1
