"""The small parts that every screen is built from. Their text is never read as markup."""

from collections.abc import Callable, Mapping
from typing import Literal, ParamSpec, TypeVar

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from eyesup.tutor.notice import Notice
from eyesup.ui import icons, theme

P = ParamSpec("P")
T = TypeVar("T")
W = TypeVar("W", bound=QWidget)
Box = TypeVar("Box", bound=QBoxLayout)

STRETCH = None  # in a row or column, the space that is left over
Item = QWidget | QLayout | None
Tone = Literal["", "accent", "good", "warning", "danger"]
TextRole = Literal["", "title", "heading", "figure", "strong", "muted", "small", "key", "badge", "cue"]
ButtonRole = Literal["", "primary", "quiet", "danger"]


def listen(owner: QObject, notice: Notice[P], slot: Callable[P, object]) -> None:
    """Call the slot at each notice for as long as the owner lives."""
    stop = notice.connect(slot)
    owner.destroyed.connect(lambda: stop())


def on_theme(owner: QObject, paint: Callable[[], object]) -> None:
    """Call it now, and whenever the colours change."""
    paint()
    listen(owner, theme.changed, paint)


def row(*items: Item, spacing: int = theme.M, margin: int = 0) -> QHBoxLayout:
    return _fill(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = theme.M, margin: int = 0) -> QVBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, margin)


def add(box: QBoxLayout, *items: Item) -> None:
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)


def clear(box: QLayout) -> None:
    """Delete all that the layout holds."""
    while item := box.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def holder(layout: QLayout, *, widest: int | None = None) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    if widest:
        widget.setMaximumWidth(widest)
    return widget


def centred(layout: QLayout, widest: int = theme.READING_WIDTH) -> QHBoxLayout:
    """The layout in the middle, as wide as there is room for up to a limit."""
    box = row(STRETCH, STRETCH, spacing=0)
    box.insertWidget(1, holder(layout, widest=widest), 1000)
    return box


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(holder(layout))
    return area


def named(name: str, widget: W) -> W:
    """Give it the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def label(
    text: str = "", role: TextRole = "", *, tone: Tone = "", wrap: bool = False, centre: bool = False
) -> QLabel:
    made = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    made.setProperty("role", role)
    made.setProperty("tone", tone)
    if centre:
        made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    if role in ("badge", "key"):
        made.setSizePolicy(made.sizePolicy().Policy.Fixed, made.sizePolicy().Policy.Fixed)
    return made


def set_tone(widget: QWidget, tone: Tone) -> None:
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def picture(name: str, size_px: int = theme.ICON, colour: str = "muted") -> QLabel:
    """An icon on its own. `colour` names a field of the theme's colours."""
    made = label(centre=True)
    on_theme(made, lambda: made.setPixmap(icons.picture(name, getattr(theme.colours(), colour), size_px)))
    return made


def literal(text: str) -> str:
    """For a button, tab or menu, which would take an ampersand for a shortcut."""
    return text.replace("&", "&&")


def button(
    text: str, on_click: Callable[[], object], role: ButtonRole = "", *, icon: str = ""
) -> QPushButton:
    made = QPushButton(literal(text))
    made.setProperty("role", role)
    made.setAutoDefault(True)  # Enter presses it, as Space does
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the lesson
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.clicked.connect(lambda: on_click())
    if icon:
        colour = {"primary": "on_accent", "danger": "danger"}.get(role, "muted")
        made.setIconSize(QSize(theme.ICON, theme.ICON))
        on_theme(made, lambda: made.setIcon(icons.icon(icon, getattr(theme.colours(), colour))))
    return made


def toggle(text: str, on: bool, on_change: Callable[[bool], object]) -> QCheckBox:
    made = QCheckBox(literal(text))
    made.setChecked(on)
    made.clicked.connect(lambda: on_change(made.isChecked()))
    return made


def choice(name: str, options: Mapping[T, str], current: T, on_change: Callable[[T], object]) -> QComboBox:
    """A drop-down list of values and their titles. `name` is what a screen reader says."""
    made, values = named(name, QComboBox()), list(options)
    made.addItems(list(options.values()))
    made.setCurrentIndex(values.index(current) if current in values else 0)
    made.setMaxVisibleItems(16)
    made.activated.connect(lambda index: on_change(values[index]))
    return made


def segments(name: str, options: Mapping[T, str], current: T, on_change: Callable[[T], object]) -> QWidget:
    """A few values side by side, of which one is chosen."""
    box = row(spacing=theme.XS)
    made = holder(box)
    made.setAccessibleName(name)
    group, values = QButtonGroup(made), list(options)
    for index, value in enumerate(values):
        option = button(options[value], lambda: None)
        option.setCheckable(True)
        option.setChecked(value == current)
        group.addButton(option, index)
        box.addWidget(option)
    group.idToggled.connect(lambda index, on: on and on_change(values[index]))
    return made


def field(name: str, text: str = "", *, hint: str = "") -> QLineEdit:
    return named(name, QLineEdit(text, placeholderText=hint))


def progress_bar(name: str, steps: int = 1000) -> QProgressBar:
    return named(name, QProgressBar(textVisible=False, maximum=steps, value=0))


def _fill(box: Box, items: tuple[Item, ...], spacing: int, margin: int) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    add(box, *items)
    return box
