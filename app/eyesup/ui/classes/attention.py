"""The class at a glance: its figures, who needs attention and why, and what to teach to all."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout

from eyesup.records.learners import Learner
from eyesup.reports.classes import Attention, ClassReport
from eyesup.reports.table import HEAD_DOWN_ONLY, NOT_MEASURED, Style
from eyesup.ui import theme
from eyesup.ui.panels import Card, Stat
from eyesup.ui.progress.advice import AdviceRow, Drill, key_caps
from eyesup.ui.progress.tabs import Tab
from eyesup.ui.widgets import STRETCH, add, button, clear, column, label, row, scrolling
from eyesup.ui.wording import tr

LONGEST_NAME = 24
FIRST_ROWS = 12


class Actions(NamedTuple):
    open_learner: Callable[[Learner], object]
    assign: Callable[[str, Sequence[str] | None], object]  # keys, and the pupils' ids or None for all


class AttentionTab(Tab):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._actions = actions
        names = ("Practised", "Median WPM", "Median accuracy", "Median eyes up")
        self.stats = [Stat(tr(name)) for name in names]
        self.heading, self._rows = label(role="heading"), column()
        self.common = AdviceRow(Drill(tr("Assign to all"), lambda keys: actions.assign(keys, None)))
        figures = Card("", row(*self.stats), self.common)
        figures.body.setContentsMargins(theme.L, theme.M, theme.L, theme.M)
        figures.body.setSpacing(0)
        self.setLayout(column(scrolling(column(figures, Card("", self.heading, self._rows), STRETCH))))

    def prepare(self, report: ClassReport) -> tuple[ClassReport, list[Attention], list[str]]:
        return report, report.attention, report.common_keys

    def fill(self, prepared: tuple[ClassReport, list[Attention], list[str]]) -> None:
        report, attention, common = prepared
        practised, wpm, accuracy, eyes_up = self.stats
        practised.set(tr("{count} of {all}").format(count=report.active, all=len(report.learners)))
        wpm.set(Style.WHOLE.show(report.wpm))
        accuracy.set(Style.SHARE.show(report.accuracy))
        seen = NOT_MEASURED if report.eyes_up is None else HEAD_DOWN_ONLY if report.head_down_only else ""
        eyes_up.set(Style.SHARE.show(report.eyes_up), tr(seen))
        self.common.setVisible(bool(common))
        self.common.show_advice(common, tr("These trouble many. Teach the reaches to the whole class."))
        self.heading.setText(tr("Needs attention") + (f" ({len(attention)})" if attention else ""))
        self._list(report, FIRST_ROWS)

    def _list(self, report: ClassReport, most: int) -> None:
        clear(self._rows)
        grid = QGridLayout()
        grid.setSpacing(theme.M)
        grid.setColumnStretch(1, 1)
        add(self._rows, grid)
        for line, one in enumerate(report.attention[:most]):
            self._add_row(grid, line, one, report.names[one.report.learner.id])
        if len(report.attention) > most:
            everyone = partial(self._list, report, len(report.attention))
            add(self._rows, row(button(tr("Show the rest"), everyone, "quiet"), STRETCH))
        elif not report.attention:
            quiet = tr("Nobody has practised on these dates. Set an assignment, or import their hand-ins.")
            add(self._rows, label(tr("Nobody stands out.") if report.active else quiet, "muted", wrap=True))

    def _add_row(self, grid: QGridLayout, line: int, one: Attention, name: str) -> None:
        learner, keys = one.report.learner, one.report.drill_keys
        short = name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 9]}…{name[-8:]}"
        opens = button(short, partial(self._actions.open_learner, learner), icon="person")
        opens.setAccessibleName(f"{name}: {one.why}")
        opens.setStyleSheet("text-align: left")
        words = column(
            label(one.why, "strong", wrap=True),
            label(tr(one.reasons[0].advice), "small", wrap=True),
            spacing=0,
        )
        caps = key_caps(keys)
        add(caps, STRETCH)
        grid.addWidget(opens, line, 0)
        grid.addLayout(words, line, 1)
        grid.addLayout(caps, line, 2)
        if keys:
            assigns = button(
                tr("Assign drill"), partial(self._actions.assign, "".join(keys), [learner.id]), icon="target"
            )
            assigns.setAccessibleName(tr("Assign a drill to {name}").format(name=name))
            grid.addWidget(assigns, line, 3)
