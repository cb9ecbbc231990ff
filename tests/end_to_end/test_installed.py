"""What any installation must do. EYESUP_PROGRAM names the one to try."""

import json
import subprocess
import time

import pytest

from eyesup.signals.plain import write_recording
from eyesup.simulation.typist import Typist
from support.glances import ADA, wizard_round
from support.x11 import PROGRAM, display, stored, wait_for


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words, stdin="": subprocess.check_output([*PROGRAM, *words], input=stdin, encoding="utf-8")


def test_a_lesson_is_typed_with_a_sensor_and_reported_on(run, tmp_path):
    write_recording(tmp_path / "round.csv", wizard_round())
    assert json.loads(run("calibrate", "glances", "round.csv", "--learner", "Ada"))["passed"]
    (typist := Typist(ADA, seed=5)).act("screen", "e" * 150)
    write_recording(tmp_path / "glasses.csv", typist.recording())
    (tmp_path / "text.txt").write_text("eyes up")

    def measured():
        time.sleep(2)
        x.type("eyes up", delay_ms=200)
        time.sleep(1.5)
        x.press("Return")
        return any(event.looked is False for attempt in stored() for event in attempt.events)

    with display() as x, x.tutor("--text", "text.txt", "--sensor", "glasses.csv"):
        wait_for(measured, timeout_s=60)  # the sensing process takes a moment to start
    run("report", "--learner", "Ada", "--output", "report.pdf")
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")


def test_the_shipped_models_are_there(run):
    assert json.loads(run("decode", "air", stdin='{"fingers": [4, 7, 3]}'))["candidates"][0] == "the"
    path = json.dumps({"path": [[0, 4, 0], [0.3, 4, 0], [0.8, 8, 0], [1.1, 8, 0]]})
    assert json.loads(run("decode", "head", stdin=path))["candidates"][0] == "to"
