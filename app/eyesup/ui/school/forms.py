"""The frame of a school page, and the fields that its forms share."""

from datetime import date, timedelta
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QDate, QLocale
from PySide6.QtWidgets import QDateEdit, QPlainTextEdit, QSpinBox, QVBoxLayout, QWidget

from eyesup.ui import theme
from eyesup.ui.school.office import office
from eyesup.ui.widgets import Item, column, label, named, row, toggle
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window


class Page(QWidget):
    def __init__(self, window: "Window", title: str) -> None:
        super().__init__()
        self._window, self._office, self._store = window, office(window), window.desk.store
        self.body = column()
        self.body.setContentsMargins(theme.L, theme.S, theme.L, theme.L)
        self.setLayout(self.body)
        self.setWindowTitle(title)

    def leave(self, _result: object = None) -> None:
        self._window.pop(self)


def captioned(title: str, *items: Item) -> QVBoxLayout:
    return column(label(title, "strong"), *items, spacing=theme.XS)


def hint(text: str) -> QWidget:
    return label(text, "small", wrap=True)


def number_field(name: str, value: float, most: int, unit: str = "", *, zero: str = "") -> QSpinBox:
    """`zero` is the word for no value. Without one the least is 1."""
    made = named(name, QSpinBox(minimum=0 if zero else 1, maximum=most, suffix=unit))
    made.setSpecialValueText(zero)
    made.setValue(round(value))
    return made


def text_box(name: str, text: str = "", *, example: str = "") -> QPlainTextEdit:
    made = named(name, QPlainTextEdit(placeholderText=example, tabChangesFocus=True))
    made.setPlainText(text)
    return made


class DueDate(QWidget):
    """A date that may be left unset."""

    def __init__(self, due: date | None) -> None:
        super().__init__()
        shown = due or date.today() + timedelta(weeks=1)
        self.day = named(tr("Due date"), QDateEdit())
        self.day.setEnabled(due is not None)
        self.day.setCalendarPopup(True)
        self.day.setDisplayFormat("d MMM yyyy")
        self.day.setDate(QDate(shown.year, shown.month, shown.day))
        self.wanted = toggle(tr("Due on"), due is not None, self.day.setEnabled)
        line = row(self.wanted)
        line.addWidget(self.day, 1)
        self.setLayout(line)

    @property
    def value(self) -> date | None:
        return cast(date, self.day.date().toPython()) if self.wanted.isChecked() else None


def day_name(day: date) -> str:
    return QLocale().toString(QDate(day.year, day.month, day.day), "ddd d MMM")
