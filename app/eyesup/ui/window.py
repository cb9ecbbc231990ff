"""The window: the rail, the top bar, one screen at a time, and pages laid over it."""

import pkgutil
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from eyesup.practice.exercise import Exercise
from eyesup.signals.clock import now
from eyesup.signals.messages import LowerHead
from eyesup.tutor.curriculum import Curriculum
from eyesup.tutor.desk import Desk
from eyesup.tutor.glances import Glances
from eyesup.tutor.keys import KeyTyping
from eyesup.tutor.notice import Notice
from eyesup.ui import icons, theme
from eyesup.ui.panels import Action, Banner
from eyesup.ui.rail import PLACES, Rail
from eyesup.ui.sounds import Sounds
from eyesup.ui.top_bar import TopBar
from eyesup.ui.widgets import Tone, column, listen, row
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.tutor.taps import Taps

SIZE, SMALLEST_SIZE = QSize(1200, 760), QSize(800, 520)
APP_ICON_PX = 128


class Window(QWidget):
    """A screen is made as `Screen(window)`, and learns from Qt's show and hide events when it is in view.

    A page is any widget with a window title. Its `opened` and `dismissed` are called if it has them.
    """

    def __init__(self, desk: Desk, seed: int | None = None) -> None:
        super().__init__()
        self.moved: Notice[[]] = Notice()  # another screen or page is on top
        self.desk, self.curriculum, self.glances = desk, Curriculum(desk, seed), Glances(desk)
        self.typing = KeyTyping(desk, self.curriculum, self.glances)
        self.taps: Taps
        self.sounds = Sounds(desk)
        self.place = ""
        self.pages: list[QWidget] = []
        self._screens: dict[str, QWidget] = {}
        self._locking: QWidget | None = None
        self._dress()
        self.rail, self.top_bar = Rail(self.show_screen), TopBar(desk, self.pop, self.welcome)
        self.banner, self.save_banner, self._stack = Banner(), Banner(), QStackedWidget()
        for banner in (self.banner, self.save_banner):
            banner.setProperty("above", True)
        banners = column(self.save_banner, self.banner, spacing=0)
        banners.setContentsMargins(theme.L, 0, theme.L, 0)
        body = column(self.top_bar, banners, spacing=0)
        body.addWidget(self._stack, 1)
        self.setLayout(row(self.rail, body, spacing=0))
        self.setWindowTitle("Eyes Up")
        self.setMinimumSize(SMALLEST_SIZE)
        self.resize(self.screen().availableSize().boundedTo(SIZE))
        listen(self, desk.settings_changed, self._dress)
        listen(self, desk.learner_changed, self.banner.hide)
        listen(self, desk.writer.failure_changed, self._show_save_failure)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._dress)

    def settle(self, *, ask: bool) -> None:
        """Start what can wait until the first lesson is on the screen. With `ask`, greet the learner."""
        from eyesup.tutor.school import is_class_computer
        from eyesup.tutor.taps import Taps

        self.setWindowIcon(icons.icon("eyesup", "", APP_ICON_PX))
        self.taps = Taps(self.desk)
        listen(self, self.desk.command, lambda _: self.sounds.play("confirm", always=True))
        if is_class_computer(self.desk.store):
            pkgutil.resolve_name("eyesup.ui.school.seat:attach")(self, ask=ask)
        elif ask and self.place == "practice":
            self.welcome()

    def welcome(self) -> None:
        """Greet a learner who has neither been greeted nor typed."""
        if not self.desk.settings.welcomed and not self.desk.store.attempts.count(self.desk.learner.id):
            from eyesup.ui.course.welcome import Welcome

            self.push(Welcome(self))

    def view(self, name: str) -> Any:
        """The screen of this name, made if need be."""
        if name not in self._screens:
            self._screens[name] = pkgutil.resolve_name(PLACES[name].screen)(self)
            self._stack.addWidget(self._screens[name])
        return self._screens[name]

    def show_screen(self, name: str) -> Any:
        """Go to a screen, closing any page, and return it."""
        self.view(name)
        if not self._locking:
            self.place = name
            while self.pages:
                self._dismiss(self.pages[-1])
        self._show_top()
        return self.view(name)

    def push(self, page: QWidget, *, locked: bool = False) -> None:
        """Lay a page over the screen. A locked one has no way out but `pop(page)`."""
        self._locking = page if locked else self._locking
        self.pages.append(page)
        self._stack.addWidget(page)
        self._show_top()
        if opened := getattr(page, "opened", None):
            opened()

    def pop(self, page: QWidget | None = None) -> None:
        """Close this page, or else the top one."""
        if page in self.pages or (page is None and self.pages and self.pages[-1] is not self._locking):
            self._dismiss(page or self.pages[-1])
            self._show_top()

    def practise(self, exercise: Exercise | None = None) -> None:
        """Go to the Practice screen with this exercise, or else the next of the learner's lesson."""
        self.typing.start(exercise)
        self.show_screen("practice")

    def say(self, text: str, tone: Tone = "accent", *actions: Action) -> None:
        """Show a message above the screen until it is dismissed."""
        self.banner.say(text, tone, *actions, (tr("Dismiss"), self.banner.hide))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F8:
            self.desk.sensing.broadcast(LowerHead(True))
        elif event.key() == Qt.Key.Key_Escape:
            self.pop()
        else:
            self.desk.press(now(), "")

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F8 and not event.isAutoRepeat():
            self.desk.sensing.broadcast(LowerHead(False))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.typing.put_away()
        if not self.desk.writer.flush() and self.desk.unsaved:
            from eyesup.ui.trouble import rescue_unsaved

            if not rescue_unsaved(self):
                event.ignore()
                return
        while self.pages:
            self._dismiss(self.pages[-1])

    def _dismiss(self, page: QWidget) -> None:
        self.pages.remove(page)
        self._locking = None if page is self._locking else self._locking
        page.hide()
        if dismissed := getattr(page, "dismissed", None):
            dismissed()
        self._stack.removeWidget(page)
        page.deleteLater()

    def _show_top(self) -> None:
        top = self.pages[-1] if self.pages else self.view(self.place)
        self.rail.mark(self.place)
        self.rail.setEnabled(not self._locking)
        self.top_bar.title.setText(top.windowTitle() if self.pages else tr(PLACES[self.place].title))
        self.top_bar.back.setVisible(bool(self.pages) and top is not self._locking)
        self._stack.setCurrentWidget(top)
        top.setFocus()
        self.moved.emit()

    def _dress(self) -> None:
        theme.apply(self.desk.settings.theme)

    def _show_save_failure(self) -> None:
        failure = self.desk.writer.failure
        text = tr("Your work is not saved yet, and Eyes Up keeps trying. {cause}.").format(cause=failure)
        self.save_banner.say(text if failure else "", "danger")
