"""The card in Settings for the learner's own records, and for backups."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from eyesup.ui import theme
from eyesup.ui.panels import Card, setting
from eyesup.ui.school import actions, errands
from eyesup.ui.school.gate import behind_passphrase
from eyesup.ui.widgets import ButtonRole, add, button, row
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window


class OwnData(Card):
    """Anyone can sit down under any name, so a passphrase, where there is one, guards all of it."""

    def __init__(self, window: "Window") -> None:
        super().__init__(tr("Your data"))
        self._window = window

        def mine(errand: Callable[..., None]) -> Callable[[], None]:
            return lambda: errand(window, window.desk.learner)

        rows = {
            (tr("Name"), tr("As it shows at the top of the window, and in reports.")): [
                self._button(tr("Rename…"), mine(errands.rename))
            ],
            (tr("Bring in"), tr("History from keybr or Monkeytype, an attempt log, or a class file.")): [
                self._button(tr("Import…"), mine(errands.import_history))
            ],
            (tr("Take out"), tr("A hand-in for your instructor, or a log of every key.")): [
                self._button(tr("Hand in…"), mine(errands.hand_in)),
                self._button(tr("Export…"), mine(errands.export)),
            ],
            (tr("School"), tr("Connect this computer to a class folder or a school server.")): [
                self._button(tr("Computers…"), partial(actions.computers, window))
            ],
            (tr("Backup"), tr("Every learner, class and recording on this computer, in one file.")): [
                self._button(tr("Back up…"), partial(errands.back_up, window)),
                self._button(tr("Restore…"), partial(errands.restore, window)),
            ],
            (tr("Erase"), tr("Remove this learner and all their records for good.")): [
                self._button(tr("Erase…"), mine(errands.erase), "danger")
            ],
        }
        add(self.body, *(setting(*words, row(*buttons, spacing=theme.S)) for words, buttons in rows.items()))

    def _button(self, text: str, errand: Callable[[], object], role: ButtonRole = "") -> QWidget:
        return button(text, partial(behind_passphrase, self._window, errand), role)
