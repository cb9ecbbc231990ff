"""The page on which an instructor sets an assignment or a test."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from eyesup.errors import UserError
from eyesup.practice.log import Penalty
from eyesup.records import classes
from eyesup.records.assignments import DRILL, TEXT, Assignment, assignments_of, put_assignment
from eyesup.tutor.school_tasks import ready_to_set
from eyesup.ui import theme
from eyesup.ui.panels import Card
from eyesup.ui.school.forms import DueDate, Page, captioned, hint, number_field, text_box
from eyesup.ui.widgets import (
    STRETCH,
    add,
    button,
    choice,
    field,
    holder,
    label,
    named,
    row,
    scrolling,
    toggle,
)
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

LESSONS = {
    TEXT: "A text of my own",
    "course": "Each pupil's next step in the course",
    DRILL: "A drill of chosen keys",
    "difficult": "Each pupil's difficult keys",
    "words": "Common words",
    "sentences": "Sentences",
    "pangrams": "Pangrams",
    "letters": "Single letters",
    "covered": "Covered keyboard",
    "hiragana": "Hiragana words",
}
PENALTIES: dict[Penalty, str] = {
    "points": "Lose points",
    "repeat": "Do not move on",
    "off": "No penalty",
}
LONGEST_TITLE = 100


class AssignmentEditor(Page):
    def __init__(self, window: "Window", draft: Assignment) -> None:
        is_new = all(one.id != draft.id for one in assignments_of(window.desk.store, draft.class_id))
        super().__init__(window, tr("New assignment") if is_new else tr("Edit assignment"))
        self._draft = draft
        self.fault = label(tone="danger", wrap=True)
        cards = row()
        for card in (self._what(), self._goals()):
            cards.addWidget(card, 1)
        self.save = button(tr("Assign") if is_new else tr("Save"), self._save, "primary")
        foot = row(button(tr("Cancel"), self.leave), self.save)
        foot.insertWidget(0, self.fault, 1)
        add(self.body, scrolling(cards), foot)
        self.setFocusProxy(self.save if draft.title and is_new else self.title)
        self._show_what_applies()

    def _what(self) -> Card:
        draft, changed = self._draft, lambda _: self._show_what_applies()
        self.title = field(tr("Title"), draft.title, hint=tr("Week 1"))
        self.title.setMaxLength(LONGEST_TITLE)
        self.lesson = choice(
            tr("Lesson"), {kind: tr(name) for kind, name in LESSONS.items()}, draft.lesson, changed
        )
        own_text = draft.text if draft.lesson == TEXT else ""
        self.text = text_box(tr("Text"), own_text, example=tr("Type or paste the text."))
        self.keys = field(tr("Keys to drill"), draft.keys, hint=tr("The keys, such as qzx"))
        self.keys.setMaxLength(LONGEST_TITLE)
        self.everyone = toggle(tr("For the whole class"), draft.only is None, changed)
        self.pupils = named(tr("Pupils"), QListWidget())
        for learner_id, name in classes.distinct_names(classes.pupils(self._store, draft.class_id)).items():
            item = QListWidgetItem(name, self.pupils)
            item.setData(Qt.ItemDataRole.UserRole, learner_id)
            item.setCheckState(
                Qt.CheckState.Checked if learner_id in (draft.only or ()) else Qt.CheckState.Unchecked
            )
            if learner_id in (draft.only or ()):  # the chosen come first, to be seen without scrolling
                self.pupils.insertItem(0, self.pupils.takeItem(self.pupils.count() - 1))
        card = Card("", captioned(tr("Title"), self.title), captioned(tr("Lesson"), self.lesson), self.keys)
        for widget, stretch in ((self.text, 1000), (self.everyone, 0), (self.pupils, 1000)):
            card.body.addWidget(widget, stretch)
        add(card.body, STRETCH)
        return card

    def _goals(self) -> Card:
        draft, none = self._draft, tr("None")
        self.wpm = number_field(tr("Speed goal"), draft.goal_wpm, 300, tr(" WPM"), zero=none)
        self.accuracy = number_field(tr("Accuracy goal"), 100 * draft.goal_accuracy, 100, "%", zero=none)
        self.eyes_up = number_field(tr("Eyes-up goal"), 100 * draft.goal_eyes_up, 100, "%", zero=none)
        self.passes = number_field(tr("Times to meet the goals"), draft.passes, 100)
        self.seconds = number_field(tr("Time limit"), draft.seconds or 0, 7200, tr(" s"), zero=none)
        self.seconds.setSingleStep(30)
        penalties = {penalty: tr(name) for penalty, name in PENALTIES.items()}
        self.penalty = choice(tr("Penalty for a look"), penalties, draft.penalty, lambda _: None)
        self.due = DueDate(draft.due)
        self.test = toggle(tr("A test"), draft.test, lambda _: self._show_what_applies())
        self.tries = number_field(tr("Tries"), draft.tries, 100)
        self._tries = holder(row(label(tr("Tries")), self.tries))
        return Card(
            "",
            _side_by_side(self.wpm, self.accuracy, self.eyes_up),
            hint(tr("Looks stay out of the grade unless you set an eyes-up goal.")),
            _side_by_side(self.passes, self.seconds),
            captioned(self.penalty.accessibleName(), self.penalty),
            self.due,
            row(self.test, STRETCH, self._tries),
            hint(tr("A test has one text for everyone, and each start is a try.")),
            STRETCH,
        )

    def _kind(self) -> str:
        return list(LESSONS)[self.lesson.currentIndex()]

    def _show_what_applies(self) -> None:
        self.text.setVisible(self._kind() == TEXT)
        self.keys.setVisible(self._kind() == DRILL)
        self.pupils.setVisible(not self.everyone.isChecked())
        self._tries.setEnabled(self.test.isChecked())

    def _filled(self) -> Assignment:
        draft, kind, seconds = self._draft, self._kind(), self.seconds.value() or None
        keys = self.keys.text() if kind == DRILL else ""
        made_up = draft.text if (kind, keys, seconds) == (draft.lesson, draft.keys, draft.seconds) else ""
        items = map(self.pupils.item, range(self.pupils.count()))
        ticked = [
            item.data(Qt.ItemDataRole.UserRole)
            for item in items
            if item.checkState() == Qt.CheckState.Checked
        ]
        return replace(
            draft,
            title=self.title.text(),
            lesson=kind,
            text=self.text.toPlainText() if kind == TEXT else made_up,
            keys=keys,
            goal_wpm=self.wpm.value(),
            goal_accuracy=self.accuracy.value() / 100,
            goal_eyes_up=self.eyes_up.value() / 100,
            passes=self.passes.value(),
            penalty=list(PENALTIES)[self.penalty.currentIndex()],
            due=self.due.value,
            seconds=seconds,
            test=self.test.isChecked(),
            tries=self.tries.value(),
            only=None if self.everyone.isChecked() else tuple(ticked),
        )

    def _save(self) -> None:
        try:
            ready = ready_to_set(self._window.desk, self._filled())
        except UserError as error:
            self.fault.setText(tr(str(error)))
            return
        done = partial(self._window.say, tr("“{title}” is assigned.").format(title=ready.title), "good")
        self._office.change(partial(put_assignment, assignment=ready), lambda _: done())
        self.leave()


def _side_by_side(*fields: QWidget) -> QWidget:
    line = row(spacing=theme.S)
    for one in fields:
        line.addLayout(captioned(one.accessibleName(), one), 1)
    return holder(line)
