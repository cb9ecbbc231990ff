"""Every colour, size and font, in light and dark."""

from functools import cache, lru_cache
from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from eyesup.files.folders import RESOURCES
from eyesup.keyboard.fingers import Finger
from eyesup.tutor.notice import Notice

XS, S, M, L, XL = 4, 8, 12, 20, 32  # the spacing scale
SMALL, BODY, HEADING, TITLE, FIGURE = 12, 14, 17, 22, 36  # font sizes in pixels
RADIUS = 8
ICON = 18
FIELD_WIDTH = 240
READING_WIDTH = 760
SANS, MONO = "Inter", "JetBrains Mono"


class Colours(NamedTuple):
    name: str
    window: str
    surface: str
    hover: str
    line: str  # divides; `border` outlines a control, and has the 3:1 contrast that this needs
    border: str
    text: str
    muted: str
    faint: str  # for what is disabled
    accent: str
    accent_hover: str
    accent_soft: str
    on_accent: str
    good: str
    good_soft: str
    warning: str
    warning_soft: str
    danger: str
    danger_soft: str
    series: tuple[str, ...]  # for plots and fingers, apart under colour blindness


LIGHT = Colours(
    name="light",
    window="#f6f7f9",
    surface="#ffffff",
    hover="#eceff4",
    line="#dde1e8",
    border="#858ea0",
    text="#1b2230",
    muted="#5a6475",
    faint="#9aa2b1",
    accent="#2457d6",
    accent_hover="#1c47b3",
    accent_soft="#e6edfd",
    on_accent="#ffffff",
    good="#146c3a",
    good_soft="#e0f4e7",
    warning="#805200",
    warning_soft="#fdf0d2",
    danger="#b82028",
    danger_soft="#fde6e6",
    series=("#2457d6", "#c2610a", "#0b8a6b", "#b0468c", "#1688b8", "#8f7a00"),
)
DARK = Colours(
    name="dark",
    window="#14171d",
    surface="#1d222b",
    hover="#29303c",
    line="#303744",
    border="#6b768a",
    text="#e8ebf1",
    muted="#9aa4b5",
    faint="#5d6778",
    accent="#85acff",
    accent_hover="#a3c0ff",
    accent_soft="#222f4b",
    on_accent="#0d1526",
    good="#6fd69a",
    good_soft="#17332a",
    warning="#f0c05a",
    warning_soft="#3a3018",
    danger="#ff9090",
    danger_soft="#42222a",
    series=("#85acff", "#f5a354", "#4fd1ae", "#e893c9", "#62c6f0", "#dccb55"),
)
_FINGER_SERIES = (3, 1, 2, 4, 0, 0, 5, 2, 1, 3)  # mirrored, but the neighbouring index fingers differ

changed: Notice[[]] = Notice()
_current: Colours | None = None


def colours() -> Colours:
    return _current or LIGHT


def finger_colour(finger: Finger) -> QColor:
    return QColor(colours().series[_FINGER_SERIES[finger - 1]])


def blend(base: str | QColor, other: str | QColor, share: float) -> QColor:
    """The colour that lies this share of the way from the base to the other."""
    a, b = QColor(base), QColor(other)
    pairs = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    red, green, blue = (round(start + share * (end - start)) for start, end in pairs)
    return QColor(red, green, blue)


@lru_cache(maxsize=64)
def font(size_px: float = BODY, *, mono: bool = False, strong: bool = False) -> QFont:
    made = QFont(MONO if mono else SANS)
    made.setPixelSize(max(round(size_px), 1))
    made.setWeight(QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    if mono:  # a ligature would hide the keys to type
        made.setFeature(QFont.Tag("calt"), 0)
    return made


@cache
def has_kana() -> bool:
    """Whether an installed font shows kana."""
    return bool(QFontDatabase.families(QFontDatabase.WritingSystem.Japanese))


def apply(choice: str) -> None:
    """Dress the application in "light", "dark", or as the "system" is."""
    global _current
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    wanted = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    if wanted is _current:
        return
    if _current is None:
        for path in (RESOURCES / "fonts").iterdir():
            QFontDatabase.addApplicationFont(str(path))
        app.setStyle("Fusion")
        app.setFont(font())
    _current = wanted
    app.setPalette(_palette(wanted))
    app.setStyleSheet(_style_sheet(wanted))
    changed.emit()


def _palette(shades: Colours) -> QPalette:
    palette, role = QPalette(QColor(shades.surface), QColor(shades.window)), QPalette.ColorRole
    for part, shade in {
        role.Base: shades.surface,
        role.AlternateBase: shades.window,
        role.WindowText: shades.text,
        role.Text: shades.text,
        role.ButtonText: shades.text,
        role.PlaceholderText: shades.muted,
        role.Highlight: shades.accent,
        role.HighlightedText: shades.on_accent,
        role.Link: shades.accent,
    }.items():
        palette.setColor(part, QColor(shade))
    return palette


def _style_sheet(shades: Colours) -> str:
    sizes = {"xs": XS, "s": S, "m": M, "l": L, "xl": XL, "radius": RADIUS}
    sizes |= {"small": SMALL, "heading": HEADING, "title": TITLE, "figure": FIGURE}
    template = Template((RESOURCES / "theme.qss").read_text(encoding="utf-8"))
    return template.substitute(shades._asdict(), **sizes, mono=MONO, icons=(RESOURCES / "icons").as_posix())
