"""What goes wrong on a real computer, and what the learner keeps."""

import os
import signal
import sqlite3
import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QPushButton

from eyesup.devices.device import State
from eyesup.practice.exercise import Exercise
from eyesup.records import database
from eyesup.records.backup import latest_backup
from eyesup.records.database import StoreDamaged
from eyesup.records.store import store_path
from eyesup.tutor import writer
from eyesup.ui import trouble
from eyesup.ui.app import close_window, make_window, open_desk
from support.calibrating import wait_until
from support.x11 import stored


def practise(window, qtbot, text, keys=None):
    window.practise(Exercise(text, "words", "Words"))
    qtbot.keyClicks(window.view("practice").exercise.text, text if keys is None else keys)


def answer_dialog(text):
    def press():
        dialog = QApplication.activeModalWidget()
        next(found for found in dialog.findChildren(QPushButton) if found.text() == text).click()

    QTimer.singleShot(0, press)


@pytest.fixture
def break_disk(monkeypatch):
    """Has SQLite itself refuse the writer's saves, as it does on a full disk or in a read-only folder."""
    pragma, real = [""], database.transaction

    def transaction(db):
        if not db.in_transaction:
            db.executescript(f"PRAGMA query_only = 0; PRAGMA max_page_count = 1000000; {pragma[0]}")
        return real(db)

    monkeypatch.setattr(database, "transaction", transaction)
    monkeypatch.setattr(writer, "RETRY_S", 0.05)
    return lambda how: pragma.__setitem__(0, how)


@pytest.mark.parametrize(
    ("pragma", "cause"),
    [("PRAGMA max_page_count = 1", "disk is full"), ("PRAGMA query_only = 1", "read-only")],
)
def test_fault_23_a_failed_save_is_shown_and_tried_again(break_disk, window, qtbot, pragma, cause):
    assert window.desk.writer.flush()
    break_disk(pragma)
    practise(window, qtbot, text := " ".join(["one two"] * 60))
    wait_until(window.save_banner.isVisible)
    assert cause in window.save_banner.text.text()
    practise(window, qtbot, "typing goes on")
    break_disk("")
    wait_until(lambda: not window.save_banner.isVisible() and not window.desk.unsaved)
    assert [attempt.target for attempt in stored()] == [text, "typing goes on"]


def test_work_that_will_not_save_can_be_carried_away(break_disk, window, qtbot, cli, tmp_path, monkeypatch):
    assert window.desk.writer.flush()
    break_disk("PRAGMA query_only = 1")
    practise(window, qtbot, "one two")
    with monkeypatch.context() as patch:
        patch.setattr(trouble, "file_to_save", lambda *_: tmp_path / "rescued.jsonl")
        answer_dialog("Save to a file…")
        assert window.close()
    assert cli("score", tmp_path / "rescued.jsonl").json["c"] == 7
    break_disk("")
    wait_until(lambda: not window.desk.unsaved)


def test_a_data_folder_that_cannot_be_made_is_a_clear_error(cli, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("EYESUP_HOME", str(tmp_path / "file" / "home"))
    code, _, err = cli("export", "--learner", "Ada")
    assert (code, "cannot be made" in err) == (2, True)


def test_two_copies_at_once_keep_both_results(window, qtbot):
    practise(window, qtbot, "one two", "one")
    window.typing.save_now()
    assert window.desk.writer.flush()
    other = make_window("Ada")
    practise(other, qtbot, "six ten")
    close_window(other)
    qtbot.keyClicks(window.view("practice").exercise.text, " two")
    assert window.desk.writer.flush()
    assert sorted((one.target, one.unfinished) for one in stored()) == [
        ("one two", False),
        ("six ten", False),
    ]


def test_a_damaged_store_is_kept_and_the_last_backup_is_offered(qtbot, home):
    window = make_window("Ada")
    practise(window, qtbot, "one two")
    assert window.desk.writer.flush()
    window.desk.back_up()
    wait_until(lambda: latest_backup(home))
    close_window(window)
    damaged = b"scribble" * 8 + store_path().read_bytes()[64:]
    store_path().write_bytes(damaged)

    answer_dialog("Quit")
    with pytest.raises(StoreDamaged):
        open_desk(None)
    assert store_path().read_bytes() == damaged

    answer_dialog("Use the backup")
    open_desk(None).close()
    assert [attempt.target for attempt in stored()] == ["one two"]
    assert [path.read_bytes() for path in home.glob("backups/*.damaged")] == [damaged]


def test_damage_deep_in_the_store_is_found_and_offered_at_the_next_start(qtbot, home):
    window = make_window("Ada")
    practise(window, qtbot, "one two")
    assert window.desk.writer.flush()
    (page,) = window.desk.store.db.execute(
        "SELECT rootpage FROM sqlite_master WHERE name = 'logs'"
    ).fetchone()
    close_window(window)
    with store_path().open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(sqlite3.DatabaseError) as caught:
        stored()

    window = make_window("Ada")
    trouble.report(window, caught.value)
    assert "damaged" in window.banner.text.text()
    close_window(window)
    answer_dialog("Start afresh")
    open_desk(None).close()
    assert len(list(home.glob("backups/*.damaged"))) == 1
    open_desk(None).close()


def test_an_unexpected_error_saves_the_work_and_logs_no_typed_text(window, qtbot, home):
    secret = "my diary"
    practise(window, qtbot, f"{secret} entry", secret)
    try:
        raise KeyError(secret)
    except KeyError as error:
        trouble.report(window, error)
    log = (home / "errors.log").read_text()
    assert ("KeyError" in log, "test_faults.py" in log, "diary" in log) == (True, True, False)
    assert str(home / "errors.log") in window.banner.text.text()
    assert window.desk.writer.flush()
    assert secret.encode() in window.desk.store.db.execute("SELECT log FROM drafts").fetchone()[0]


@pytest.mark.skipif(sys.platform == "win32", reason="has no SIGKILL")
def test_typing_goes_on_when_the_sensing_process_dies(window, qtbot):
    import multiprocessing

    def state():
        return window.desk.sensing.statuses["simulated"].state

    window.desk.use_sensor("simulated")
    wait_until(lambda: state() is State.CONNECTED)
    for child in multiprocessing.active_children():
        os.kill(child.pid, signal.SIGKILL)
    wait_until(lambda: state() is State.DISCONNECTED)
    practise(window, qtbot, "one two")
    assert window.typing.result
    wait_until(lambda: state() is State.CONNECTED)
