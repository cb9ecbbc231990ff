"""The real window, worked by a stream of head poses alone, and by what stands in for one."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication

from eyesup.recognition.head.pointer import Reach
from eyesup.tutor.head_settings import HeadSettings, HeadText
from support.head import Person


@pytest.fixture
def screen(window, qtbot):
    window.desk.change_settings(sound=False)
    shown = window.show_screen("head")
    qtbot.waitUntil(lambda: shown.is_ready, timeout=60_000)
    return shown


@pytest.fixture
def ada(window, screen):
    person = Person(window.desk)
    person.head = screen.head
    screen.set_up.opens_here.click()
    screen.set_up.chooser.chosen.emit("camera")  # the helper's last act
    person.follow_cues()
    return person


def on_board(screen):
    return {
        target.label: button for button, target in screen.writing.board.shown.items() if button.isVisible()
    }


def test_a_sentence_is_written_corrected_and_copied_by_poses_alone(window, screen, ada):
    ada.sweep("i", "love")
    ada.choose("live")
    ada.sweep("near", "the")
    ada.begin("r")
    ada.glide("iv")
    ada.vanish(5)
    assert (on_board(screen), screen.writing.pause_title.text()) == ({}, "Paused: your face is not in view")
    ada.glide("er")
    ada.finish("r")
    ada.choose(".?123", ".", "Menu", "Copy")
    assert QGuiApplication.clipboard().text() == "I live near the river."
    assert screen.writing.text.toPlainText().startswith("I live near the river.")
    assert (screen.writing.hint.text(), window.desk.settings.start_screen) == (
        "Copied to the clipboard.",
        "head",
    )


def test_the_sensor_is_on_only_while_the_screen_is_shown(window, screen, ada):
    window.show_screen("practice")
    assert ada.watching == []
    window.show_screen("head")
    ada.follow_cues()
    assert (ada.watching, list(on_board(screen))) == (["camera"], ["Wake"])


def test_another_learner_gets_neither_the_text_nor_the_camera(window, screen, ada):
    ada.sweep("private")
    window.desk.seat(window.desk.store.learners.find_or_add("Ben"))
    assert (ada.watching, screen.currentWidget(), screen.writing.text.toPlainText()) == (
        [],
        screen.set_up,
        "",
    )


def test_a_long_text_is_read_back_by_head(window, screen, ada):
    window.desk.write(HeadText("".join(f"Line {number}\n" for number in range(50))))
    window.desk.seat(window.desk.learner)
    ada.follow_cues()
    bar = screen.writing.text.verticalScrollBar()
    ada.choose("Wake", "Yes, wake", "Menu", "Read back", "Earlier")
    assert 0 < bar.value() < bar.maximum()


def test_speech_reaches_the_voice(screen, ada):
    speech = pytest.importorskip("PySide6.QtTextToSpeech", exc_type=ImportError)
    voice = screen.writing.speech.voice = speech.QTextToSpeech("mock")
    ada.sweep("hello")
    ada.choose("Menu", "Speak")
    assert voice.state() is voice.State.Speaking


def test_the_mouse_chooses_by_resting(window, screen, qtbot):
    screen.set_up.mouse.click()
    screen.head.change(dwell_s=0.1)
    board = screen.writing.board
    for offset in (0, 1):
        qtbot.mouseMove(
            window.windowHandle(),
            board.mapTo(window, on_board(screen)["Menu"].geometry().center()) + QPoint(offset, 0),
        )
    qtbot.waitUntil(lambda: "Settings" in on_board(screen))


def test_arrows_and_enter_work_the_board(window, screen, qtbot):
    screen.set_up.mouse.click()
    for key in ("Down", "Up", "Return", "Down", "Down", "Down", "Left"):
        qtbot.keyClick(window.focusWidget(), Qt.Key[f"Key_{key}"])
    assert (screen.head.composer.clusters, window.focusWidget().accessibleName()) == ("2", "Space")


def test_poses_arrive_from_the_sensing_process(window, screen, qtbot, tmp_path):
    rows = [f"{frame / 30:.3f},{0 if frame < 80 else -15},0" for frame in range(900)]
    (recording := tmp_path / "poses.csv").write_text("\n".join(["time,yaw,pitch", *rows]))
    window.desk.write(HeadSettings(source=str(recording), reach=Reach()))
    screen.head.start()
    qtbot.waitUntil(lambda: (screen.head.pointer or (0,))[0] > 0.9, timeout=60_000)
