"""The page on which a learner chooses what to practise."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QGridLayout, QLayout, QTabWidget, QWidget

from eyesup.errors import UserError
from eyesup.lessons.planner import TIMED_SECONDS
from eyesup.tutor.curriculum import COURSE
from eyesup.ui import theme
from eyesup.ui.course.course_map import CourseMap
from eyesup.ui.course.library import Library
from eyesup.ui.panels import Card, setting
from eyesup.ui.widgets import STRETCH, add, button, column, field, row, scrolling
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window


COURSE_TAB, MORE_TAB, LIBRARY_TAB = range(3)


class LessonPicker(QWidget):
    """A tab is filled when it is first shown."""

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, kind = window, window.curriculum.kind
        self._pages = [column() for _ in range(3)]
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName(tr("Kinds of lesson"))
        titles = tr("Course"), tr("More to practise"), tr("Own text and courses")
        for title, page in zip(titles, self._pages, strict=True):
            page.setContentsMargins(0, theme.L, 0, theme.L)
            self.tabs.addTab(scrolling(page), title)
        first = COURSE_TAB if kind == COURSE else LIBRARY_TAB if window.curriculum.book(kind) else MORE_TAB
        self.tabs.setCurrentIndex(first)
        self._fill(first)
        self.tabs.currentChanged.connect(self._fill)
        body = column(self.tabs)
        body.setContentsMargins(theme.L, 0, theme.L, 0)
        self.setLayout(body)
        self.setFocusProxy(self.tabs)
        self.setWindowTitle(tr("Choose a lesson"))

    @cached_property
    def course_map(self) -> CourseMap:
        return CourseMap(self._window.curriculum, self.start)

    @cached_property
    def library(self) -> Library:
        return Library(self._window, self.start)

    def start(self, kind: str) -> None:
        try:
            self._window.curriculum.choose(kind)
        except UserError as error:
            self._window.say(str(error), "warning")
        else:
            self._window.practise()

    def dismissed(self) -> None:
        if self._pages[LIBRARY_TAB].count():
            self.library.jobs.cancel()

    def _fill(self, tab: int) -> None:
        makers = (lambda: self.course_map, self._lessons, lambda: self.library)
        if not self._pages[tab].count():
            add(self._pages[tab], makers[tab]())

    def _lessons(self) -> QLayout:
        self.drill_keys = field(tr("Keys to drill"), hint="qz")
        self.drill_keys.setMaximumWidth(theme.FIELD_WIDTH // 2)
        self.drill_keys.returnPressed.connect(self._drill)
        kana = tr("Read the kana and type any romaji spelling.")
        no_kana = tr("No installed font shows kana. Install one, such as Noto Sans CJK.")
        drill = self._button(tr("Start"), tr("Start a drill of these keys"), "")
        practise = Card(
            tr("Practise"),
            self._row("words", tr("Common words"), tr("Everyday words, in the language of your layout.")),
            self._row("sentences", tr("Sentences"), tr("Prose, with capitals and punctuation.")),
            self._row("pangrams", tr("Pangrams"), tr("Sentences that hold every letter.")),
            self._row("letters", tr("Single letters"), tr("The alphabet in random order, three times.")),
            self._row("hiragana", tr("Hiragana words"), kana if theme.has_kana() else no_kana),
            STRETCH,
        )
        timed = [
            self._button(
                str(seconds), tr("Start a test of {n} seconds").format(n=seconds), f"timed:{seconds}"
            )
            for seconds in TIMED_SECONDS
        ]
        covered = tr("Type under a cloth, to tell keys you cannot find from keys you look at out of habit.")
        test = Card(
            tr("Drill and test"),
            self._row(
                "difficult", tr("My difficult keys"), tr("The keys that you miss, seek or look at most.")
            ),
            setting(tr("Keys of my choice"), "", self.drill_keys, drill),
            self._row("covered", tr("Covered keyboard"), covered),
            setting(tr("Timed test"), tr("Choose the seconds."), row(*timed, spacing=theme.XS)),
            STRETCH,
        )
        both = QGridLayout()
        both.setSpacing(theme.M)
        for index, card in enumerate((practise, test)):
            card.body.setSpacing(theme.L)
            both.addWidget(card, 0, index)
            both.setColumnStretch(index, 1)
        return column(both, STRETCH)

    def _row(self, kind: str, title: str, detail: str) -> QLayout:
        return setting(
            title, detail, self._button(tr("Start"), tr("Start: {lesson}").format(lesson=title), kind)
        )

    def _button(self, text: str, name: str, kind: str) -> QWidget:
        is_current = kind == self._window.curriculum.kind
        made = button(
            text, partial(self.start, kind) if kind else self._drill, "primary" if is_current else ""
        )
        made.setAccessibleName(name)
        return made

    def _drill(self) -> None:
        self.start(f"drill:{self.drill_keys.text()}")
