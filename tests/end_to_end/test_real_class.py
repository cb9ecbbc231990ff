"""An instructor's session with the 36 real people of the class logs."""

import csv

from pypdf import PdfReader
from PySide6.QtCore import Qt

from eyesup.records.assignments import assignments_of
from support.class_logs import write_logs
from support.screens import column, export, press, settled, words

PATIENCE_MS = 120_000


def test_from_logs_to_a_drill_a_report_and_a_gradebook(data, window, qtbot, monkeypatch, tmp_path):
    monkeypatch.setattr("eyesup.ui.school.importing.choose_passphrase", lambda _: None)
    view = window.show_screen("class").view
    press(view, "Import a roster")
    page = window.pages[-1]
    page.class_name.setEditText("HCI")
    page.preview(write_logs(data, tmp_path))
    qtbot.waitUntil(page.take.isEnabled, timeout=PATIENCE_MS)
    page.take.click()
    qtbot.waitUntil(lambda: not window.pages, timeout=PATIENCE_MS)
    assert "36 of 36" in words(settled(qtbot, view))

    table = settled(qtbot, view, "Learners").table
    qtbot.keyClicks(table, "3")
    assert set(column(table, "Eyes up")) == {"not measured"}
    least_accurate = column(table, "Learner")[0]
    press(settled(qtbot, view, "Overview"), least_accurate)
    keys = settled(qtbot, window.pages[-1])
    worst = column(keys.table, "Key")[0]
    keys.rows[0].button.click()
    window.pages[-1].save.click()
    qtbot.waitUntil(lambda: len(window.pages) == 1, timeout=PATIENCE_MS)
    qtbot.keyClick(window, Qt.Key.Key_Escape)
    assert window.desk.writer.flush()
    (drill,) = assignments_of(window.desk.store, view.school_class.id)
    assert drill.keys.startswith(worst)
    assert drill.only == (window.desk.store.learners.require(least_accurate).id,)

    export(qtbot, monkeypatch, window, view.save, "PDF on Letter", tmp_path / "class.pdf")
    assert len(PdfReader(tmp_path / "class.pdf").pages) == 2 + 36
    export(
        qtbot,
        monkeypatch,
        window,
        settled(qtbot, view, "Assignments").gradebook,
        "CSV",
        tmp_path / "grades.csv",
    )
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig") as file:
        grades = {row["Learner"]: row[drill.title] for row in csv.DictReader(file)}
    assert (len(grades), grades[least_accurate]) == (36, "not started")
