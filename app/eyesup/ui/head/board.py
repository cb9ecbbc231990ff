"""Lays out the targets of head typing's page, and lets the mouse and the arrow keys stand in for a head."""

from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from eyesup.signals.clock import now
from eyesup.tutor.head import HeadTyping
from eyesup.tutor.head_board import COLUMNS, Kind, Target, cell
from eyesup.tutor.head_settings import MOUSE
from eyesup.ui.candidate_bar import Slot
from eyesup.ui.head.keys import GAP, Key
from eyesup.ui.head.overlay import Overlay
from eyesup.ui.widgets import listen
from eyesup.ui.wording import tr

TICK_MS = 16
ARROWS = {Qt.Key.Key_Left: -1 + 0j, Qt.Key.Key_Right: 1 + 0j, Qt.Key.Key_Up: -1j, Qt.Key.Key_Down: 1j}
ENTERS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)

Button = TypeVar("Button", bound=QAbstractButton)


class Board(QWidget):
    def __init__(self, head: HeadTyping) -> None:
        super().__init__()
        self.shown: dict[QAbstractButton, Target] = {}
        self._head = head
        self._keys: list[Key] = []
        self._slots: list[Slot] = []
        self._overlay = Overlay(self, head)
        self._ticks = QTimer(self, interval=TICK_MS)
        self._ticks.timeout.connect(self._tick)
        self.setAccessibleName(tr("Head keyboard"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        listen(self, head.changed, self.refresh)
        listen(self, head.moved, self._follow)

    def refresh(self) -> None:
        head, focused = self._head, self.focusWidget()
        had_focus = focused in self.shown and focused.hasFocus()
        was_at = QRectF(focused.geometry()).center() if had_focus else None
        targets = [] if head.finder or head.lost else self._with_empty_slots()
        words = [target for target in targets if target.kind is Kind.CANDIDATE]
        others = [target for target in targets if target.kind is not Kind.CANDIDATE]
        self._slots += [self._adopt(Slot(None)) for _ in words[len(self._slots) :]]
        self._keys += [self._adopt(Key(self)) for _ in others[len(self._keys) :]]
        for slot, target in zip(self._slots, words, strict=False):
            slot.show_word(target.label, target.chosen)
        for key, target in zip(self._keys, others, strict=False):
            key.show_target(target)
        self.shown = dict([*zip(self._slots, words, strict=False), *zip(self._keys, others, strict=False)])
        if had_focus:
            self.setFocus()  # or hiding the button would pass the focus off the board
        for button in (*self._slots, *self._keys):
            button.setVisible(button in self.shown)
        self._place()
        if was_at:
            self._focus_near(was_at)
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(event.position())

    def leaveEvent(self, event: QEvent) -> None:
        if self._head.settings.source == MOUSE:
            self._head.leave()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseMove and isinstance(event, QMouseEvent):
            self._point(self.mapFromGlobal(event.globalPosition()))
            return not event.buttons()
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._take_key(event)
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._overlay.update()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self._take_key(event))

    def _with_empty_slots(self) -> list[Target]:
        """The candidates' row keeps its shape when it has few words."""
        head = self._head
        targets, slots = list(head.page.targets), head.settings.size.slots
        if any(target.kind is Kind.CLUSTER and target.act for target in targets):
            taken, width = sum(target.kind is Kind.CANDIDATE for target in targets), COLUMNS / slots
            targets += [
                Target("", None, Kind.CANDIDATE, cell(n * width, 0, width)) for n in range(taken, slots)
            ]
        return targets

    def _adopt(self, button: Button) -> Button:
        button.setParent(self)
        button.setMinimumHeight(0)
        button.setMouseTracking(True)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.installEventFilter(self)
        button.clicked.connect(partial(self._click, button))
        self._overlay.raise_()
        return button

    def _place(self) -> None:
        width, height = self.width(), self.height()
        for button, target in self.shown.items():
            box = target.box
            place = QRectF(box.left * width, box.top * height, box.width * width, box.height * height)
            button.setGeometry(place.toRect().adjusted(GAP, GAP, -GAP, -GAP))
        self._overlay.setGeometry(self.rect())
        self._overlay.update()

    def _click(self, button: QAbstractButton, _checked: bool = False) -> None:
        if (target := self.shown.get(button)) and target.act:
            self._head.press(target)

    def _point(self, at: QPointF) -> None:
        if self._head.settings.source == MOUSE:
            self._head.point(now(), (at.x() / self.width(), at.y() / self.height()))

    def _tick(self) -> None:
        if self._head.pointer:
            self._head.point(now(), self._head.pointer)

    def _follow(self) -> None:
        head = self._head
        pointed = head.dwell.target if head.pointer and not head.dwell.spent else None
        for key in self._keys:
            key.point(key.target == pointed)
        for slot in self._slots:
            if slot.dwell != (
                share := head.dwell.share if pointed and self.shown.get(slot) == pointed else 0.0
            ):
                slot.dwell = share
                slot.update()
        if not (head.settings.source == MOUSE and head.needs_time):
            self._ticks.stop()
        elif not self._ticks.isActive():
            self._ticks.start()
        self._overlay.follow()

    def _take_key(self, event: QKeyEvent) -> bool:
        key, focused = Qt.Key(event.key()), self.focusWidget()
        button = focused if isinstance(focused, QAbstractButton) and focused in self.shown else None
        if key in ARROWS and button:
            self._focus_near(QRectF(button.geometry()).center(), ARROWS[key])
        elif key in ARROWS:
            self._focus_near(QRectF(self.rect()).center())
        elif key in ENTERS and button:
            self._click(button)
        else:
            return False
        return True

    def _focus_near(self, place: QPointF, direction: complex = 0) -> None:
        """Focus the nearest target, or the nearest in this direction."""
        distances: dict[QAbstractButton, float] = {}
        for button, target in self.shown.items():
            gap = complex(*(QRectF(button.geometry()).center() - place).toTuple()) / (direction or 1)
            if target.act and not direction:
                distances[button] = abs(gap)
            elif target.act and gap.real > GAP:
                is_vertical = bool(
                    direction.imag
                )  # rows are staggered, so up and down must take the next row
                distances[button] = (
                    gap.real * 10 + abs(gap.imag) if is_vertical else gap.real + 10 * abs(gap.imag)
                )
        if distances:
            min(distances, key=distances.__getitem__).setFocus()
