"""The tables of keys, fingers and slow pairs, each with advice on the chosen row."""

from collections.abc import Sequence

from eyesup.reports import columns
from eyesup.reports.learner import LearnerReport
from eyesup.reports.table import HEAD_DOWN_ONLY, Table
from eyesup.ui import theme
from eyesup.ui.panels import Card
from eyesup.ui.progress.advice import AdviceRow, Drill
from eyesup.ui.progress.tabs import Tab
from eyesup.ui.table_view import TableView
from eyesup.ui.widgets import add, clear, column, label
from eyesup.ui.wording import tr

Rows = tuple[LearnerReport, Table, Sequence[str]]


class LinesTab(Tab):
    report: LearnerReport

    def __init__(self, name: str, drill: Drill, nothing: str) -> None:
        super().__init__()
        self.table, self.chosen, self.note = TableView(name), AdviceRow(drill), label(role="small", wrap=True)
        self._drill, self._nothing = drill, nothing
        self.body = column(self.chosen, self.note, spacing=theme.S)
        self.body.insertWidget(0, self.table, 1)
        self.setLayout(self.body)
        self.table.chosen.connect(self.advise)
        self.table.opened.connect(lambda _: self.chosen.button.click())

    def fill(self, prepared: Rows) -> None:
        self.report, table, names = prepared
        self.table.show_table(table, names)
        self.chosen.setVisible(bool(names))
        note = tr("Brackets hold the 95% interval.") if names else self._nothing
        if self.report.head_down_only:
            note += " " + tr("The sensor sees {looks}.").format(looks=tr(HEAD_DOWN_ONLY))
        self.note.setText(note)

    def advise(self, name: str) -> None:
        raise NotImplementedError


class KeysTab(LinesTab):
    def __init__(self, drill: Drill) -> None:
        super().__init__(
            tr("Keys"), drill, tr("Type a lesson on the keyboard, and each key gets a line here.")
        )
        self.rows: list[AdviceRow] = []
        self._summary = Card("")
        self._summary.body.setContentsMargins(theme.M, theme.M, theme.M, theme.M)
        self._summary.body.setSpacing(theme.S)
        self.body.insertWidget(0, self._summary)

    def prepare(self, report: LearnerReport) -> Rows:
        return report, columns.brief_keys_table(report), [line.key for line in report.keys_by_verdict]

    def fill(self, prepared: Rows) -> None:
        super().fill(prepared)
        clear(self._summary.body)
        self.rows = [AdviceRow(self._drill) for _ in self.report.advice]
        add(self._summary.body, *self.rows)
        for shown, (judgement, keys) in zip(self.rows, self.report.advice.items(), strict=True):
            shown.show_judgement(keys, judgement)
        self._summary.setVisible(bool(self.rows))

    def advise(self, name: str) -> None:
        self.chosen.show_judgement([name], self.report.judgements[name])


class FingersTab(LinesTab):
    def __init__(self, drill: Drill) -> None:
        super().__init__(
            tr("Fingers"), drill, tr("Type a lesson on the keyboard, and each finger gets a line here.")
        )

    def prepare(self, report: LearnerReport) -> Rows:
        return report, columns.fingers_table(report), [line.key for line in report.fingers]

    def advise(self, name: str) -> None:
        advice = tr("The weakest keys of the {finger}.").format(finger=tr(name))
        self.chosen.show_advice(self.report.weakest_of(name), advice)


class PairsTab(LinesTab):
    def __init__(self, drill: Drill) -> None:
        super().__init__(tr("Slow pairs"), drill, tr("Slow pairs show up after a few lessons of words."))

    def prepare(self, report: LearnerReport) -> Rows:
        return report, columns.pairs_table(report), [line.key for line in report.pairs]

    def advise(self, name: str) -> None:
        advice = tr("The second key comes late after the first. Drill the two together.")
        self.chosen.show_advice(list(name), advice)
