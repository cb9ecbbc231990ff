"""Asks for the instructor's passphrase, and sets it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from eyesup.records.passphrase import SHORTEST, set_passphrase
from eyesup.ui import dialogs, theme
from eyesup.ui.panels import Empty
from eyesup.ui.school.office import office
from eyesup.ui.widgets import STRETCH, button, column, field, holder, label, listen, row
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window


class Gate(QStackedWidget):
    """Shows its content only while the class screens are unlocked."""

    def __init__(self, window: "Window", content: QWidget) -> None:
        super().__init__()
        self._office, self._content = office(window), content
        self.entry, self.refusal = secret_field(tr("Passphrase")), label(tone="danger", centre=True)
        self.entry.setFixedWidth(theme.FIELD_WIDTH)
        self.entry.returnPressed.connect(self._try)
        line = row(STRETCH, self.entry, button(tr("Unlock"), self._try, "primary"), STRETCH)
        advice = tr("Type the instructor's passphrase to open the class screens.")
        self._form = Empty("lock", tr("Locked"), advice, holder(column(line, self.refusal)))
        self.addWidget(self._form)
        self.addWidget(content)
        listen(self, self._office.lock_changed, self._show)
        listen(self, self._office.changed, self._show)
        self.setFocusProxy(self.entry)
        self._show()

    @property
    def is_open(self) -> bool:
        return self._office.is_open

    def _try(self) -> None:
        given = self.entry.text()
        self.entry.clear()
        self._office.try_passphrase(given, lambda right: self.refusal.setText("" if right else wrong()))

    def _show(self) -> None:
        if (wanted := self._content if self.is_open else self._form) is not self.currentWidget():
            self.setCurrentWidget(wanted)
            self.setFocusProxy(self._content if self.is_open else self.entry)
            if self.isVisible():
                self.setFocus()


def wrong() -> str:
    return tr("That is not the passphrase.")


def secret_field(name: str) -> QLineEdit:
    made = field(name, hint=name)
    made.setEchoMode(QLineEdit.EchoMode.Password)
    return made


def behind_passphrase(window: "Window", then: Callable[[], object], reason: str = "") -> None:
    """Do it at once if nothing is locked, and otherwise once the passphrase has been given."""
    if office(window).is_open:
        then()
        return
    text = reason or tr("On a class computer, this is for an instructor.")
    given = dialogs.ask_text(window, tr("Instructor's passphrase"), text, tr("Unlock"), secret=True)
    if given is not None:
        office(window).try_passphrase(
            given, lambda right: then() if right else behind_passphrase(window, then, wrong())
        )


def choose_passphrase(window: "Window") -> None:
    text = tr(
        "It keeps pupils out of the class screens, and from exporting or erasing anyone, here and on "
        "every connected computer. It does not encrypt the records."
    )
    advice = label(tr("Three words do well. Write it down somewhere safe."), "small")
    while True:
        first, second = secret_field(tr("New passphrase")), secret_field(tr("Once more"))
        title = tr("Choose an instructor's passphrase")
        if not dialogs.confirm(window, title, text, tr("Set it"), first, second, advice, no=tr("Not now")):
            return
        if len(chosen := first.text()) >= SHORTEST and chosen == second.text():
            break
        short = tr("It needs at least {n} characters.").format(n=SHORTEST)
        advice = label(short if len(chosen) < SHORTEST else tr("The two differ."), tone="danger")
    office(window).set_unlocked(True)
    office(window).change(lambda store: set_passphrase(store, chosen))
