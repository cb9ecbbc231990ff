"""The list of attempts, and the page that plays one back with its glances marked."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from PySide6.QtCore import QElapsedTimer, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider, QWidget

from eyesup.practice.log import SIMULATED, Attempt
from eyesup.practice.measures import measure
from eyesup.records.attempts import Summary
from eyesup.reports import columns
from eyesup.reports.learner import LearnerReport, drawable
from eyesup.reports.replay import Replay
from eyesup.reports.table import HEAD_DOWN_ONLY, Table
from eyesup.ui import theme
from eyesup.ui.keyboard_view import KeyboardView
from eyesup.ui.progress.tabs import Tab
from eyesup.ui.table_view import TableView
from eyesup.ui.text_view import TextView
from eyesup.ui.widgets import STRETCH, button, column, label, row, segments, set_tone
from eyesup.ui.wording import percent, tr, whole

if TYPE_CHECKING:
    from eyesup.ui.window import Window

FRAME_MS, STEP_MS = 30, 500
LONGEST_MS = 2**30  # within a slider's range
SPEEDS = (1, 2, 4)
HANDLE_PX = 16  # of a slider, as the style sheet has it


class AttemptsTab(Tab):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, self.table = window, TableView(tr("Attempts"))
        self._play = button(tr("Replay"), lambda: self._replay(self.table.item), icon="play")
        note = label(
            tr("A replay shows each key as it was typed, with mistakes and glances marked."), "muted"
        )
        self.setLayout(column(self.table, row(note, STRETCH, self._play), spacing=theme.S))
        self.table.opened.connect(self._replay)

    def prepare(self, report: LearnerReport) -> tuple[Table, Sequence[Summary]]:
        newest_first = report.work.attempts[::-1]
        return columns.attempts_table(newest_first), newest_first

    def fill(self, prepared: tuple[Table, Sequence[Summary]]) -> None:
        self.table.show_table(*prepared)
        self._play.setEnabled(self.table.item is not None)

    def _replay(self, summary: Summary) -> None:
        if attempt := self._window.desk.store.attempts.get(summary.id):
            self._window.push(ReplayPage(self._window, attempt))


class Timeline(QSlider):
    """A slider over the attempt's milliseconds, with a bar above each look."""

    def __init__(self, replay: Replay) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(tr("Time"))
        self.setSingleStep(STEP_MS)
        self.setPageStep(10 * STEP_MS)
        self._looks_ms = replay.looks_ms
        self.setMaximum(min(ceil(replay.duration_ms), LONGEST_MS))
        self.setMinimumHeight(theme.XL + theme.S)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        scale = (self.width() - HANDLE_PX) / max(self.maximum(), 1)
        with QPainter(self) as painter:
            for start, end in self._looks_ms:
                bar = QRectF(HANDLE_PX / 2 + start * scale, 0, max((end - start) * scale, theme.XS), theme.S)
                painter.fillRect(bar, QColor(theme.colours().warning))


class ReplayPage(QWidget):
    def __init__(self, window: "Window", attempt: Attempt) -> None:
        super().__init__()
        self.setWindowTitle(tr("Replay: {name}").format(name=attempt.learner))
        self.replay, self._speed = Replay(attempt), SPEEDS[0]
        self.text, self.timeline = TextView(window.desk, self.replay.sheet), Timeline(self.replay)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.board = KeyboardView(drawable(attempt.layout), hands=False)
        self.eyes, self._clock = label(role="badge"), label(role="muted")
        self._has_looks = any(event.looked is not None for event in attempt.events)
        self._timer, self._since = QTimer(self, interval=FRAME_MS), QElapsedTimer()
        self.play = button(tr("Play"), lambda: self._run(not self._timer.isActive()), "primary")
        self.play.setMinimumWidth(3 * theme.XL)
        speeds = segments(tr("Speed"), {one: f"{one}×" for one in SPEEDS}, self._speed, self._set_speed)
        body = column(
            row(label(_summary(attempt), "muted"), STRETCH, self.eyes),
            row(self.play, self.timeline, self._clock, speeds),
            label(tr("A bar above marks a look, a line below a mistake, and a dot a mended key."), "small"),
            margin=theme.L,
        )
        body.insertWidget(1, self.text, 1)
        body.insertWidget(2, self.board, 1)
        self.setLayout(body)
        self.setFocusProxy(self.play)
        self._timer.timeout.connect(lambda: self._advance(self._since.restart()))
        self.timeline.valueChanged.connect(self._show)
        self._show(0)

    def opened(self) -> None:
        self._run(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._run(False)

    def _set_speed(self, speed: int) -> None:
        self._speed = speed

    def _run(self, running: bool) -> None:
        self.play.setText(tr("Pause") if running else tr("Play"))
        if not running:
            self._timer.stop()
            return
        if self.timeline.value() == self.timeline.maximum():
            self.timeline.setValue(0)
        self._since.start()
        self._timer.start()

    def _advance(self, passed_ms: int) -> None:
        if not self.timeline.isSliderDown():
            self.timeline.setValue(self.timeline.value() + passed_ms * self._speed)
            if self.timeline.value() == self.timeline.maximum():
                self._run(False)

    def _show(self, time_ms: int) -> None:
        frame = self.replay.seek(time_ms)
        self.text.refresh()
        self.board.show_next(frame.pressed or None)
        self._clock.setText(f"{_minutes(time_ms)} / {_minutes(self.timeline.maximum())}")
        resting = tr("No look") if self._has_looks else tr("Looks not measured")
        self.eyes.setText(tr("Looking down") if frame.looking else resting)
        set_tone(self.eyes, "warning" if frame.looking else "")


def _minutes(time_ms: int) -> str:
    return "{}:{:02}".format(*divmod(time_ms // 1000, 60))


def _summary(attempt: Attempt) -> str:
    found = measure(attempt)
    parts = [
        tr("{wpm} WPM").format(wpm=whole(found.wpm)),
        tr("{share} accuracy").format(share=percent(found.accuracy)),
    ]
    if found.looks is not None:
        parts.append(tr("looks: {count}").format(count=found.looks))
        parts += [tr(HEAD_DOWN_ONLY)] * attempt.head_down_only + [tr("simulated glasses")] * (
            attempt.sensor == SIMULATED
        )
    return "  ·  ".join(parts)
