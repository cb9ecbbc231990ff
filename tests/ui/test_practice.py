import time

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QWidget

from eyesup.practice.exercise import Exercise
from eyesup.practice.measures import measure
from eyesup.practice.sheet import Mark
from eyesup.tutor.desk import Command
from eyesup.ui import theme
from eyesup.ui.rail import PLACES

Key, Modifier = Qt.Key, Qt.KeyboardModifier


@pytest.fixture
def screen(window):
    return window.view("practice")


@pytest.fixture
def begin(window, screen):
    def start(text, **rules):
        window.practise(Exercise(text, "words", "Words", **rules))
        return screen.exercise.text

    return start


def saved(window):
    assert window.desk.writer.flush()
    return list(window.desk.store.attempts.logs(window.desk.learner.id))


def commit(view, text, preedit=""):
    event = QInputMethodEvent(preedit, [])
    event.setCommitString(text)
    QApplication.sendEvent(view, event)


def test_the_window_opens_on_a_lesson_that_has_the_keys(window, screen):
    assert QApplication.focusWidget() is screen.exercise.text
    assert screen.exercise.keyboard.lit[0].levels[0] == window.typing.attempt.due


def test_a_finished_exercise_shows_its_result_and_enter_starts_the_next(window, screen, begin, qtbot):
    qtbot.keyClicks(begin("one two"), "one twx")
    qtbot.keyClick(screen.exercise.text, Key.Key_Backspace)
    qtbot.keyClicks(screen.exercise.text, "o")
    result = screen.result
    assert QApplication.focusWidget() is result
    assert (result.accuracy.value.text(), result.score.value.text()) == ("88%", "7")
    assert result.eyes_up.detail.text() == "not measured"
    assert "webcam" in result.offer.text.text()
    qtbot.keyClick(result, Key.Key_Return)
    assert QApplication.focusWidget() is screen.exercise.text
    assert [attempt.target for attempt in saved(window)] == ["one two"]


def test_the_keyboard_shows_the_finger_and_the_opposite_shift(screen, begin):
    begin("Fox")
    assert screen.exercise.keyboard.caption == "hold right Shift, F with the left index"


def test_a_learnt_key_lights_only_after_a_miss(window, screen, begin, qtbot):
    window.desk.change_settings(stop_on_mistake=True)
    view = begin("fox", unlit=frozenset("f"))
    assert not screen.exercise.keyboard.lit
    qtbot.keyClicks(view, "d")
    assert screen.exercise.keyboard.lit


def test_word_backspace(window, begin, qtbot):
    qtbot.keyClicks(view := begin("one two six"), "one tw")
    qtbot.keyClick(view, Key.Key_Backspace, Modifier.ControlModifier)
    assert window.typing.attempt.sheet.place == 4


@pytest.mark.parametrize(("committed", "counts"), [("か", (2, 0, 0)), ("き", (1, 1, 0))])
def test_fault_04_pre_edit_text_is_never_scored(window, begin, committed, counts):
    view = begin("かな")
    commit(view, "", preedit="k")
    assert not window.typing.attempt.events
    commit(view, committed + "な")
    found = measure(window.typing.result.attempt)
    assert (found.c, found.inf, found.fixed) == counts


def test_fault_06_windows_reports_alt_gr_as_ctrl_with_alt(window, begin):
    view = begin("ż")
    both = Modifier.ControlModifier | Modifier.AltModifier
    QApplication.sendEvent(view, QKeyEvent(QEvent.Type.KeyPress, Key.Key_Z, both, "ż"))
    assert measure(window.typing.result.attempt).c == 1


def test_fault_08_caps_lock_is_named_at_once_and_a_restart_is_free(window, screen, begin, qtbot):
    view, status = begin("the fox"), screen.exercise.status
    QApplication.sendEvent(view, QKeyEvent(QEvent.Type.KeyPress, Key.Key_T, Modifier.NoModifier, "T"))
    assert "Caps Lock" in status.words.text()
    qtbot.keyClick(view, Key.Key_CapsLock)
    assert "Caps Lock" not in status.words.text()
    qtbot.keyClick(view, Key.Key_Escape)
    qtbot.keyClicks(view, "the fox")
    assert [measure(attempt).accuracy for attempt in saved(window)] == [1]


def test_fault_15_leaving_the_screen_pauses(window, screen, begin, qtbot):
    qtbot.keyClicks(view := begin("abcd"), "ab")
    window.show_screen("settings")
    window.show_screen("practice")
    assert "Paused" in screen.exercise.status.words.text()
    qtbot.keyClicks(view, "cd")
    assert [event.pause for event in saved(window)[0].events] == [False, False, True, False, False]


@pytest.mark.parametrize("jump_s", [48 * 3600, -3600])
def test_sleep_or_a_changed_clock_is_a_pause(window, begin, qtbot, monkeypatch, jump_s):
    qtbot.keyClicks(view := begin("abcd"), "ab")
    real = time.time
    monkeypatch.setattr(time, "time", lambda: real() + jump_s)
    qtbot.keyClicks(view, "cd")
    (attempt,) = saved(window)
    assert attempt.events[2].pause
    assert 0 <= measure(attempt).seconds < 60


def test_a_restart_can_be_undone_until_the_next_key(window, begin, qtbot):
    qtbot.keyClicks(view := begin("one two"), "one")
    window.desk.command.emit(Command.RESTART)
    assert window.typing.attempt.sheet.place == 0
    qtbot.keyClick(view, Key.Key_Z, Modifier.ControlModifier)
    qtbot.keyClicks(view, " two")
    assert [(attempt.target, attempt.unfinished) for attempt in saved(window)] == [("one two", False)]


def test_a_test_cannot_be_restarted_and_leaving_it_uses_the_try(window, begin, qtbot):
    qtbot.keyClicks(view := begin("one two", test=True, assignment="a1"), "one")
    qtbot.keyClick(view, Key.Key_Escape)
    assert window.typing.attempt.sheet.place == 3
    window.practise()
    assert [(attempt.assignment, attempt.unfinished) for attempt in saved(window)] == [("a1", True)]


def test_a_timed_test_ends_by_itself_and_a_short_burst_sets_no_record(window, begin, qtbot):
    qtbot.keyClicks(begin("one two six", seconds=1), "on")
    qtbot.waitUntil(lambda: window.typing.result is not None)
    assert (window.typing.result.attempt.target, window.typing.result.attempt.unfinished) == ("on", True)


def test_each_learner_has_their_own_settings_and_history(window, begin, qtbot):
    desk, ada = window.desk, window.desk.learner
    desk.change_settings(stop_on_mistake=True)
    qtbot.keyClicks(begin("one two"), "one")
    assert desk.writer.flush()
    desk.seat(desk.store.learners.add("Ben"))
    assert (desk.settings.stop_on_mistake, saved(window), window.typing.attempt.events) == (False, [], [])
    desk.seat(ada)
    assert (desk.settings.stop_on_mistake, len(saved(window))) == (True, 1)


def test_settings_apply_to_the_exercise_in_view(window, screen, qtbot):
    buttons = {found.text(): found for found in window.show_screen("settings").findChildren(QAbstractButton)}
    for text in ("Hide", "Do not move on", "Dark"):
        buttons[text].click()
    window.show_screen("practice")
    assert not screen.exercise.keyboard.isVisible()
    assert (window.typing.attempt.penalty, theme.colours().name) == ("repeat", "dark")


@pytest.mark.parametrize(("size", "scale"), [((1024, 600), 1), ((960, 540), 2), ((1366, 768), 2)])
def test_fault_24_the_current_line_is_always_visible(window, screen, begin, qtbot, size, scale):
    window.desk.change_settings(text_scale=scale)
    window.resize(*size)
    text = "the quick brown fox jumps over the lazy dog " * 6
    view = begin(text)
    qtbot.wait(10)
    assert (window.width(), window.height()) == size
    for key in text[:-2]:
        qtbot.keyClick(view, key)
        assert view.rect().contains(view.caret_box())
    assert screen.rect().contains(screen.exercise.keyboard.geometry())


def test_fault_24_a_mistake_differs_in_shape_as_well_as_colour(window, begin):
    view = begin("abc")

    def greys():
        image = view.grab(view.caret_box()).toImage()
        return [image.pixelColor(image.width() // 2, y).lightness() for y in range(image.height())]

    plain = greys()
    view.sheet.mark(0, Mark.WRONG)
    assert max(abs(before - after) for before, after in zip(plain, greys(), strict=True)) > 100


@pytest.mark.parametrize("shades", [theme.LIGHT, theme.DARK])
def test_contrast_meets_wcag_aa(shades):
    def luminance(colour):
        parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    inks = ("text", "muted", "accent", "good", "warning", "danger")
    pairs = [(ink, paper) for ink in inks for paper in ("window", "surface", "hover")]
    pairs += [(ink, f"{ink}_soft") for ink in inks[2:]] + [("on_accent", "accent")]
    for pair in pairs:
        dark, light = sorted(luminance(getattr(shades, name)) for name in pair)
        assert light / dark >= 4.5, pair


@pytest.mark.parametrize("name", PLACES)
def test_every_screen_fits_1024_by_600_and_names_its_controls(window, qtbot, name):
    window.resize(1024, 600)
    screen = window.show_screen(name)
    qtbot.wait(10)
    assert (window.width(), window.height()) == (1024, 600)
    assert screen.minimumSizeHint().width() <= screen.width()
    assert screen.minimumSizeHint().height() <= screen.height()
    for control in screen.findChildren(QWidget):
        if control.isVisible() and isinstance(control, QAbstractButton | QComboBox | QLineEdit):
            named = control.accessibleName() or control.parent().accessibleName()
            assert named or (isinstance(control, QAbstractButton) and control.text()), control
