"""What every report has above it: a choice of dates, and a way to save it."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QDate, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QComboBox, QDateEdit, QMenu, QPushButton

from eyesup.reports.work import Period
from eyesup.ui import dialogs
from eyesup.ui.panels import JobBar, setting
from eyesup.ui.widgets import button
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.reports.output import Request
    from eyesup.ui.window import Window

LATEST_DAYS = {"All dates": 0, "Today": 1, "Last 7 days": 7, "Last 30 days": 30}

Forms = Mapping[str, tuple[str, str | None]]  # by title: the format, and the paper
SHEETS: Forms = {"Excel workbook": ("xlsx", None), "CSV": ("csv", None)}
EVERY_FORM: Forms = {
    "PDF on A4": ("pdf", "a4"),
    "PDF on Letter": ("pdf", "letter"),
    "Web page": ("html", None),
    **SHEETS,
    "JSON": ("json", None),
}


class PeriodChoice(QComboBox):
    def __init__(self, on_change: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName(tr("Dates"))
        self._on_change, self._own, self._chosen = on_change, Period(), 0
        self.addItems([*map(tr, LATEST_DAYS), tr("Choose dates…")])
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToContents)
        self.activated.connect(self._choose)

    @property
    def period(self) -> Period:
        if self._chosen >= len(LATEST_DAYS):
            return self._own
        days = list(LATEST_DAYS.values())[self._chosen]
        return Period(date.today() - timedelta(days - 1), date.today()) if days else Period()

    def set_period(self, period: Period) -> None:
        self._own, self._chosen = period, len(LATEST_DAYS) if any(period) else 0
        if self._chosen:
            self.setItemText(self._chosen, period.title)
        self.setCurrentIndex(self._chosen)

    def _choose(self, index: int) -> None:
        if index < len(LATEST_DAYS):
            self._chosen = index
        elif period := self._ask():
            self.set_period(period)
        self.setCurrentIndex(self._chosen)
        self._on_change()

    def _ask(self) -> Period | None:
        days = {
            tr("From"): self.period.since or date.today() - timedelta(6),
            tr("To"): self.period.until or date.today(),
        }
        fields = [_date_field(name, day) for name, day in days.items()]
        rows = [setting(field.accessibleName(), "", field) for field in fields]
        if not dialogs.confirm(self, tr("Choose dates"), tr("Both days are included."), tr("Show"), *rows):
            return None
        return Period(*sorted(cast(date, field.date().toPython()) for field in fields))


def _date_field(name: str, day: date) -> QDateEdit:
    made = QDateEdit(QDate(day.year, day.month, day.day))
    made.setAccessibleName(name)
    made.setCalendarPopup(True)
    made.setDisplayFormat("yyyy-MM-dd")
    return made


def save_button(
    window: "Window", jobs: JobBar, text: str, forms: Forms, ask: Callable[[str], "Request"]
) -> QPushButton:
    """A button with a menu of forms. `ask` gives the request for a format, as the screen now stands."""

    def save_as(title: str) -> None:
        from eyesup.reports.output import save

        form, paper = forms[title]
        request = ask(form)._replace(paper=paper)
        what = tr("gradebook") if request.gradebook else tr("report")
        name = f"{request.subject.name} {what} {date.today()}.{form}"
        if path := dialogs.file_to_save(window, text, name, f"{tr(title)} (*.{form})"):
            named = path.with_name(f"{path.name}.{form}")
            # The dialog has asked about overwriting only the name that was typed.
            path = path if path.suffix.lower() == f".{form}" or named.exists() else named
            jobs.run(tr("Writing {name}").format(name=path.name), partial(save, request, path), saved)

    def saved(path: Path) -> None:
        show = (tr("Open"), lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path)))
        window.say(tr("Saved {path}").format(path=path), "good", show)

    made = button(text, lambda: None, icon="save")
    made.setMenu(QMenu(made))
    for title in forms:
        made.menu().addAction(tr(title), partial(save_as, title))
    return made
