"""The pages that make a class, and look after its pupils and rules."""

from functools import partial
from typing import TYPE_CHECKING

from eyesup.exchange.enrolment import class_of_names
from eyesup.records import classes
from eyesup.records.classes import Member, SchoolClass
from eyesup.records.learners import Learner, tidy_name
from eyesup.records.store import Store
from eyesup.reports.table import Column, tabulate
from eyesup.ui import dialogs, theme
from eyesup.ui.panels import Card
from eyesup.ui.school import actions
from eyesup.ui.school.forms import Page, captioned, hint, text_box
from eyesup.ui.school.gate import choose_passphrase
from eyesup.ui.table_view import TableView
from eyesup.ui.widgets import (
    STRETCH,
    add,
    button,
    centred,
    choice,
    column,
    field,
    holder,
    listen,
    row,
    toggle,
)
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window


class NewClassPage(Page):
    def __init__(self, window: "Window") -> None:
        super().__init__(window, tr("New class"))
        self._taught = self._office.teaches
        self.name = field(tr("Name of the class"), hint="5B")
        self.names = text_box(tr("Pupils"), example=tr("Type or paste one name on each line."))
        form = Card(
            "",
            captioned(tr("Name of the class"), self.name),
            captioned(tr("Pupils"), self.names),
            row(
                STRETCH, button(tr("Cancel"), self.leave), button(tr("Make the class"), self._make, "primary")
            ),
        )
        add(self.body, centred(column(form)))
        self.setFocusProxy(self.name)

    def _make(self) -> None:
        if name := self.name.text().strip():
            self._office.change(
                partial(class_of_names, name=name, names=self.names.toPlainText()), self._made
            )
        else:
            self._window.say(tr("Give the class a name."), "warning")
            self.name.setFocus()

    def _made(self, made: SchoolClass) -> None:
        self._office.class_id = made.id
        self.leave()
        if not self._taught and not self._office.has_passphrase:
            self._window.desk.loop.post(partial(choose_passphrase, self._window))


class ClassPage(Page):
    """Every change is saved as it is made."""

    def __init__(self, window: "Window", class_id: str) -> None:
        self._class = classes.find_class(window.desk.store, class_id)
        super().__init__(window, tr("Manage {name}").format(name=self._class.name))
        self._members: dict[str, Member] = {}
        self.name = field(tr("Name of the class"), self._class.name)
        self.blocked = text_box(tr("Blocked words"), " ".join(self._class.blocked_words))
        self.cameras = toggle(tr("Allow cameras"), self._class.cameras, lambda on: self._change(cameras=on))
        self.table = TableView(tr("Pupils"))
        self.camera = toggle(tr("Camera"), True, self._allow_camera)
        self.membership = button("", self._move)
        self._chosen = holder(
            row(self.camera, self.membership, button(tr("Records…"), self._open), spacing=theme.S)
        )
        self.table.chosen.connect(lambda _: self._show_chosen())
        self.table.opened.connect(lambda _: self._open())
        self.name.editingFinished.connect(self._save_words)
        pupils = column(self.table, row(button(tr("Add…"), self._add, icon="plus"), STRETCH, self._chosen))
        both = row(self._rules(), spacing=theme.L)
        both.insertLayout(0, pupils, 1)
        add(self.body, both)
        self.setFocusProxy(self.table)
        listen(self, self._office.changed, self._show)
        self._show()

    def dismissed(self) -> None:
        self._save_words()

    def _rules(self) -> Card:
        card = Card(
            "",
            captioned(tr("Name of the class"), self.name),
            self.cameras,
            captioned(
                tr("Blocked words"), self.blocked, hint(tr("Left out of every lesson made for this class."))
            ),
            button(tr("Update from a roster…"), partial(actions.import_files, self._window, self._class.id)),
            button(
                tr("Bring the class back") if self._class.archived else tr("Archive the class…"),
                self._archive,
            ),
        )
        card.setFixedWidth(theme.FIELD_WIDTH + 2 * theme.L)
        return card

    def _show(self) -> None:
        self._class = classes.find_class(self._store, self._class.id)
        found = classes.members(self._store, self._class.id)
        found.sort(key=lambda member: (not member.active, member.learner.name.casefold()))
        self._members = {member.learner.id: member for member in found}
        columns = [
            Column("Pupil", lambda member: member.learner.name),
            Column("Id", lambda member: member.learner.roster_id),
            Column("In the class", lambda member: tr("yes") if member.active else tr("has left")),
            Column("Camera", lambda m: tr("allowed") if m.camera and self._class.cameras else tr("off")),
        ]
        self.table.show_table(tabulate("", columns, found), list(self._members))
        self._show_chosen()

    def _show_chosen(self) -> None:
        member = self._members.get(self.table.item)
        self._chosen.setEnabled(member is not None)
        self.camera.setEnabled(self._class.cameras)
        self.camera.setChecked(bool(member and member.camera and self._class.cameras))
        self.membership.setText(tr("Bring back") if member and not member.active else tr("Take out"))

    def _change(self, **changes: object) -> None:
        class_id = self._class.id
        self._office.change(lambda store: classes.change_class(store, class_id, **changes))

    def _save_words(self) -> None:
        name = tidy_name(self.name.text().strip() or self._class.name)
        words = classes.words_to_block(self.blocked.toPlainText())
        if (name, words) != (self._class.name, self._class.blocked_words):
            self._change(name=name, blocked_words=words)

    def _allow_camera(self, allowed: bool) -> None:
        ids = self._class.id, self.table.item
        self._office.change(lambda store: classes.allow_camera(store, *ids, allowed))

    def _move(self) -> None:
        ids = self._class.id, self.table.item
        move = classes.withdraw if self._members[self.table.item].active else classes.enrol
        self._office.change(lambda store: move(store, *ids))

    def _open(self) -> None:
        actions.manage_learner(self._window, self.table.item)

    def _add(self) -> None:
        others = [one for one in self._store.learners.all(archived=True) if one.id not in self._members]
        options = {"": tr("Or someone who is already on this computer…"), **classes.distinct_names(others)}
        name, known = field(tr("Name"), hint=tr("Name")), choice(tr("Learner"), options, "", lambda _: None)
        known.setEnabled(bool(others))
        if not dialogs.confirm(self, tr("Add a pupil"), "", tr("Add"), name, known):
            return
        typed, class_id = name.text().strip(), self._class.id
        chosen: Learner | None = others[known.currentIndex() - 1] if known.currentIndex() else None

        def enrol(store: Store) -> None:
            classes.enrol(store, class_id, (chosen or store.learners.add(typed)).id)

        if typed or chosen:
            self._office.change(enrol)

    def _archive(self) -> None:
        title = tr("Archive {name}?").format(name=self._class.name)
        text = tr("Its pupils can no longer choose it. All its records stay, and you can bring it back.")
        if self._class.archived or dialogs.confirm(self, title, text, tr("Archive"), role="danger"):
            self._change(archived=not self._class.archived)
            self.leave()
