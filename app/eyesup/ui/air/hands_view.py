"""Both hands from above, with the struck finger lit, and what to do when they are out of range."""

from collections.abc import Mapping
from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from eyesup.devices.device import State, Status
from eyesup.keyboard.fingers import Finger
from eyesup.recognition.air.recogniser import HandShape, HandsPicture, Point, picture_of
from eyesup.signals.hands import FINGERS
from eyesup.simulation.hands import simulate_hands
from eyesup.ui import theme
from eyesup.ui.wording import tr

LIT_MS = 220
AREA_MM = QRectF(-215, -150, 430, 215)  # across and toward the user, from the sensor
PALM_ROOM_MM = QRectF(-150, -25, 300, 35)  # a palm further out is drawn at this edge, to stay in view
FINGER_MM, TIP_MM = 16, 9
UNSEEN = 0.4  # how strongly a hand that is out of range is drawn

_ROUND = (Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
_CENTRE = Qt.AlignmentFlag.AlignCenter


@cache
def resting_hands() -> HandsPicture:
    return picture_of(simulate_hands([]))


def finger_name(finger: Finger) -> str:
    is_plain = finger.title.endswith(("thumb", "pinky"))
    return tr(finger.title if is_plain else f"{finger.title} finger")


def range_advice(status: Status, picture: HandsPicture) -> str:
    """What keeps the hands from being followed, or nothing."""
    if status.state is not State.CONNECTED:
        return status.message or tr("Looking for the Leap…")
    if not any(picture.hands):
        return tr("Hold both hands palm down, about 20 cm above the sensor.")
    remedies = {
        "find": tr("Your {side} hand is out of range."),
        "raise": tr("Raise your {side} hand a little."),
        "lower": tr("Lower your {side} hand a little."),
        "centre": tr("Bring your {side} hand back over the sensor."),
    }
    advice = zip((tr("left"), tr("right")), (h.advice if h else "find" for h in picture.hands), strict=True)
    return " ".join(remedies[remedy].format(side=side) for side, remedy in advice if remedy)


class HandsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture = HandsPicture()
        self.lit: Finger | None = None
        self.cued: Finger | None = None
        self.keys: Mapping[Finger, str] = {}  # written on the tips
        self.letters: Mapping[Finger, str] = {}  # written above them
        self._fading = QTimer(self, singleShot=True, interval=LIT_MS)
        self._fading.timeout.connect(lambda: self.light(None))
        self.setAccessibleName(tr("Your hands"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_picture(self, picture: HandsPicture) -> None:
        self.picture = picture
        self.update()

    def light(self, finger: Finger | None) -> None:
        self.lit = finger
        if finger:
            self._fading.start()
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.FIELD_WIDTH, theme.FIELD_WIDTH // 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = min(self.width() / AREA_MM.width(), self.height() / AREA_MM.height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for numbers, seen, resting in zip(
                FINGERS, self.picture.hands, resting_hands().hands, strict=True
            ):
                painter.setOpacity(1)
                if hand := seen or resting:
                    self._draw_hand(painter, hand, list(map(Finger, numbers)), scale, 1 if seen else UNSEEN)

    def _draw_hand(
        self, painter: QPainter, hand: HandShape, fingers: list[Finger], scale: float, strength: float
    ) -> None:
        x, _, z = hand.palm
        room, shades = PALM_ROOM_MM, theme.colours()
        shift = QPointF(
            min(max(x, room.left()), room.right()) - x, min(max(z, room.top()), room.bottom()) - z
        )

        def place(point: Point) -> QPointF:
            return (QPointF(point[0], point[2]) + shift - AREA_MM.center()) * scale + QRectF(
                self.rect()
            ).center()

        digits = [list(map(place, digit)) for digit in hand.digits]
        knuckles = [digit[0] for digit in digits]
        heel = knuckles[-1] + (knuckles[0] - knuckles[1]) * 0.8 + (knuckles[1] - knuckles[-1]) * 0.2
        skin = theme.blend(shades.window, shades.border, 0.3 * strength)
        painter.setPen(QPen(skin, FINGER_MM * scale, *_ROUND))
        painter.setBrush(skin)
        painter.drawPolygon(QPolygonF([knuckles[0], digits[0][1], *knuckles[1:], heel]))
        for finger, joints in zip(fingers, digits, strict=True):
            painter.setPen(
                QPen(QColor(shades.accent) if finger is self.lit else skin, FINGER_MM * scale, *_ROUND)
            )
            painter.drawPolyline(joints)
        painter.setOpacity(strength)
        for finger, joints in zip(fingers, digits, strict=True):
            self._draw_tip(painter, finger, joints[-1], scale)

    def _draw_tip(self, painter: QPainter, finger: Finger, tip: QPointF, scale: float) -> None:
        shades, radius = theme.colours(), TIP_MM * scale * (1.3 if finger is self.lit else 1)
        if finger is self.cued:
            painter.setPen(QPen(QColor(shades.accent), theme.XS))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(tip, radius + theme.S, radius + theme.S)
        painter.setPen(QPen(theme.finger_colour(finger), 2))
        painter.setBrush(theme.blend(shades.surface, theme.finger_colour(finger), 0.25))
        painter.drawEllipse(tip, radius, radius)
        painter.setPen(shades.text)
        painter.setFont(theme.font(radius * 1.1, strong=True))
        painter.drawText(
            QRectF(tip.x() - radius, tip.y() - radius, 2 * radius, 2 * radius),
            _CENTRE,
            self.keys.get(finger, ""),
        )
        letters = self.letters.get(finger, "")
        painter.setPen(shades.muted)
        painter.setFont(theme.font(max(radius, theme.SMALL - 1), mono=True))
        above = QRectF(tip.x() - theme.XL, 0, 2 * theme.XL, tip.y() - radius - theme.XS)
        lines = "\n".join(letters[at : at + 3] for at in range(0, len(letters), 3))
        painter.drawText(above, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, lines)
