"""The page on which an instructor puts one learner's records right."""

from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from eyesup.records import classes, corrections
from eyesup.records.learners import Learner
from eyesup.reports.table import Column, Style, tabulate
from eyesup.ui import dialogs, theme
from eyesup.ui.panels import Card
from eyesup.ui.school import errands
from eyesup.ui.school.forms import Page, hint
from eyesup.ui.table_view import TableView
from eyesup.ui.widgets import STRETCH, Item, add, button, choice, column, label, listen, row
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

SITTING_COLUMNS = (
    Column("Began", lambda sitting: datetime.fromtimestamp(sitting.starts_s[0]), Style.TIME),
    Column("Attempts", lambda sitting: len(sitting.attempt_ids), Style.WHOLE),
    Column("Minutes", lambda sitting: sitting.seconds / 60, Style.TENTHS),
)


class LearnerPage(Page):
    def __init__(self, window: "Window", learner_id: str) -> None:
        super().__init__(window, tr("Records"))
        self._learner = self._store.learners.require(learner_id)
        self.name, self._facts = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.table, self._advice = TableView(tr("Sittings")), label(role="small", wrap=True)
        self.move_sitting = button(tr("Move to another pupil…"), self._move)
        self.archive = button("", self._archive)
        card = Card(
            "",
            column(self.name, self._facts, spacing=0),
            button(tr("Rename…"), lambda: errands.rename(window, self._learner)),
            button(tr("Import history…"), lambda: errands.import_history(window, self._learner)),
            button(tr("Export…"), lambda: errands.export(window, self._learner)),
            button(tr("Merge into…"), self._merge),
            self.archive,
            STRETCH,
            button(tr("Erase…"), lambda: errands.erase(window, self._learner), "danger"),
        )
        card.setFixedWidth(theme.FIELD_WIDTH + 2 * theme.L)
        foot = row(self.move_sitting)
        foot.insertWidget(0, self._advice, 1)
        add(self.body, row(column(self.table, foot), card, spacing=theme.L))
        self.setFocusProxy(self.table)
        listen(self, self._office.changed, self._show)
        self._show()

    def _show(self) -> None:
        if not (learner := self._store.learners.get(self._learner.id)):
            self.leave()
            return
        self._learner, sittings = learner, corrections.sittings(self._store, learner.id)
        facts = [one.name for one in classes.classes_of(self._store, learner.id)]
        facts = [tr("Archived")] if learner.archived else facts
        self.name.setText(learner.name)
        self._facts.setText(" · ".join(filter(None, [*facts, learner.roster_id])))
        self.archive.setText(tr("Bring back") if learner.archived else tr("Archive"))
        self.table.show_table(tabulate("", SITTING_COLUMNS, sittings), sittings)
        self.move_sitting.setEnabled(bool(sittings))
        typed = tr("Did someone else type under this name? Move that sitting.")
        self._advice.setText(
            typed if sittings else tr("Sittings are listed here once this learner has typed.")
        )

    def _other(self, title: str, text: str, yes: str, *more: Item) -> Learner | None:
        """Ask for another learner, classmates first."""
        mates = {
            pupil.id
            for one in classes.classes_of(self._store, self._learner.id)
            for pupil in classes.pupils(self._store, one.id)
        }
        others = [one for one in self._store.learners.all() if one.id != self._learner.id]
        others.sort(key=lambda one: one.id not in mates)
        names = choice(
            tr("Learner"), {"": tr("Choose…"), **classes.distinct_names(others)}, "", lambda _: None
        )
        agreed = dialogs.confirm(self, title, "", yes, names, *more, hint(text))
        return others[names.currentIndex() - 1] if agreed and names.currentIndex() else None

    def _move(self) -> None:
        sitting, text = self.table.item, tr("Those attempts count for them from now on.")
        parts = {
            place: tr("From {time:%H:%M:%S} on").format(time=datetime.fromtimestamp(start_s))
            for place, start_s in enumerate(sitting.starts_s)
        }
        part = choice(tr("How much"), parts | {0: tr("The whole sitting")}, 0, lambda _: None)
        if other := self._other(tr("Who typed this sitting?"), text, tr("Move"), part):
            ids = sitting.attempt_ids[part.currentIndex() :]
            self._office.change(partial(corrections.move_attempts, attempt_ids=ids, learner_id=other.id))

    def _merge(self) -> None:
        title = tr("Merge {name} into whom?").format(name=self._learner.name)
        text = tr("All these records become theirs, and this name goes. It cannot be undone.")
        if kept := self._other(title, text, tr("Merge")):
            self._office.seat.vacate(self._learner.id)
            self._office.change(partial(corrections.merge, former=self._learner, kept=kept))

    def _archive(self) -> None:
        learner = self._learner
        self._office.change(lambda store: corrections.archive(store, learner, not learner.archived))
