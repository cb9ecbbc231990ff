"""Drives the screens that show reports."""

from PySide6.QtWidgets import QApplication, QLabel, QPushButton


def settled(qtbot, view, tab=None):
    """The tab that is shown once the view has read and worked out its figures."""
    qtbot.waitUntil(lambda: not view.busy, timeout=20_000)
    if tab:
        view.tabs.go(tab)
        qtbot.waitUntil(lambda: not view.busy, timeout=20_000)
    QApplication.processEvents()
    return view.tabs.shown


def words(widget):
    return "\n".join(one.text() for one in widget.findChildren(QLabel) if one.isVisibleTo(widget))


def press(widget, name):
    """Click the first button in view whose accessible name, or else text, starts so."""
    buttons = (one for one in widget.findChildren(QPushButton) if one.isVisibleTo(widget))
    next(one for one in buttons if (one.accessibleName() or one.text()).startswith(name)).click()


def column(table, title):
    place = [one.title for one in table.lines.table.columns].index(title)
    return [table.lines.text(line, place) for line in range(table.lines.rowCount())]


def export(qtbot, monkeypatch, window, button, form, path):
    monkeypatch.setattr("eyesup.ui.dialogs.file_to_save", lambda *_: path)
    next(action for action in button.menu().actions() if action.text() == form).trigger()
    qtbot.waitUntil(lambda: path.name in window.banner.text.text(), timeout=60_000)
