"""Someone at the window, who finds its controls by what they say."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QWidget


class User:
    def __init__(self, window, qtbot, monkeypatch):
        self.window, self._qtbot, self._monkeypatch = window, qtbot, monkeypatch

    def wait(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def find(self, name, kind=QWidget):
        """The visible, enabled control with this text or accessible name, once there is one."""

        def matches():
            top = QApplication.activeModalWidget() or self.window
            return [
                one
                for one in top.findChildren(kind)
                if one.isVisible() and one.isEnabled()
                if name in (one.accessibleName(), isinstance(one, QAbstractButton) and one.text())
            ]

        self.wait(matches)
        return matches()[-1]

    def press(self, text, *dialogs):
        """Each dialog that it opens is answered by a pair: the fields to fill, and the button to press."""
        waiting, timer = list(dialogs), QTimer(interval=10)

        def answer():
            if waiting and QApplication.activeModalWidget():
                fields, agree = waiting.pop(0)
                self.fill(fields)
                self.press(agree)

        timer.timeout.connect(answer)
        timer.start()
        self.find(text, QAbstractButton).click()
        self.wait(lambda: not waiting)
        timer.stop()

    def fill(self, fields):
        for name, value in fields.items():
            control = self.find(name)
            if isinstance(value, int):
                control.setValue(value)
            elif hasattr(control, "findText"):
                control.setCurrentText(value)
                control.activated.emit(control.currentIndex())
            else:
                getattr(control, "setPlainText", getattr(control, "setText", None))(value)

    def will_choose(self, *paths):
        """The answer to the next file dialogs."""
        names = [str(path) for path in paths]
        for method, answer in {
            "getOpenFileNames": (names, ""),
            "getOpenFileName": (names[0], ""),
            "getSaveFileName": (names[0], ""),
            "getExistingDirectory": names[0],
        }.items():
            self._monkeypatch.setattr(QFileDialog, method, lambda *_, answer=answer: answer)

    def sees(self, text):
        self.wait(
            lambda: any(text in one.text() and one.isVisible() for one in self.window.findChildren(QLabel))
        )

    def rows(self, table_name):
        lines = self.find(table_name).lines
        return [[lines.text(r, c) for c in range(lines.columnCount())] for r in range(lines.rowCount())]

    def keys(self, text):
        for key in text:
            self._qtbot.keyClick(self.window.focusWidget(), Qt.Key.Key_Return if key == "\n" else key)
