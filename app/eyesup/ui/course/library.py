"""Own texts and imported courses: paste, open, import, and go on from the bookmark."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLayout, QPlainTextEdit, QWidget

from eyesup.errors import UserError
from eyesup.files.text import MB
from eyesup.lessons.books import TEXT_LIMIT, Book, Bookmark, bookmark
from eyesup.lessons.place import Rules
from eyesup.tutor.curriculum import prepare
from eyesup.ui import theme
from eyesup.ui.dialogs import confirm, file_to_open
from eyesup.ui.panels import Banner, Card, JobBar, setting
from eyesup.ui.widgets import STRETCH, add, button, choice, clear, column, label, row
from eyesup.ui.wording import percent, tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

QUICK_SIZE = 100_000  # a text of this many bytes is ready sooner than a job could start


class Library(QWidget):
    def __init__(self, window: "Window", start: Callable[[str], object]) -> None:
        super().__init__()
        self._window, self._curriculum, self._start = window, window.curriculum, start
        self.paste = QPlainTextEdit(tabChangesFocus=True)
        self.paste.setAccessibleName(tr("Text to practise"))
        self.paste.setPlaceholderText(tr("Write or paste a text here. Source code keeps its lines."))
        self.paste.setFixedHeight(3 * theme.XL)
        self.jobs, self.problem, self._shelf = JobBar(window.desk.loop), Banner(), column()
        buttons = row(
            button(tr("Practise this text"), lambda: self.open(self.paste.toPlainText()), "primary"),
            STRETCH,
            button(tr("Open a text file…"), partial(self._browse, is_course=False), icon="open"),
            button(tr("Import a course…"), partial(self._browse, is_course=True), icon="book"),
            spacing=theme.S,
        )
        limits = tr("Plain text up to {limit} MB, KTouch courses (.xml) and GNU Typist scripts (.typ).")
        limit = label(limits.format(limit=TEXT_LIMIT // MB), "small", wrap=True)
        new = Card(tr("Bring your own"), self.paste, buttons, limit, self.jobs, self.problem)
        self.setLayout(column(new, Card(tr("Your shelf"), self._shelf), STRETCH))
        self._refresh()

    def open(self, source: Path | str, *, is_course: bool = False) -> None:
        desk = self._window.desk
        work = partial(prepare, source, is_course, desk.settings.layout, desk.read(Rules).blocked_words)
        self.problem.hide()
        size = len(source) if isinstance(source, str) else source.stat().st_size if source.is_file() else 0
        if size > QUICK_SIZE:
            self.jobs.run(tr("Reading…"), work, self._opened, self._refuse)
            return
        try:
            self._opened(work())
        except UserError as error:
            self._refuse(error)

    def _browse(self, *, is_course: bool) -> None:
        patterns = tr("Courses (*.xml *.typ);;All files (*)") if is_course else ""
        if path := file_to_open(
            self, tr("Import a course") if is_course else tr("Open a text file"), patterns
        ):
            self.open(path, is_course=is_course)

    def _opened(self, prepared: tuple[Book, list[str]]) -> None:
        self._curriculum.open_book(*prepared)
        self._window.practise()

    def _refuse(self, error: UserError) -> None:
        self.problem.say(str(error), "danger")

    def _refresh(self) -> None:
        clear(self._shelf)
        add(self._shelf, *(self._entry(kind, mark) for kind, mark in self._curriculum.shelf().items()))
        if not self._shelf.count():
            add(self._shelf, label(tr("What you open stays here, with your place in it."), "muted"))

    def _entry(self, kind: str, mark: Bookmark) -> QLayout:
        remove = button(tr("Remove"), partial(self._remove, kind, mark.title), "quiet")
        go_on = button(tr("Continue"), partial(self._start, kind))
        turn: QWidget
        if kind.startswith("imported:") and (book := self._curriculum.book(kind)):
            titles = {index: f"{index + 1}. {section.title}" for index, section in enumerate(book.sections)}
            turn = choice(tr("Lesson"), titles, mark.section, partial(self._turn_to, kind))
            turn.setFixedWidth(theme.FIELD_WIDTH)
        else:
            turn = button(tr("Start again"), partial(self._turn_to, kind, 0), "quiet")
        controls = (remove, turn, go_on)
        for control in controls:
            control.setAccessibleDescription(mark.title)
        done = tr("{share} done").format(share=percent(mark.share_done))
        return setting(mark.title, done, row(*controls, spacing=theme.S))

    def _turn_to(self, kind: str, section: int) -> None:
        if book := self._curriculum.book(kind):
            self._curriculum.turn_to(kind, bookmark(book, section))
            self._start(kind)

    def _remove(self, kind: str, title: str) -> None:
        text = tr("The text and your place in it are removed. Your results stay.")
        if kind.startswith("imported:"):
            text = tr("The course is removed for everyone at this computer. Results stay.")
        if confirm(self, tr("Remove {title}?").format(title=title), text, tr("Remove"), role="danger"):
            self._curriculum.forget(kind)
            self._refresh()
