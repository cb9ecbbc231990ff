"""Shows a cued round: where to look, the keys to type, and how far along it is."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from eyesup.calibration.cues import INSTRUCTIONS, Cue, Kind
from eyesup.practice.log import SIMULATED
from eyesup.signals.messages import KeyPress
from eyesup.tutor.cued_round import CuedRound
from eyesup.tutor.desk import Desk
from eyesup.tutor.notice import Cancel
from eyesup.ui import icons, theme
from eyesup.ui.key_input import KeyInput
from eyesup.ui.widgets import STRETCH, column, label, on_theme, progress_bar, set_tone
from eyesup.ui.wording import key_name, tr

CAP_PX = 2 * theme.XL
SPACE_CAPS = 1.5  # the width of the space bar
SIGN_PX = theme.XL + theme.L


class CueView(KeyInput):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.round: CuedRound | None = None
        self.title = label(role="figure", centre=True, wrap=True)
        self.detail, self.note = (
            label(role="heading", centre=True, wrap=True),
            label(role="muted", centre=True),
        )
        self._sign, self._bar = label(centre=True), progress_bar(tr("Progress"))
        self._middle, self._bottom = _Caps(), _Caps()
        self._stop: Cancel = lambda: None
        self.detail.setStyleSheet("font-weight: normal")
        words = (self._sign, self.title, self.detail)
        self.setLayout(column(STRETCH, *words, self._middle, self.note, STRETCH, self._bottom, self._bar))
        self.setAccessibleName(tr("Type here, and look where the cue says"))
        self.typed.connect(self._press)
        on_theme(self, self._show)

    def follow(self, cued: CuedRound | None) -> None:
        self._stop()
        self.round, self._stop = cued, cued.changed.connect(self._show) if cued else lambda: None
        self._show()

    def _press(self, press: KeyPress) -> None:
        if self.round:
            self.round.press(press)

    def _show(self) -> None:
        if not (cued := self.round):
            return
        cue, script = cued.cue if cued.connected else None, cued.script
        title, detail = _words(cued)
        looks, shades = bool(cue and cue.kind.looks), theme.colours()
        self.title.setText(title)
        self.detail.setText(detail)
        self.note.setText(_note(cued) if cue else "")
        set_tone(self.title, "warning" if looks else "")
        self._sign.setPixmap(
            icons.picture(*(("down", shades.warning) if looks else ("eye", shades.accent)), SIGN_PX)
        )
        low = bool(cue and cue.kind is Kind.BOTTOM)
        for caps, here in ((self._middle, not low), (self._bottom, low)):
            caps.draw(cue if here else None, script.typed if script else 0, cued.open)
        self._bar.setValue(round(1000 * script.progress) if script else 0)
        self.setAccessibleDescription(f"{title}. {detail} {' '.join(map(key_name, cue.text if cue else ''))}")


def _words(cued: CuedRound) -> tuple[str, str]:
    if cued.script and not cued.cue:
        return tr("That is all"), tr("You can look up now.")
    if not cued.connected:
        return tr("Waiting for the signal"), cued.status.message
    if not cued.cue:
        return tr("Eyes on the screen"), tr("Sit as you do to type, with your fingers on F and J.")
    title, detail = INSTRUCTIONS[cued.cue.kind]
    return tr(title), tr(detail)


def _note(cued: CuedRound) -> str:
    if not cued.open:
        return tr("Stop typing for a moment, and read.")
    if cued.cue and cued.cue.kind.looks and cued.spec == SIMULATED:
        return tr("Simulated glasses: hold F8 to look down.")
    return tr("Mistakes do not matter.")


class _Caps(QWidget):
    """A cue's keys as a row of keycaps."""

    def __init__(self) -> None:
        super().__init__()
        self._cue: Cue | None = None
        self._typed, self._open = 0, False
        self.setFixedHeight(CAP_PX + theme.M)

    def draw(self, cue: Cue | None, typed: int, is_open: bool) -> None:
        self._cue, self._typed, self._open = cue, typed, is_open
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (cue := self._cue):
            return
        widths = [SPACE_CAPS if key == " " and not cue.key_by_key else 1 for key in cue.text]
        size = min(CAP_PX, self.width() / sum(widths) - theme.S)
        left = (self.width() - size * sum(widths) - theme.S * (len(widths) - 1)) / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (key, width) in enumerate(zip(cue.text, widths, strict=True)):
                hidden = cue.key_by_key and (index > self._typed or not self._open)
                box = QRectF(left, (self.height() - size) / 2, size * width, size)
                self._draw_cap(painter, box, "" if hidden else key_name(key), index - self._typed)
                left = box.right() + theme.S

    def _draw_cap(self, painter: QPainter, box: QRectF, name: str, ahead: int) -> None:
        shades = theme.colours()
        edge, face, ink = shades.border, shades.surface, shades.text
        if ahead < 0:
            edge, face, ink = shades.hover, shades.hover, shades.faint
        elif not ahead and self._open:
            edge, face, ink = shades.accent, shades.accent, shades.on_accent
        elif not (name and self._open):
            edge, ink = shades.line, shades.muted
        painter.setPen(QPen(QColor(edge), 1))
        painter.setBrush(QColor(face))
        painter.drawRoundedRect(box, theme.RADIUS, theme.RADIUS)
        painter.setPen(ink)
        painter.setFont(theme.font(box.height() / (2 if len(name) == 1 else 4), mono=True))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)
