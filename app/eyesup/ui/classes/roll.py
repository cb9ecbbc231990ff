"""The sortable table of a class's learners."""

from eyesup.records.learners import Learner
from eyesup.reports import columns
from eyesup.reports.classes import ClassReport
from eyesup.reports.table import Table
from eyesup.ui import theme
from eyesup.ui.classes.attention import Actions
from eyesup.ui.progress.tabs import Tab
from eyesup.ui.table_view import TableView
from eyesup.ui.widgets import column, label
from eyesup.ui.wording import tr


class RollTab(Tab):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.table = TableView(tr("Learners"), click_opens=True)
        self.table.opened.connect(actions.open_learner)
        note = tr("Click a learner for their report. Click a heading, or press its number, to sort.")
        self.setLayout(column(self.table, label(note, "small"), spacing=theme.S))

    def prepare(self, report: ClassReport) -> tuple[Table, list[Learner]]:
        return columns.learners_table(report.learners), [one.learner for one in report.learners]

    def fill(self, prepared: tuple[Table, list[Learner]]) -> None:
        self.table.show_table(*prepared)
