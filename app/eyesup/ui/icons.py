"""The line icons, in any colour of the theme."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from eyesup.files.folders import RESOURCES
from eyesup.ui import theme


@cache
def picture(name: str, colour: str, size_px: int = theme.ICON) -> QPixmap:
    """The file `icons/<name>.svg`, sharp on the finest screen."""
    source = (RESOURCES / "icons" / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    ratio = max((screen.devicePixelRatio() for screen in QGuiApplication.screens()), default=1.0)
    pixmap = QPixmap(round(size_px * ratio), round(size_px * ratio))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(source).render(painter)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


def icon(name: str, colour: str, size_px: int = theme.ICON) -> QIcon:
    return QIcon(picture(name, colour, size_px))
