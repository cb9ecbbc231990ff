from datetime import UTC, datetime

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel

from eyesup.language.romaji import spell
from eyesup.ui import theme
from eyesup.ui.course import course_map, library
from eyesup.ui.course.picker import LIBRARY_TAB, MORE_TAB
from support.transcripts import typed

SCRIPT = "B:One\nD:a damn fine day\nB:Two\nD:jkl\n"


def open_picker(window, tab=None):
    window.view("practice").choose_lesson()
    picker = window.pages[-1]
    if tab is not None:
        picker.tabs.setCurrentIndex(tab)
    QApplication.processEvents()
    return picker


def click(page, name):
    buttons = page.findChildren(QAbstractButton)
    (found,) = [one for one in buttons if one.isVisible() and name in (one.text(), one.accessibleName())]
    found.click()


def words_on(page):
    QApplication.processEvents()
    labels = [one for one in page.findChildren(QLabel) if one.isVisible()]
    return "\n".join(one.accessibleName() or one.text() for one in labels)


def press(qtbot, key):
    qtbot.keyClick(QApplication.focusWidget(), key)


def exercise(window):
    assert not window.pages
    return window.typing.attempt.exercise


def test_the_welcome_is_answered_by_keys_alone_and_leads_a_looker_to_the_covered_test(window, qtbot):
    window.welcome()
    welcome = window.pages[-1]
    welcome.you.name.clear()
    qtbot.keyClicks(QApplication.focusWidget(), "Mia")
    press(qtbot, Qt.Key.Key_Tab)
    qtbot.keyClicks(QApplication.focusWidget(), "German")
    press(qtbot, Qt.Key.Key_Return)
    assert "bumps on F and J" in words_on(welcome)
    for key in (Qt.Key.Key_Return, Qt.Key.Key_Down, Qt.Key.Key_Return):
        press(qtbot, key)
    assert (window.desk.learner.name, window.desk.settings.layout) == ("Mia", "de")
    assert (exercise(window).kind, exercise(window).hide_keyboard) == ("placement", True)
    assert "cloth" in exercise(window).note


def test_a_skipped_welcome_leaves_the_first_lesson_and_does_not_come_back(window, qtbot):
    window.welcome()
    press(qtbot, Qt.Key.Key_Escape)
    window.welcome()
    assert exercise(window).title == "Course, step 1 of 39"


def test_the_welcome_refuses_another_learners_name(window):
    window.desk.store.learners.add("Ben")
    window.welcome()
    window.pages[-1].you.name.setText("Ben")
    click(window.pages[-1], "Skip")
    assert window.desk.learner.name == "Ada"
    assert "already called Ben" in window.banner.text.text()


def test_fault_20_the_map_shows_what_is_earned_and_missing_and_allows_a_skip(window, monkeypatch):
    attempt = typed("fdka " * 22 + "jjjj", kind="course", started=datetime(2026, 3, 4, 12, tzinfo=UTC))
    window.curriculum.finished(exercise(window), attempt)
    picker = open_picker(window)
    for words in ("f: passed", "j: learning now", "s: locked", "Needs 16 more strokes", "2026", "f d k a"):
        assert words in words_on(picker)
    for agreed, state in ((False, "j: learning now"), (True, "j: skipped")):
        monkeypatch.setattr(course_map, "confirm", lambda *_, agreed=agreed: agreed)
        click(picker, "Skip this step")
        assert state in words_on(picker)
    click(picker, "Continue the course")
    assert exercise(window).title == "Course, step 2 of 39"


def test_each_lesson_starts_from_its_button(window):
    for name, kind in {
        "Start: Common words": "words",
        "Start: Sentences": "sentences",
        "Start: Pangrams": "pangrams",
        "Start: Single letters": "letters",
        "Start: Hiragana words": "hiragana",
        "Start: Covered keyboard": "covered",
        "Start a test of 30 seconds": "timed:30",
    }.items():
        click(open_picker(window, MORE_TAB), name)
        assert exercise(window).kind == kind


def test_a_drill_needs_keys_and_a_missing_kana_font_is_named(window, qtbot, monkeypatch):
    monkeypatch.setattr(theme, "has_kana", lambda: False)
    picker = open_picker(window, MORE_TAB)
    assert "No installed font shows kana" in words_on(picker)
    click(picker, "Start a drill of these keys")
    assert "at least one key" in window.banner.text.text()
    qtbot.keyClicks(picker.drill_keys, "qz\r")
    assert exercise(window).note == "Working on q z"


def test_fault_05_hiragana_is_typed_in_the_learners_own_spelling(window, qtbot):
    window.curriculum.choose("hiragana")
    while "shi" not in (lesson := window.curriculum.next()).text:
        pass
    window.practise(lesson)
    keys = lesson.text.replace("shi", "si")
    assert spell(lesson.kana, keys) == keys
    qtbot.keyClicks(window.view("practice").exercise.text, keys)
    assert window.view("practice").result.accuracy.value.text() == "100%"


def test_fault_16_pasted_text_is_cleaned_named_and_kept_on_the_shelf(window, monkeypatch):
    picker = open_picker(window, LIBRARY_TAB)
    click(picker, "Practise this text")
    assert "is empty" in picker.library.problem.text.text()
    picker.library.paste.setPlainText("<b>“Voilà”</b> – yes…")
    click(picker, "Practise this text")
    assert exercise(window).text == '<b>"Voilà"</b> - yes...'
    assert "cannot type à" in words_on(window)
    picker = open_picker(window)
    assert "<b>“Voilà”</b>" in words_on(picker)
    monkeypatch.setattr(library, "confirm", lambda *_, **__: True)
    click(picker, "Remove")
    assert window.curriculum.shelf() == {}


def test_a_long_book_opens_in_a_job(window, qtbot, tmp_path):
    path = tmp_path / "long.txt"
    path.write_text("A line of the book.\n" * library.QUICK_SIZE)
    picker = open_picker(window, LIBRARY_TAB)
    picker.library.open(path)
    assert picker.library.jobs.isVisible()
    qtbot.waitUntil(lambda: not window.pages, timeout=60_000)
    assert exercise(window).title == "long.txt"


def test_fault_22_an_imported_course_counts_its_blocked_words_without_showing_them(window, tmp_path, qtbot):
    path = tmp_path / "drills.typ"
    path.write_text(SCRIPT)
    open_picker(window, LIBRARY_TAB).library.open(path, is_course=True)
    assert exercise(window).text == "a fine day"
    assert "Blocked words, which are left out: 1." in words_on(window)
    qtbot.keyClick(open_picker(window).library.findChild(QComboBox), Qt.Key.Key_Down)
    assert exercise(window).text == "jkl"


@pytest.mark.parametrize("layout", ["us", "cz"])
def test_every_tab_fits_a_small_screen(window, layout):
    window.resize(1024, 600)
    window.desk.change_settings(layout=layout)
    picker = open_picker(window)
    for tab in range(picker.tabs.count()):
        picker.tabs.setCurrentIndex(tab)
        QApplication.processEvents()
        assert picker.tabs.currentWidget().horizontalScrollBar().maximum() == 0
