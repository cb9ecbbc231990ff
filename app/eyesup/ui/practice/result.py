"""The result of an exercise: its figures, the keys that gave trouble, and its looks."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from eyesup.practice.log import SIMULATED, Attempt
from eyesup.practice.looks import POINTS_A_LOOK
from eyesup.practice.measures import Measures, measure
from eyesup.practice.result import Look, Trouble, looks_in, trouble_keys
from eyesup.ui import theme
from eyesup.ui.panels import Banner, Card, Stat
from eyesup.ui.practice.exercise import lesson_button
from eyesup.ui.widgets import STRETCH, add, button, centred, clear, column, label, row, scrolling
from eyesup.ui.wording import UNDEFINED, key_name, percent, tr, whole

if TYPE_CHECKING:
    from eyesup.ui.window import Window

WIDTH = 860
MOST_LOOKS_SHOWN = 8


class ResultView(QWidget):
    def __init__(self, window: "Window", choose_lesson: Callable[[], object]) -> None:
        super().__init__()
        self._window, self._typing = window, window.typing
        self.title, self.remarks = label(role="heading", wrap=True), label(tone="accent", wrap=True)
        self.wpm, self.accuracy = Stat(tr("Words a minute")), Stat(tr("Accuracy"))
        self.eyes_up, self.score = Stat(tr("Eyes up")), Stat(tr("Score"))
        self.disputes: list[QWidget] = []
        self.offer, self._details = Banner(), column()
        self._again = button(tr("Again (Esc)"), self._typing.restart, icon="restart")
        figures = row(spacing=theme.L)
        for stat in (self.wpm, self.accuracy, self.eyes_up, self.score):
            figures.addWidget(stat, 1)
        cards = column(Card("", self.title, figures, self.remarks), self._details, self.offer)
        go_on = button(tr("Next (Enter)"), self._typing.skip, "primary", icon="next")
        buttons = row(lesson_button(choose_lesson), STRETCH, self._again, go_on)
        body = column(centred(buttons, WIDTH), margin=0)
        body.insertWidget(0, scrolling(column(STRETCH, centred(cards, WIDTH), STRETCH)), 1)
        body.setContentsMargins(theme.L, 0, theme.L, theme.L)
        self.setLayout(body)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def refresh(self) -> bool:
        assert self._typing.result
        (attempt, remarks), exercise = self._typing.result, self._typing.attempt.exercise
        self.title.setText(exercise.title)
        self._again.setVisible(not exercise.test)
        if attempt.unfinished:
            remarks = [tr("You stopped early, so this sets no record."), *remarks]
        self.remarks.setText("\n".join(map(tr, remarks)))
        self.remarks.setVisible(bool(remarks))
        self._show_figures(attempt, measure(attempt))
        clear(self._details)
        self.disputes = []
        looks = looks_in(attempt)
        add(self._details, self._trouble(trouble_keys(attempt)), *([self._looks(looks)] if looks else []))
        self._offer_camera()
        stats = (self.wpm, self.accuracy, self.eyes_up, self.score)
        self.setAccessibleName(". ".join([tr("Result"), *(stat.accessibleName() for stat in stats)]))
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            self._typing.skip()
        elif event.key() == Qt.Key.Key_Escape:
            self._typing.restart()
        event.setAccepted(event.key() == Qt.Key.Key_Escape)

    def _show_figures(self, attempt: Attempt, found: Measures) -> None:
        if found.wpm is None:
            self.wpm.set(UNDEFINED, tr("not available"))
        else:
            seconds = tr("in {seconds} s").format(seconds=whole(found.seconds))
            self.wpm.set(whole(found.wpm), seconds if found.credible else tr("too fast to count"))
        errors = tr("{mended} mended, {left} left ({share})")
        share = percent(found.uncorrected_error_rate)
        self.accuracy.set(
            percent(found.accuracy), errors.format(mended=found.fixed, left=found.inf, share=share)
        )
        self.eyes_up.set(percent(found.eyes_up), _measured(attempt, found))
        lost = found.c - found.score
        sums = tr("{right} right − {lost} for looks") if lost else tr("{right} right characters")
        self.score.set(whole(found.score), sums.format(right=found.c, lost=lost))

    def _trouble(self, keys: list[Trouble]) -> Card:
        if not keys:
            return Card(tr("Keys that gave trouble"), label(tr("None. Well typed."), "muted"))
        line = row(*(_trouble_key(key) for key in keys), STRETCH, spacing=theme.L)
        kind = "drill:" + "".join(key.key for key in keys if not key.key.isspace())
        if kind != "drill:" and self._typing.layout.can_type(kind.partition(":")[2]):
            drill = button(
                tr("Drill them"), lambda: self._typing.start(self._window.curriculum.exercise(kind))
            )
            line.addWidget(drill, alignment=Qt.AlignmentFlag.AlignTop)
        return Card(tr("Keys that gave trouble"), line)

    def _looks(self, looks: list[Look]) -> Card:
        grid, points = QGridLayout(), self._typing.attempt.penalty == "points"
        grid.setHorizontalSpacing(theme.M)
        grid.setColumnStretch(1, 1)
        for line, look in enumerate(looks[:MOST_LOOKS_SHOWN]):
            cost = tr("−{points} points").format(points=POINTS_A_LOOK) if points else ""
            quote = key_name(look.text).replace("\n", "↵")
            dispute = button(tr("That was not a look"), partial(self._typing.dispute, look.events), "quiet")
            dispute.setAccessibleName(tr("That was not a look, at {text}").format(text=quote))
            self.disputes.append(dispute)
            grid.addWidget(label(quote, "key"), line, 0)
            grid.addWidget(
                label(cost if look.penalised else tr("free: still being learnt"), "muted"), line, 1
            )
            grid.addWidget(dispute, line, 2)
        card = Card(tr("Looks at the keyboard"), grid)
        if len(looks) > MOST_LOOKS_SHOWN:
            add(card.body, label(tr("and {count} more").format(count=len(looks) - MOST_LOOKS_SHOWN), "muted"))
        return card

    def _offer_camera(self) -> None:
        desk = self._window.desk
        self.offer.hide()
        if not desk.sensor and not desk.settings.camera_offered and desk.sensing.camera_allowed:
            desk.change_settings(camera_offered=True)
            self.offer.say(
                tr("A webcam can tell when you look at the keys. No picture is kept or sent."),
                "accent",
                (tr("Try the webcam"), lambda: self._window.show_screen("devices").offer_camera()),
                (tr("Not now"), self.offer.hide),
            )


def _measured(attempt: Attempt, found: Measures) -> str:
    if found.looks is None:
        return tr("not measured")
    words = [tr("1 look") if found.looks == 1 else tr("{count} looks").format(count=found.looks)]
    words.append(tr("{share} of keys measured").format(share=percent(found.measured / max(found.keys, 1))))
    if attempt.head_down_only:
        words.append(tr("head-down looks only"))
    if attempt.sensor == SIMULATED:
        words.append(tr("simulated"))
    return ", ".join(words)


def _trouble_key(trouble: Trouble) -> QLayout:
    counts = (
        (tr("missed {}×"), trouble.misses),
        (tr("looked {}×"), trouble.looks),
        (tr("slow {}×"), trouble.slow),
    )
    why = "\n".join(words.format(count) for words, count in counts if count)
    made = column(
        label(key_name(trouble.key), "key"), label(why, "small", centre=True), STRETCH, spacing=theme.XS
    )
    made.setAlignment(made.itemAt(0).widget(), Qt.AlignmentFlag.AlignHCenter)  # type: ignore[union-attr, arg-type]
    return made
