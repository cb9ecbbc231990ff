"""The page that asks who is typing: first the class, then the name."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from eyesup.records.classes import distinct_names
from eyesup.records.learners import Learner
from eyesup.ui import theme
from eyesup.ui.school.forms import Page, captioned
from eyesup.ui.widgets import add, button, holder, label, listen, on_theme, row
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

TILE = QSize(200, 46)


class Tiles(QListWidget):
    """A click or Enter picks the current one, and typing finds one by its first letters."""

    def __init__(self, name: str, pick: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._pick = pick
        self.setFont(theme.font(theme.HEADING))
        self.setSpacing(theme.XS)
        on_theme(self, self._dress)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.itemClicked.connect(lambda _: pick())

    def _dress(self) -> None:
        colours = theme.colours()
        self.setStyleSheet(
            "QListView { background: transparent; border: 0; }"
            f"QListView::item {{ background: {colours.surface}; border: 1px solid {colours.line};"
            f" border-radius: {theme.RADIUS}px; }}"
            f"QListView::item:hover {{ background: {colours.hover}; }}"
            f"QListView::item:selected {{ background: {colours.accent_soft}; color: {colours.accent}; }}"
            f"QListView::item:focus {{ border: 2px solid {colours.accent}; }}"
        )

    def fill(self, texts: list[str]) -> None:
        self.clear()
        for text in texts:
            QListWidgetItem(text, self).setSizeHint(TILE)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.selectedItems():  # a stray Enter must not seat the first name
            self._pick()


class WhoIsTyping(Page):
    def __init__(
        self, window: "Window", seat: Callable[[Learner], object], teach: Callable[[], object]
    ) -> None:
        super().__init__(window, tr("Who is typing?"))
        self._choices: list[tuple[str, list[Learner]]] = []
        self.names = Tiles(tr("Your name"), lambda: seat(self._pupils()[self.names.currentRow()]))
        self.names.setFlow(Tiles.Flow.LeftToRight)
        self.names.setWrapping(True)
        self.names.setResizeMode(Tiles.ResizeMode.Adjust)
        self.classes = Tiles(tr("Your class"), self.names.setFocus)
        self.classes.currentRowChanged.connect(lambda _: self._show_names())
        self.status = label(role="muted", wrap=True)
        self.instructor = button(tr("I am the instructor"), teach, "quiet", icon="lock")
        left = holder(captioned(tr("Your class"), self.classes), widest=TILE.width() + theme.L)
        foot = row(self.instructor)
        foot.insertWidget(0, self.status, 1)
        add(self.body, row(left, captioned(tr("Your name"), self.names), spacing=theme.L), foot)
        listen(self, self._office.changed, self._show)
        listen(self, self._office.seat.status_changed, self._show_status)
        self._show()
        self.setFocusProxy(self.classes if len(self._named()) > 1 else self.names)

    def _named(self) -> list[int]:
        return [place for place, (name, _) in enumerate(self._choices) if name]

    def _pupils(self) -> list[Learner]:
        return self._choices[self.classes.currentRow()][1] if self.classes.currentRow() >= 0 else []

    def _show(self) -> None:
        if (choices := self._office.seat.choices()) != self._choices:
            shown = self._choices[self.classes.currentRow()][0] if self._named() else None
            self.classes.setCurrentRow(-1)
            self._choices, last = choices, self._window.desk.learner
            self.classes.fill([name or tr("Not in a class") for name, _ in choices])
            places = [place for place, (name, _) in enumerate(choices) if name == shown]
            places += [place for place in self._named() if last in choices[place][1]]
            self.classes.setCurrentRow(next(iter(places), 0))
        self._show_status()

    def _show_names(self) -> None:
        self.names.fill(list(distinct_names(self._pupils()).values()))

    def _show_status(self) -> None:
        seat, text = self._office.seat, tr("Click your name, or type its first letters and press Enter.")
        if not self._named() and seat.failure:
            text = tr("The classes cannot be fetched. {cause}").format(cause=seat.failure)
        elif not self._named():
            text = (
                tr("Fetching the classes…")
                if seat.busy
                else tr("No class has been sent to this computer yet.")
            )
        self.status.setText(text)
