"""The text, one line of advice, and the board, with what covers it while the head is not seen."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from eyesup.calibration.head import Cue
from eyesup.devices.camera.preview import Preview
from eyesup.devices.device import State
from eyesup.recognition.head.clusters import CLUSTERS
from eyesup.tutor.head import TRIAL_S, HeadTyping, Message
from eyesup.tutor.head_practice import STEPS
from eyesup.tutor.head_settings import MOUSE
from eyesup.tutor.sensors import FILE, kind_of
from eyesup.ui import theme
from eyesup.ui.devices.camera_view import CameraView
from eyesup.ui.head.board import Board
from eyesup.ui.head.speech import Speech
from eyesup.ui.widgets import STRETCH, Tone, button, centred, column, holder, label, listen, row, set_tone
from eyesup.ui.wording import tr

SHOWN_CHARACTERS = 5000  # of a longer text only the end is shown, so that each word is drawn at once
CARET = "▏"
CUES = {
    Cue.CENTRE: "Sit comfortably, face the dot and hold still.",
    Cue.LEFT: "Turn left, only as far as is comfortable, and hold.",
    Cue.RIGHT: "Turn right, only as far as is comfortable, and hold.",
    Cue.UP: "Tilt up, only as far as is comfortable, and hold.",
    Cue.DOWN: "Tilt down, only as far as is comfortable, and hold.",
}
NO_VOICE = Message("This computer has no voice to speak with. The manual says how to add one.", ok=False)


class WritingView(QWidget):
    def __init__(self, head: HeadTyping, set_up: Callable[[], object]) -> None:
        super().__init__()
        self._head, self._shown = head, ""
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName(tr("Your text"))
        self.text.setPlaceholderText(tr("Your words appear here. To learn how, hold on Menu, then Practice."))
        self.text.setFont(theme.font(theme.TITLE))
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.task, self.hint, self.note = (
            label(role="title"),
            label(role="heading", centre=True),
            label(role="muted"),
        )
        self.board, self.camera = Board(head), CameraView()
        for flexible in (self.task, self.hint, self.note):  # the board must not move under a held head
            flexible.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.board.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.pause_title, self.pause_detail = (
            label(role="title", wrap=True, centre=True),
            label(wrap=True, centre=True),
        )
        words = column(STRETCH, self.pause_title, self.pause_detail, STRETCH)
        self.pause = holder(centred(row(self.camera, words, spacing=theme.XL), 3 * theme.FIELD_WIDTH))
        self.board.setLayout(column(STRETCH, self.pause, STRETCH))
        self.pause.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.speech = Speech(self, lambda: head.tell(NO_VOICE))
        self._lay_out(button(tr("Set up"), set_up, "quiet", icon="settings"))
        listen(self, head.changed, self.refresh)
        listen(self, head.copying, QGuiApplication.clipboard().setText)
        listen(self, head.speaking, self.speech.say)
        listen(self, head.scrolling, self._scroll)
        listen(self, head.pictured, self._show_preview)

    def refresh(self) -> None:
        head = self._head
        text = head.composer.writing.text[-SHOWN_CHARACTERS:]
        text = text.removesuffix(" ") if head.composer.spelt else text
        text += "·".join(CLUSTERS[cluster].upper() for cluster in head.composer.clusters)
        if text != self._shown:
            self._shown = text
            self.text.setPlainText(text and text + CARET)
            self.text.moveCursor(QTextCursor.MoveOperation.End)
        step = head.practice and head.practice.step
        self.task.setVisible(bool(step))
        if head.practice and step:
            task = tr(step[1]).format(word=step[0])
            self.task.setText(f"{head.practice.done + 1}/{len(STEPS)}  {task}")
        hint, tone = self._hint()
        self.hint.setText(
            self.hint.fontMetrics().elidedText(hint, Qt.TextElideMode.ElideMiddle, self.board.width())
        )
        self.board.setAccessibleDescription(hint)
        set_tone(self.hint, tone)
        self.note.setText(self._note())
        self._show_pause()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _lay_out(self, set_up: QWidget) -> None:
        upper = holder(column(self.task, self.text, spacing=theme.S))
        upper.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        footer = row(set_up)
        footer.insertWidget(0, self.note, 1)
        body = column(upper, self.hint, self.board, footer, spacing=theme.S)
        body.setStretchFactor(upper, 1)
        body.setStretchFactor(self.board, 3)
        body.setContentsMargins(theme.L, 0, theme.L, theme.XS)
        self.setLayout(body)
        self.setFocusProxy(self.board)

    def _hint(self) -> tuple[str, Tone]:
        head = self._head
        if head.lost:
            return " ", ""
        if head.finder and head.finder.cue:
            return tr(CUES[head.finder.cue]), "accent"
        if head.message.text:
            return tr(head.message.text).format(
                detail=head.message.detail
            ), "good" if head.message.ok else "warning"
        return tr(head.page.hint), ""

    def _note(self) -> str:
        settings = self._head.settings
        if settings.fallback:
            text = tr(
                "If nothing is chosen within {seconds} seconds, your earlier way of pointing comes back."
            )
            return text.format(seconds=round(TRIAL_S))
        if self._head.lost or self._head.finder:
            return ""
        if settings.source == MOUSE:
            return tr("Hold the pointer still to choose. No click is needed.")
        if settings.shake_recentres:
            return tr("Has the pointer drifted? Shake your head three times to recentre.")
        return tr("Has the pointer drifted? Hold on Menu, then Recentre.")

    def _show_pause(self) -> None:
        head, status = self._head, self._head.status
        self.pause.setVisible(head.lost or not (head.is_awake or head.finder))
        if status.state is not State.CONNECTED or not head.lost:
            self.camera.show_preview(None)
            self.camera.hide()
        unseen = tr("Paused: no head movement arrives"), tr("Glasses must measure in Full mode.")
        if kind_of(head.settings.source or "") in ("camera", FILE):
            unseen = tr("Paused: your face is not in view"), tr("Face the screen to go on.")
        title, detail = {
            State.CONNECTED: unseen,
            State.CONNECTING: (tr("Starting the sensor…"), status.message),
            State.DISCONNECTED: (tr("Paused: reconnecting"), status.message),
            State.STOPPED: (tr("Paused: the sensor is off"), status.message),
        }[status.state]
        if not head.lost:
            title, detail = tr("Resting"), tr("Look around freely: nothing is written.")
        self.pause_title.setText(title)
        self.pause_detail.setText(f"{detail} {tr('Your text is safe.')}".strip())

    def _show_preview(self, preview: object) -> None:
        if isinstance(preview, Preview) and self._head.lost:
            self.camera.show_preview(preview)
            self.camera.show()

    def _scroll(self, pages: int) -> None:
        bar = self.text.verticalScrollBar()
        bar.setValue(bar.value() + pages * bar.pageStep())
