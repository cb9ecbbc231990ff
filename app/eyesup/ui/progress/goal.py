"""The learner's goal for the day or the week, and their streak."""

from collections.abc import Mapping
from datetime import date

from msgspec.structs import replace
from PySide6.QtWidgets import QSpinBox

from eyesup.reports.goal import Goal, streak
from eyesup.tutor.desk import Desk
from eyesup.ui import theme
from eyesup.ui.panels import Card
from eyesup.ui.widgets import choice, column, label, progress_bar, row
from eyesup.ui.wording import tr

MOST_MINUTES = 1200
SPANS = {"day": "a day", "week": "a week"}


class GoalCard(Card):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._minutes: Mapping[date, float] = {}
        self._today = date.today()
        self.done, self.streak, self.bar = label(role="strong"), label(role="small"), progress_bar(tr("Goal"))
        self.amount = QSpinBox(minimum=1, maximum=MOST_MINUTES, suffix=tr(" min"))
        self.amount.setKeyboardTracking(False)
        self.amount.setAccessibleName(tr("Goal in minutes"))
        self.amount.valueChanged.connect(lambda minutes: self._change(minutes=minutes))
        spans = {span: tr(title) for span, title in SPANS.items()}
        self.span = choice(tr("Goal every"), spans, "day", lambda span: self._change(every=span))
        line = row(label(tr("Goal"), "muted"), self.amount, self.span)
        line.insertLayout(0, column(self.done, self.bar, self.streak, spacing=theme.XS), 1)
        line.insertSpacing(1, theme.L)
        super().__init__("", line)
        self.body.setContentsMargins(theme.L, theme.M, theme.L, theme.M)

    def show_minutes(self, minutes: Mapping[date, float], today: date) -> None:
        self._minutes, self._today = minutes, today
        goal = self._desk.read(Goal)
        found, daily = streak(minutes, goal, today), goal.every == "day"
        done = tr("{done} of {goal} minutes today") if daily else tr("{done} of {goal} minutes this week")
        met = tr(". Goal met!") if found.minutes >= goal.minutes else ""
        self.done.setText(done.format(done=int(found.minutes), goal=goal.minutes) + met)
        run = (
            tr("Days in a row: {length}. Longest: {longest}.")
            if daily
            else tr("Weeks in a row: {length}. Longest: {longest}.")
        )
        self.streak.setText(
            run.format(**found._asdict()) if found.longest else tr("Meet the goal to start a streak.")
        )
        self.bar.setValue(round(min(found.minutes / max(goal.minutes, 1), 1) * self.bar.maximum()))
        self.amount.blockSignals(True)
        self.amount.setValue(min(max(goal.minutes, 1), MOST_MINUTES))
        self.amount.blockSignals(False)
        self.span.setCurrentIndex(list(SPANS).index(goal.every))

    def _change(self, **changes: object) -> None:
        self._desk.write(replace(self._desk.read(Goal), **changes))
        self.show_minutes(self._minutes, self._today)
