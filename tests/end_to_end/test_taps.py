"""The real window and sensing process, with a fake phone on loopback."""

import pytest
from PySide6.QtCore import Qt

from eyesup.calibration.taps import cues
from eyesup.evaluation.taps.commands import CUT_S
from eyesup.evaluation.taps.corpus import read_corpus
from eyesup.simulation.taps import cut
from eyesup.tutor import tap_lesson
from eyesup.tutor.desk import Command
from support.phyphox import FakePhone
from support.taps import group

PATIENCE_MS = 60_000


@pytest.fixture
def panel(window):
    screen = window.show_screen("devices")
    screen.tabs.setCurrentIndex([screen.tabs.tabText(at) for at in range(screen.tabs.count())].index("Taps"))
    return screen.panels["Taps"]


@pytest.fixture
def phone(panel, window, qtbot):
    with FakePhone() as fake:
        panel.switch.click()
        qtbot.keyClicks(panel.address.field, f"http://{fake.address}")
        qtbot.keyClick(panel.address.field, Qt.Key.Key_Return)
        qtbot.waitUntil(panel.calibrate.isEnabled, timeout=PATIENCE_MS)
        yield fake
        window.taps.change(on=False)


def tap_until(qtbot, phone, taps, condition):
    """A busy machine can stall the link, which rightly drops a gesture. A learner would tap again."""
    for _ in range(10):
        phone.play(taps, after_s=0.6)
        try:
            return qtbot.waitUntil(condition, timeout=4000)
        except qtbot.TimeoutError:
            continue
    pytest.fail("the taps did nothing")


@pytest.fixture(params=["simulated", "real"])
def double_tap(request, tmp_path):
    if request.param == "simulated":
        return group(2)
    folder = request.getfixturevalue("data") / "taps" / "backtapbench"
    for name in ("marks.csv", "p1_cell4.csv.gz"):
        (tmp_path / name).write_bytes((folder / name).read_bytes())
    (take,) = read_corpus(tmp_path)
    return [(0.3 * number, cut(take.motion, take.marks[5 + number], *CUT_S)) for number in (0, 1)]


def test_a_double_tap_on_the_phone_restarts_the_lesson_and_can_be_undone(double_tap, window, phone, qtbot):
    text = window.show_screen("practice").exercise.text
    target = window.typing.attempt.sheet.target
    qtbot.keyClicks(text, "".join(target[:4]))
    assert len(window.typing.attempt.events) == 4
    tap_until(qtbot, phone, double_tap, lambda: not window.typing.attempt.events)
    assert window.typing.attempt.sheet.target == target
    assert window.sounds.last == "confirm"
    qtbot.keyClick(text, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert window.typing.attempt.sheet.place == 4


def test_the_live_view_shows_the_chosen_command_and_the_veto(window, panel, phone, qtbot):
    qtbot.keyClicks(panel.boxes[3, ""], "P")
    assert window.taps.command_of(3) is Command.PAUSE
    tap_until(qtbot, phone, group(3), lambda: panel.live.outcome.text() == "Pause")
    assert panel.live.title.text() == "Triple tap"
    window.taps.tapped.connect(lambda _: qtbot.keyClick(window, Qt.Key.Key_Shift))
    tap_until(qtbot, phone, group(2), lambda: "key was pressed" in panel.live.outcome.text())


def test_a_wrong_address_is_explained_and_nothing_is_opened(window, panel, qtbot):
    assert not panel.guide.isVisible()
    panel.switch.click()
    assert panel.guide.isVisible() and not panel.guide.code.pixmap().isNull()
    qtbot.keyClicks(panel.address.field, "my phone")
    panel.address.connect_button.click()
    assert "not an address" in panel.address.fault.text()
    assert not window.desk.sensing.statuses


def test_the_wizard_gives_no_command_and_keeps_nothing_that_failed(window, panel, phone, qtbot, monkeypatch):
    monkeypatch.setattr(tap_lesson, "READY_S", 0.1)
    monkeypatch.setattr(tap_lesson, "script", lambda places: [cues.Cue(places[0], 2), cues.Cue(None, 0.3)])
    given = []
    window.desk.command.connect(given.append)
    panel.calibrate.click()
    wizard = window.pages[-1]
    wizard.next_button.click()
    qtbot.waitUntil(lambda: "top left corner" in wizard.cues.cue.text(), timeout=PATIENCE_MS)
    phone.play(group(2))
    qtbot.waitUntil(lambda: wizard.result.ready, timeout=PATIENCE_MS)
    assert "too few taps" in wizard.result.verdict.text.text()
    wizard.next_button.click()
    assert (given, window.pages, window.taps.muted, window.taps.check) == ([], [], False, None)
