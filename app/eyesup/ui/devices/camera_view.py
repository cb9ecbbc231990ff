"""The camera's picture as in a mirror, with advice on light, distance and framing."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from eyesup.devices.camera.preview import Advice, Preview
from eyesup.ui import theme
from eyesup.ui.widgets import STRETCH, column, label, set_tone
from eyesup.ui.wording import tr

SIZE = QSize(theme.FIELD_WIDTH, theme.FIELD_WIDTH * 3 // 4)
STEADY_PREVIEWS = 5  # advice changes only once it has held for this many, so that it does not flicker
ADVICE = {
    Advice.GOOD: "✓ Good light and framing.",
    Advice.NO_FACE: "No face in view. Sit in front of the camera, with the lens uncovered.",
    Advice.TOO_DARK: "Too dark. Turn on a light, or uncover the lens.",
    Advice.TOO_BRIGHT: "Too bright. Turn the light away from your face.",
    Advice.BACKLIT: "The light is behind you. Close the blind, or turn to face it.",
    Advice.TOO_FAR: "Move closer, to about an arm's length.",
    Advice.TOO_NEAR: "Move back, to about an arm's length.",
    Advice.OFF_CENTRE: "Tilt the camera until your whole face is in view, with room below your chin.",
}


class CameraView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.advice = label(wrap=True)
        self._mirror = _Mirror()
        self._held = 0
        self.setFixedWidth(SIZE.width())
        self.setLayout(column(self._mirror, self.advice, STRETCH, spacing=theme.S))

    def show_preview(self, preview: Preview | None) -> None:
        """None forgets the picture."""
        last, self._mirror.preview = self._mirror.preview, preview
        self._mirror.update()
        self._held = self._held + 1 if last and preview and last.advice is preview.advice else 0
        if preview and (last is None or self._held == STEADY_PREVIEWS):
            self.advice.setText(tr(ADVICE[preview.advice]))
            set_tone(self.advice, "good" if preview.advice is Advice.GOOD else "warning")


class _Mirror(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.preview: Preview | None = None
        self.setFixedSize(SIZE)
        self.setAccessibleName(tr("What the camera sees"))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (preview := self.preview):
            return
        image = QImage(
            preview.pixels, preview.width, preview.height, 3 * preview.width, QImage.Format.Format_RGB888
        )
        scale = min(self.width() / preview.width, self.height() / preview.height)
        shades = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.translate(QRectF(self.rect()).center())
            painter.scale(-scale, scale)
            painter.translate(-preview.width / 2, -preview.height / 2)
            painter.setBrush(image)
            painter.drawRoundedRect(image.rect(), theme.RADIUS, theme.RADIUS)
            if preview.face:
                left, top, right, bottom = preview.face
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.setPen(
                    QPen(QColor(shades.good if preview.advice is Advice.GOOD else shades.warning), 2)
                )
                painter.drawRoundedRect(QRectF(QPointF(left, top), QPointF(right, bottom)), theme.L, theme.L)
