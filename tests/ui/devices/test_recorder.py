import json

import pytest
from PySide6.QtWidgets import QFileDialog, QPushButton

from eyesup.calibration.cues import Cue, Kind
from eyesup.devices.recordings import read_recording
from support.calibrating import wait_until


@pytest.fixture
def panel(window, monkeypatch):
    monkeypatch.setattr("eyesup.tutor.cued_round.REFERENCE_S", 0.2)
    screen = window.show_screen("devices")
    screen.tabs.setCurrentIndex(3)
    assert not screen.panels["Record"].free.isEnabled()
    window.desk.use_sensor("simulated")
    return screen.panels["Record"]


@pytest.fixture
def answer(monkeypatch):
    return lambda module, path: monkeypatch.setattr(
        f"eyesup.ui.devices.{module}.file_to_save", lambda *_, **__: path
    )


def test_a_recording_that_cannot_be_saved_is_saved_elsewhere(window, panel, qtbot, answer, tmp_path):
    (tmp_path / "taken").touch()
    answer("recorder", tmp_path / "taken/run.csv")
    answer("saving", tmp_path / "run.csv")
    panel.free.click()
    page = window.pages[-1]
    wait_until(lambda: page.round.script)
    qtbot.keyClicks(window.focusWidget(), "a, b")
    page.stop.click()
    wait_until(lambda: "cannot be written" in window.banner.text.text())
    window.banner.findChild(QPushButton).click()
    wait_until(lambda: "is saved" in window.banner.text.text())
    recording = read_recording(tmp_path / "run.csv")
    assert [(key.text, key.looked) for key in recording.keys] == [(key, None) for key in "a, b"]
    assert recording.reference[0]
    assert len(recording.block.channels) == 10


def test_a_recording_saved_where_offered_is_erased_with_its_learner(window, panel, home, cli, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda _, title, offered, patterns: (offered, ""))
    panel.free.click()
    page = window.pages[-1]
    wait_until(lambda: page.round.script)
    page.stop.click()
    wait_until(lambda: "is saved" in window.banner.text.text())
    assert len(list(home.rglob("*.csv"))) == 1
    cli("learner", "erase", "Ada", "--yes")
    assert not list(home.rglob("*.csv"))


def test_a_study_keeps_every_run_and_exports_the_finished(
    window, panel, qtbot, answer, tmp_path, monkeypatch
):
    cues = [Cue(Kind.SCREEN, "abc"), Cue(Kind.HELD, "def")]
    monkeypatch.setattr("eyesup.ui.devices.study.stage_cues", lambda stage: cues)
    panel.study.click()
    page = window.pages[-1]
    page.stages["letters"].click()
    for cue in cues:
        wait_until(lambda: page.round.open)
        qtbot.keyClicks(page.cues, cue.text)
    wait_until(page.next_person.isEnabled)
    page.next_person.click()
    assert window.desk.sensing.statuses["simulated"].state.name == "CONNECTED"
    page.stages["pangrams"].click()
    wait_until(lambda: page.round.script)
    page.stop.click()
    wait_until((page.study.folder / "P02/001-pangrams-unfinished.csv").exists)

    answer("study", tmp_path / "out")
    page.export.click()
    wait_until(lambda: "evaluate glances" in window.banner.text.text())
    manifest = json.loads((tmp_path / "out/manifest.json").read_text())
    assert (manifest["labels"], manifest["simulated"], manifest["people"]) == (
        "cues",
        True,
        {"P01": ["letters"]},
    )
    keys = read_recording(tmp_path / "out/P01/letters.csv").keys
    assert [key.looked for key in keys] == [None, False, False, None, True, True]
