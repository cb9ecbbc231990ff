"""The page that lists the learner's own words, where a misspelt one can be removed."""

from PySide6.QtWidgets import QListWidget, QWidget

from eyesup.tutor.desk import Desk
from eyesup.tutor.writing import OwnWords
from eyesup.ui import theme
from eyesup.ui.panels import Empty
from eyesup.ui.widgets import STRETCH, button, centred, column, holder, label, row
from eyesup.ui.wording import tr


class OwnWordsPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.list = QListWidget()
        self.list.setAccessibleName(tr("My words"))
        self.list.addItems(sorted(desk.read(OwnWords).words, key=str.casefold))
        self.list.setCurrentRow(0)
        self.remove_button = button(tr("Remove"), self._remove, "danger")
        about = label(tr("You spelt these words, so air and head typing offer them."), "muted")
        self._full = holder(centred(column(about, self.list, row(STRETCH, self.remove_button))))
        self._empty = Empty(
            "book", tr("No words of your own yet"), tr("Spell a word once, and it is offered from then on.")
        )
        self.setLayout(column(self._full, self._empty, margin=theme.L))
        self.setWindowTitle(tr("My words"))
        self.setFocusProxy(self.list)
        self._show()

    def _remove(self) -> None:
        if item := self.list.takeItem(self.list.currentRow()):
            self._desk.write(self._desk.read(OwnWords).without(item.text()))
        self._show()

    def _show(self) -> None:
        self._full.setVisible(self.list.count() > 0)
        self._empty.setVisible(self.list.count() == 0)
