"""Tabs over one report, each made and filled only when it is looked at."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from eyesup.tutor.desk import Desk
from eyesup.tutor.reader import Reader
from eyesup.ui import theme
from eyesup.ui.widgets import STRETCH, Item, column, row
from eyesup.ui.wording import tr


class Tab(QWidget):
    def prepare(self, report: Any) -> Any:
        """Work out what `fill` needs. It runs on another thread, so it must touch no widget."""
        return report

    def fill(self, prepared: Any) -> None:
        raise NotImplementedError


def reader_for(owner: QWidget, desk: Desk) -> Reader:
    reader = Reader(desk)
    owner.destroyed.connect(lambda: reader.cancel())
    return reader


class Tabs(QWidget):
    """`controls` stand beside the tab bar, or above it if there is no room. A stand-in replaces every tab."""

    def __init__(self, desk: Desk, makers: Mapping[str, Callable[[], Tab]], *controls: Item) -> None:
        super().__init__()
        self.reader = reader_for(self, desk)
        self._makers, self._titles = makers, list(makers)
        self._made: dict[str, Tab] = {}
        self._filled: set[str] = set()
        self._report: object = None
        self._stand_in, self._stack = QWidget(), QStackedWidget()
        self._stack.addWidget(self._stand_in)
        self.bar = QTabBar(drawBase=False, expanding=False)
        self.bar.setAccessibleName(tr("Views"))
        for title in makers:
            self.bar.addTab(tr(title))
        self.bar.currentChanged.connect(lambda _: self._show_current())
        self._controls = row(STRETCH, *controls, spacing=theme.S)
        self._head = row(self.bar, self._controls, spacing=theme.S)
        body = column(self._head)
        body.addWidget(self._stack, 1)
        self.setLayout(body)
        self.setFocusProxy(self.bar)

    @property
    def shown(self) -> Any:
        return self._stack.currentWidget()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            needed = self.bar.sizeHint().width() + self._controls.sizeHint().width() + theme.S
            ways = self._head.Direction
            self._head.setDirection(ways.LeftToRight if needed <= self.width() else ways.BottomToTop)
        return super().event(event)

    def go(self, title: str) -> None:
        self.bar.setCurrentIndex(self._titles.index(title))

    def show_report(self, report: object) -> None:
        self._report = report
        self._filled.clear()
        self._show_current()

    def show_instead(self, stand_in: QWidget | None = None) -> None:
        self.reader.cancel()
        self._report = None
        self._stack.removeWidget(self._stand_in)
        self._stand_in.deleteLater()
        self._stand_in = stand_in or QWidget()
        self._stack.setCurrentIndex(self._stack.addWidget(self._stand_in))

    def _show_current(self) -> None:
        title = self._titles[self.bar.currentIndex()]
        if self._report is None:
            return
        if title not in self._made:
            self._made[title] = self._makers[title]()
            self._stack.addWidget(self._made[title])
        if title in self._filled:
            self.reader.cancel()
            self._stack.setCurrentWidget(self._made[title])
        else:
            self.reader.work_out(partial(self._made[title].prepare, self._report), partial(self._fill, title))

    def _fill(self, title: str, prepared: object) -> None:
        self._made[title].fill(prepared)
        self._filled.add(title)
        self._stack.setCurrentWidget(self._made[title])
