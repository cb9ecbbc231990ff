"""Air typing in the real window, from simulated hands that a stand-in for the Leap service sends."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from eyesup.calibration.fingers import PRESSES, stored_fit
from eyesup.devices.device import State
from eyesup.recognition.air.gestures import Gesture
from eyesup.signals.hands import Hands
from eyesup.simulation.hands import simulate_hands
from eyesup.tutor.air import AirText
from eyesup.tutor.writing import OwnWords
from support.leap import RESTART, LeapService, fingers, moves

PATIENCE_MS = 60_000
CONTROL = Qt.KeyboardModifier.ControlModifier
MALFORMED = ["{", '{"hands": 7}', '{"timestamp": 1, "hands": [{"id": "x"}]}', "[]"]


@pytest.fixture
def screen(window):
    return window.show_screen("air")


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)


@pytest.fixture
def service(screen, until):
    with LeapService() as running:
        screen.air.use_sensor(running.spec)
        until(lambda: screen.air.status.state is State.CONNECTED)
        yield running
        screen.air.close()


def shown(screen):
    return screen.page.text.toPlainText()


def test_lost_hands_malformed_frames_and_a_restart_lose_no_text(window, screen, service, until):
    ignored = fingers("no")  # until the start gesture, fingers write nothing
    service.send(simulate_hands([*ignored, Gesture.START_OR_STOP, *moves("thank you"), *fingers("ve")]))
    service.send(Hands.unseen(np.arange(0, 1, 0.01)))
    until(lambda: len(screen.air.composer.strokes) == 2 and "Thank you" in shown(screen))
    until(lambda: "above the sensor" in screen.advice.text())

    service.send(*MALFORMED, simulate_hands([*moves("ry"), *fingers("mu")]), RESTART)
    service.send(simulate_hands([*moves("ch"), *[Gesture.NEXT] * 4, Gesture.ACCEPT]))
    until(lambda: shown(screen) == "Thank you very much. ")

    assert len(service.paths) == 2
    assert window.desk.writer.flush()
    assert window.desk.store.documents.read(window.desk.learner.id, AirText).text == shown(screen)


def test_the_hands_alone_delete_spell_and_stop(window, screen, service, until):
    spelling = [Gesture.SPELL, 1, Gesture.NEXT, Gesture.NEXT, 9, 4, Gesture.ACCEPT, Gesture.ACCEPT]
    mistakes = [*moves("the"), Gesture.DELETE_WORD, *fingers("helm"), Gesture.DELETE_STROKE]
    script = [Gesture.START_OR_STOP, *mistakes, *moves("lo"), *spelling, Gesture.START_OR_STOP]
    service.send(simulate_hands(script))
    until(lambda: window.desk.read(OwnWords).words and not screen.air.listening)
    assert shown(screen) == "Hello zot "


def test_the_wizard_fits_strokes_that_were_too_shallow(window, screen, service, until, qtbot):
    screen.fit_button.click()
    wizard = window.pages[-1]
    until(lambda: service.send(simulate_hands([])) or qtbot.wait(200) or wizard.step.ready)
    wizard.next_button.click()
    service.send(simulate_hands(np.repeat(np.arange(1, 11), PRESSES).tolist(), depth=0.3))
    until(lambda: wizard.step is wizard.steps[-1] and wizard.step.ready)
    assert wizard.step.heading.text() == "All ten fingers are fitted"
    wizard.next_button.click()
    assert max(stored_fit(window.desk.store, window.desk.learner.id).falls_mm) < 15

    until(lambda: screen.air.status.state is State.CONNECTED)
    service.send(simulate_hands([Gesture.START_OR_STOP, *moves("hello")], depth=0.3))
    until(lambda: shown(screen) == "Hello ")


def test_the_keys_stand_in_and_the_text_is_copied_and_saved(screen, qtbot, tmp_path, monkeypatch):
    qtbot.keyClicks(screen, "fjajk jlj fjd ")
    qtbot.keyClick(screen, Qt.Key.Key_Backspace, CONTROL)
    qtbot.keyClicks(screen, "!")
    qtbot.keyClick(screen, Qt.Key.Key_C, CONTROL)
    assert QGuiApplication.clipboard().text() == "Thank you!"

    monkeypatch.setattr("eyesup.ui.air.screen.file_to_save", lambda *_: tmp_path / "note.txt")
    qtbot.keyClick(screen, Qt.Key.Key_S, CONTROL)
    assert (tmp_path / "note.txt").read_text() == "Thank you!\n"


def test_a_finished_drill_shows_its_result(screen, qtbot):
    screen.air.start("letters")
    qtbot.keyClicks(screen, "".join("asdf  jkl;"[f - 1] for f in fingers(screen.air.lesson.sheet.target)))
    assert screen.page.result.isVisible() and screen.page.accuracy.value.text() == "100%"
