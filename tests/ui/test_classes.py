import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QPushButton

from eyesup.records.classes import find_or_add_class
from eyesup.records.passphrase import set_passphrase
from support.pupils import small_class
from support.screens import column, press, settled, words


@pytest.fixture
def view(window, store, qtbot):
    small_class(store)
    shown = window.show_screen("class").view
    settled(qtbot, shown)
    return shown


def test_with_no_class_or_no_pupils_it_says_what_to_do(window, store, qtbot):
    view = window.show_screen("class").view
    assert "No class yet" in words(view)
    view.choose(find_or_add_class(store, "5B").id)
    assert "No pupils yet" in words(settled(qtbot, view))


def test_the_overview_names_who_needs_help_and_leads_to_them(view, window, qtbot):
    assert all(part in words(view) for part in ("5 of 6", "Slow at 13 WPM", "head-down looks only"))
    press(view, "Cy: Looks down")
    assert window.top_bar.title.text() == "Cy"
    assert "head-down looks only" in words(settled(qtbot, window.pages[-1]))


def test_the_table_sorts_by_number_with_empty_cells_last(view, qtbot):
    table = settled(qtbot, view, "Learners").table
    qtbot.keyClicks(table, "2")
    assert column(table, "Learner") == ["Di", "Bo", "Al", "Cy", "Flo", "Ed"]
    qtbot.keyClicks(table, "2")
    assert column(table, "Learner") == ["Flo", "Al", "Cy", "Bo", "Di", "Ed"]
    assert table.item.name == "Al"
    view.reload()
    assert column(settled(qtbot, view).table, "Learner")[0] == "Flo"


def test_a_click_on_a_heading_sorts(view, qtbot):
    table = settled(qtbot, view, "Learners").table
    header = table.horizontalHeader()
    for sign, first in (("↑", "Di"), ("↓", "Flo")):
        qtbot.mouseClick(
            header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(header.sectionPosition(1) + 20, 9)
        )
        assert (table.lines.title(1), column(table, "Learner")[0]) == (f"WPM {sign}", first)


@pytest.mark.parametrize("key", [Qt.Key.Key_Tab, Qt.Key.Key_Backtab])
def test_tab_reaches_every_button(view, window, qtbot, key):
    reached = set()
    for _ in range(50):
        qtbot.keyClick(window.focusWidget(), key)
        reached.add(window.focusWidget())
    assert reached >= {one for one in view.findChildren(QPushButton) if one.isVisible()}


def test_the_instructor_sees_how_many_looks_were_withdrawn(view, store, qtbot):
    store.attempts.dispute(store.attempts.summaries(store.learners.require("Cy").id)[0].id, [4, 5])
    view.reload()
    assert column(settled(qtbot, view, "Learners").table, "Disputed") == ["0", "0", "1", "0", "0", "0"]


def test_the_key_map_works_from_the_keyboard(view, window, qtbot):
    tab = settled(qtbot, view, "Keys")
    for key in (Qt.Key.Key_Down, *[Qt.Key.Key_Right] * 4):
        qtbot.keyClick(tab.grid, key)
    assert tab.grid.currentIndex().data(Qt.ItemDataRole.AccessibleTextRole) == "100%, error-prone"
    assert tab.chosen.advice.text().startswith("Bo (100%)")
    qtbot.keyClick(tab.grid, Qt.Key.Key_Return)
    assert window.top_bar.title.text() == "Bo"


def test_the_page_of_a_learner_who_is_gone_closes(view, window, store, qtbot):
    from eyesup.records.corrections import merge
    from eyesup.ui.school.office import office

    view.open_learner(store.learners.require("Bo"))
    merge(store, store.learners.require("Bo"), store.learners.require("Al"))
    office(window).changed.emit()
    qtbot.waitUntil(lambda: not window.pages)
    assert "4 of 5" in words(settled(qtbot, view))


def test_the_passphrase_keeps_pupils_out(window, store, qtbot):
    small_class(store)
    set_passphrase(store, "three good words")
    screen = window.show_screen("class")
    assert not screen.view.isVisible()
    qtbot.keyClicks(screen.gate.entry, "three good words")
    qtbot.keyClick(screen.gate.entry, Qt.Key.Key_Return)
    qtbot.waitUntil(screen.view.isVisible, timeout=20_000)
    assert "No practice" in words(settled(qtbot, screen.view))
    screen.view.open_learner(store.learners.require("Bo"))
    window.show_screen("practice")
    window.show_screen("class")
    assert not window.pages
    assert "No practice" not in words(screen)
