from datetime import date, datetime, timedelta

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from eyesup.practice.log import Attempt, Event
from eyesup.practice.sheet import Mark
from eyesup.records.passphrase import set_passphrase
from eyesup.reports.goal import Goal
from eyesup.reports.work import Period
from support.pupils import attempt, practise
from support.screens import column, export, press, settled, words


@pytest.fixture
def view(window, store, qtbot):
    practise(store, "Ada", 6, gap_ms=600, misses="q", looks="z", layout="us")
    practise(store, "Ada", 6, first_day=6, misses="q", looks="", layout="us")
    shown = window.show_screen("progress").view
    settled(qtbot, shown)
    return shown


def test_a_first_lesson_fills_the_empty_screen(window, qtbot):
    view = window.show_screen("progress").view
    press(settled(qtbot, view), "Start a lesson")
    text = window.view("practice").exercise.text
    with qtbot.waitCallback(timeout=20_000) as saved:
        window.desk.attempt_saved.connect(saved)
        qtbot.keyClicks(text, "".join(window.typing.attempt.sheet.target))
    window.show_screen("progress")
    assert settled(qtbot, view).cards[1].stat.value.text() == "100.0%"
    assert "not measured" in words(view)


def test_the_overview_sets_the_latest_day_against_the_first(view, qtbot):
    speed, _, looks = view.tabs.shown.cards
    assert (speed.stat.value.text(), speed.stat.detail.text()) == ("38", "19 on the first day")
    assert (looks.trace.values[0] > 0, looks.trace.values[-1]) == (True, 0)
    assert "dips when one stops looking" in words(view)
    qtbot.waitUntil(lambda: speed.trace.plot is not None, timeout=20_000)
    assert list(speed.trace.plot.listDataItems()[-1].yData) == speed.trace.values


def test_a_verdicts_button_starts_its_drill(view, window, qtbot):
    keys = settled(qtbot, view, "Keys")
    assert column(keys.table, "Verdict")[:3] == ["error-prone", "looks from habit", "mastered"]
    press(keys, "Practise: q")
    assert window.place == "practice"
    assert window.typing.attempt.exercise.text.count("q") >= 3


def test_the_covered_test_typed_in_the_window_changes_the_verdict(view, window, qtbot):
    window.practise(window.curriculum.exercise("covered"))
    text, typos = window.view("practice").exercise.text, 2
    with qtbot.waitCallback(timeout=20_000) as saved:
        window.desk.attempt_saved.connect(saved)
        for key in window.typing.attempt.sheet.target[:]:
            if key == "z" and typos:
                qtbot.keyClicks(text, "x" * typos)
                typos = 0
            qtbot.keyClicks(text, key)
    window.show_screen("progress")
    table = settled(qtbot, view, "Keys").table
    rows = dict(
        zip(
            column(table, "Key"),
            zip(column(table, "Covered typos"), column(table, "Verdict"), strict=True),
            strict=True,
        )
    )
    assert (rows["z"], rows["x"]) == (("2", "not yet known"), ("0", "mastered"))


@pytest.mark.parametrize("odd", [Attempt("", ()), Attempt("hi", (Event(0, "hi"),), input="air")])
def test_every_tab_copes_with_an_attempt_that_has_no_keys(window, store, qtbot, odd):
    store.attempts.add(window.desk.learner.id, odd)
    view = window.show_screen("progress").view
    for tab in ("Overview", "Keys", "Keyboard", "Fingers", "Pairs"):
        assert words(settled(qtbot, view, tab))
    press(settled(qtbot, view, "Attempts"), "Replay")
    assert window.pages[-1].eyes.text() == "Looks not measured"


def test_the_heat_map_and_one_keys_history(view, qtbot):
    tab = settled(qtbot, view, "Keyboard")
    qtbot.waitUntil(lambda: tab.trace.values == [100])
    press(tab, "Looks")
    tab.board.key_clicked.emit(tab.board.keyboard.key("AB01"))
    qtbot.waitUntil(lambda: tab.trace.values == [50])
    assert tab.chosen.verdict.text() == "looks from habit"


@pytest.mark.parametrize(("tab", "drill"), [("Fingers", "Practise: q z a"), ("Pairs", "Practise")])
def test_fingers_and_pairs_lead_to_a_drill(view, store, window, qtbot, tab, drill):
    practise(store, "Ada", 6, first_day=12, misses="q", slow="k", layout="us")
    view.reload()
    press(settled(qtbot, view, tab), drill)
    assert window.place == "practice"


def test_any_attempt_replays_with_its_glances(view, window, qtbot):
    table = settled(qtbot, view, "Attempts").table
    qtbot.keyClick(table, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClick(table, Qt.Key.Key_Return)
    page = window.pages[-1]
    qtbot.waitUntil(lambda: page.timeline.value() > 0)
    page.play.click()
    page.timeline.setValue(page.replay.looks_ms[0][1])
    assert page.eyes.text() == "Looking down"
    assert page.text.sheet.has(page.text.sheet.target.index("z"), Mark.LOOKED)


def test_fault_21_the_goal_starts_again_at_midnight_with_the_window_open(window, store, qtbot, monkeypatch):
    noon = datetime.now().replace(hour=12).astimezone()
    store.attempts.add(window.desk.learner.id, attempt("a" * 401, started=noon))
    screen = window.show_screen("progress")
    settled(qtbot, screen.view)
    qtbot.waitUntil(lambda: not screen.busy)
    screen.goal.amount.setValue(2)
    assert (screen.goal.done.text(), window.desk.read(Goal).minutes) == ("2 of 2 minutes today. Goal met!", 2)

    class Tomorrow(date):
        @classmethod
        def today(cls):
            return noon.date() + timedelta(1)

    monkeypatch.setattr("eyesup.ui.progress.screen.date", Tomorrow)
    screen.clock.timeout.emit()
    qtbot.waitUntil(lambda: screen.goal.done.text() == "0 of 2 minutes today")
    assert screen.goal.streak.text().startswith("Days in a row: 1")


def test_dates_with_no_practice_say_so(view, qtbot):
    view.dates.set_period(Period(date(2020, 1, 1), date(2020, 1, 2)))
    view.reload()
    assert "No practice on these dates" in words(settled(qtbot, view))


def test_each_layout_has_its_own_progress(view, store, qtbot):
    practise(store, "Ada", 1, first_day=-9, layout="de", gap_ms=150)
    view.reload()
    settled(qtbot, view)
    layouts = next(box for box in view.findChildren(QComboBox) if box.accessibleName() == "Layout or tutor")
    layouts.activated.emit(0)
    assert settled(qtbot, view).cards[0].stat.value.text() == "80"


def test_the_next_learner_sees_nothing_of_the_last(view, window, store, qtbot):
    window.desk.seat(store.learners.add("Bo"))
    assert "first day" not in words(view)
    assert "Nothing to show yet" in words(settled(qtbot, view))


def test_export_works_until_a_passphrase_is_set(view, window, store, qtbot, monkeypatch, tmp_path):
    export(qtbot, monkeypatch, window, view.save, "CSV", tmp_path / "mine")
    assert "Ada,q,error-prone,12" in (tmp_path / "mine.csv").read_text(encoding="utf-8")
    set_passphrase(store, "three good words")
    window.show_screen("practice")
    window.show_screen("progress")
    assert not view.save.isVisible()
