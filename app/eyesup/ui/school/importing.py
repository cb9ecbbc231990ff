"""The page that previews what files would change, and then takes them in."""

from collections.abc import Sequence
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QComboBox, QFileDialog, QStackedWidget

from eyesup.errors import UserError
from eyesup.records import classes
from eyesup.reports.table import Column, tabulate
from eyesup.tutor.school_jobs import importing
from eyesup.ui import dialogs, theme
from eyesup.ui.panels import Banner, Empty, JobBar
from eyesup.ui.school.forms import Page
from eyesup.ui.school.gate import choose_passphrase
from eyesup.ui.table_view import TableView
from eyesup.ui.widgets import STRETCH, add, button, label, named, row
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.exchange.importing import Imported
    from eyesup.ui.window import Window

LINES_SHOWN = 3


class ImportPage(Page):
    """With a `learner_id`, logs and history become that learner's."""

    def __init__(
        self, window: "Window", *, class_id: str | None = None, learner_id: str | None = None
    ) -> None:
        super().__init__(window, tr("Import"))
        self._learner_id, self._taught = learner_id, self._office.teaches
        self._paths: Sequence[Path] = ()
        self._previewed_class: str | None = None
        self.class_name = self._class_field(class_id)
        self.jobs, self.message, self.table = JobBar(window.desk.loop), Banner(), TableView(tr("Preview"))
        self.take = button(tr("Import"), self._take, "primary")
        self.take.setEnabled(False)
        self._shown = QStackedWidget()
        self._shown.addWidget(self._invitation())
        self._shown.addWidget(self.table)
        files = button(tr("Choose files…"), self._choose_files, icon="open")
        top = row(files, STRETCH)
        if not learner_id:
            top.insertWidget(1, button(tr("Choose a folder…"), self._choose_folder))
            add(top, label(tr("Into the class"), "strong"), self.class_name)
        add(self.body, top, self.message)
        self.body.addWidget(self._shown, 1)
        add(self.body, self.jobs, row(STRETCH, button(tr("Cancel"), self.leave), self.take))
        self.setFocusProxy(files)
        self.setAcceptDrops(True)

    def preview(self, paths: Sequence[Path]) -> None:
        if paths:
            self._paths, self._previewed_class = paths, self._class()
            self._run(tr("Reading…"), self._show_preview, preview=True)

    def dismissed(self) -> None:
        self._paths = ()
        self.jobs.cancel()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.preview([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def _class_field(self, class_id: str | None) -> QComboBox:
        made = named(tr("Into the class"), QComboBox(editable=True))
        known = classes.all_classes(self._store)
        made.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        made.setMinimumWidth(theme.FIELD_WIDTH)
        made.setCompleter(None)  # type: ignore[arg-type]  # it would turn a new 5 into the old 5B
        made.addItems([one.name for one in known])
        made.setEditText(next((one.name for one in known if one.id == class_id), ""))
        made.activated.connect(lambda _: self._class_changed())
        if entry := made.lineEdit():
            entry.setPlaceholderText(tr("As the file says"))
            entry.editingFinished.connect(self._class_changed, Qt.ConnectionType.QueuedConnection)
        return made

    def _invitation(self) -> Empty:
        advice = tr(
            "A list of names, CSV, XLSX, OneRoster or Microsoft SDS; or hand-ins and attempt logs. "
            "You see what would change before anything does."
        )
        if self._learner_id:
            advice = tr(
                "An export from keybr or Monkeytype, an attempt log, or a class file from an instructor."
            )
        return Empty("open", tr("Choose files, or drop them here"), advice)

    def _class(self) -> str | None:
        return self.class_name.currentText().strip() or None

    def _class_changed(self) -> None:
        if self._class() != self._previewed_class:
            self.preview(self._paths)

    def _choose_files(self) -> None:
        self.preview(
            [Path(name) for name in QFileDialog.getOpenFileNames(self, tr("Import"), str(Path.home()))[0]]
        )

    def _choose_folder(self) -> None:
        if folder := dialogs.folder_to_use(self, tr("The folder of a OneRoster or SDS export")):
            self.preview([folder])

    def _run(self, text: str, then: Any, *, preview: bool) -> None:
        self.take.setEnabled(False)
        self.message.hide()
        work = importing(self._paths, self._learner_id, self._previewed_class, preview=preview)
        self.jobs.run(text, work, then, self._refuse)

    def _refuse(self, error: UserError) -> None:
        self._shown.setCurrentIndex(0)
        self.message.say(tr("Nothing was imported. {cause}").format(cause=error), "danger")

    def _show_preview(self, found: "Imported") -> None:
        rows = [(name, one.school_class.name, tr(what)) for one in found.changes for name, what in one.rows()]
        titles, lines = ["Pupil", "Class", "Change"], [*_few(found.lines), *_few(found.notes)]
        if not rows:
            rows = [(source, what, "") for line in found.lines for source, _, what in [line.partition(": ")]]
            titles, lines = ["File", "Holds"], _few(found.notes)
        self.table.show_table(
            tabulate("", [Column(t, itemgetter(i)) for i, t in enumerate(titles)], rows), rows
        )
        leaving = any(one.left for one in found.changes)
        if leaving:
            lines.append(tr("Those who leave are archived, and keep all their records."))
        self.message.say("\n".join(lines), "warning" if leaving else "accent")
        self._shown.setCurrentWidget(self.table)
        self.take.setEnabled(True)
        self.take.setFocus()

    def _take(self) -> None:
        if self._class() == self._previewed_class:
            self._run(tr("Importing…"), self._taken, preview=False)
        else:
            self._class_changed()

    def _taken(self, found: "Imported") -> None:
        window, office, first_class = self._window, self._office, self._office.teaches and not self._taught
        asked = classes.named_class(self._store, name) if (name := self._previewed_class) else None
        if made := (found.changes[0].school_class if found.changes else asked):
            office.class_id = made.id
        self.leave()
        office.records_changed(reseat=True)
        many = tr("Imported {n} files or classes.").format(n=len(found.lines))
        window.say(found.lines[0] if len(found.lines) == 1 else many, "good")
        if first_class and not office.has_passphrase:
            choose_passphrase(window)


def _few(lines: list[str]) -> list[str]:
    rest = len(lines) - LINES_SHOWN
    return lines[:LINES_SHOWN] + ([tr("… and {n} more").format(n=rest)] if rest > 0 else [])
