"""The tap wizard: get ready, tap and type on cue, and see the check."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from eyesup.calibration.taps.check import ADVICE
from eyesup.calibration.taps.cues import PLACES, TYPING_TEXT
from eyesup.calibration.taps.kept import Outcome
from eyesup.devices.device import State
from eyesup.signals.messages import KeyPress
from eyesup.tutor.tap_lesson import TapLesson
from eyesup.ui import theme
from eyesup.ui.key_input import KeyInput
from eyesup.ui.panels import Banner, Card, JobBar, Stat
from eyesup.ui.taps.device_map import DeviceMap
from eyesup.ui.taps.live import LiveView
from eyesup.ui.taps.wording import place_title
from eyesup.ui.widgets import STRETCH, centred, column, label, listen, progress_bar, row
from eyesup.ui.wizard import Step, Wizard
from eyesup.ui.wording import UNDEFINED, tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window


class TapWizard(Wizard):
    def __init__(self, window: "Window") -> None:
        taps, self.lesson = window.taps, TapLesson(window.desk, window.taps)
        self.cues, self.result = Cues(window, self.lesson), Result(window, self.lesson)
        super().__init__(window, tr("Calibrate taps"), (Ready(window, self.lesson), self.cues, self.result))
        taps.muted = True
        self.closed.connect(lambda: setattr(taps, "muted", False))
        self.result.kept.connect(lambda: self.cancel_button.setText(tr("Close")))
        self.result.changed.connect(lambda: self.next_button.setFocus())
        listen(self, self.lesson.finished, self.advance)
        listen(self, window.desk.learner_leaving, lambda: window.pop(self))


class Ready(Step):
    def __init__(self, window: "Window", lesson: TapLesson) -> None:
        super().__init__(tr("Get ready"), next_text=tr("Start"))
        how = {
            "phone": tr("Lay the phone where it will stay. You will double-tap each of its corners in turn."),
            "glasses": tr("Put the glasses on. You will double-tap the left and the right side in turn."),
        }[lesson.source]
        length = tr("Twice you will type a little. It takes about {seconds} seconds.")
        seconds = round(sum(cue.seconds for cue in lesson.cues) / 10) * 10
        words = column(
            label(tr("Teach Eyes Up your taps"), "title"),
            label(f"{how} {length.format(seconds=seconds)}", wrap=True),
            Card("", LiveView(window.taps)),
        )
        self.setLayout(column(STRETCH, centred(words), STRETCH))


class Cues(Step):
    def __init__(self, window: "Window", lesson: TapLesson) -> None:
        super().__init__(tr("Tap and type"), ready=False)
        self._lesson, self._taps, self._sounds = lesson, window.taps, window.sounds
        self.cue, self._detail = label(role="title", centre=True), label(role="muted", centre=True, wrap=True)
        self._map, self._bar = DeviceMap(7 * theme.XL), progress_bar(tr("Progress"), len(lesson.cues))
        self._text, self._typed = (
            label(TYPING_TEXT, "heading", centre=True),
            label(role="heading", tone="accent", centre=True),
        )
        self.keys = KeyInput(window.desk)
        self.keys.setAccessibleName(tr("Type here when asked"))
        self.keys.setLayout(
            column(STRETCH, self._text, self._typed, row(STRETCH, self._map, STRETCH), STRETCH)
        )
        self.keys.setMinimumHeight(self._map.height())
        self.keys.typed.connect(self._press)
        self.setFocusProxy(self.keys)
        self.setLayout(
            column(STRETCH, centred(column(self.cue, self._detail, self.keys, self._bar)), STRETCH)
        )
        listen(self, lesson.moved, self._show)

    def enter(self) -> None:
        self._lesson.start()

    def leave(self) -> None:
        self._lesson.stop()

    def _press(self, key: KeyPress) -> None:
        self._lesson.press(key)
        self._typed.setText((self._typed.text() + key.text.replace("\n", " "))[-len(TYPING_TEXT) :])

    def _show(self) -> None:
        lesson, cue = self._lesson, self._lesson.cue
        typing = bool(cue and not cue.place)
        if cue and cue.place:
            words = (
                tr("Double-tap the {place}").format(place=place_title(cue.place)),
                tr("Then wait for the next."),
            )
        elif cue:
            words = (
                tr("Now type, and do not tap"),
                tr("Keep going until the next cue. Mistakes do not matter."),
            )
        elif self._taps.status.state is State.CONNECTED:
            words = tr("Get ready"), tr("The first cue is coming.")
        else:
            words = tr("Waiting for the signal"), self._taps.status.message
        self.cue.setText(words[0])
        self._detail.setText(words[1])
        self._typed.clear()
        for widget in (self._text, self._typed):
            widget.setVisible(typing)
        self._map.setVisible(not typing)
        self._map.draw(lesson.source, target=(cue and cue.place) or "")
        self._bar.setValue(lesson.done)
        if cue:
            self._sounds.play("confirm")  # whoever looks at the phone cannot see the cue change


class Result(Step):
    kept = Signal()

    def __init__(self, window: "Window", lesson: TapLesson) -> None:
        super().__init__(tr("Check"), ready=False)
        self._lesson = lesson
        self.verdict, self._job = Banner(), JobBar(window.desk.loop, lambda: self._fail(tr("Cancelled.")))
        self.caught, self.false, self.placed = (
            Stat(tr("Taps caught")),
            Stat(tr("False commands")),
            Stat(tr("Right place")),
        )
        note = label(
            tr("These count only your later taps and typing, which the fit never saw."), "small", wrap=True
        )
        self._figures = Card("", row(self.caught, self.false, self.placed, spacing=theme.XL), note)
        self.setLayout(column(STRETCH, centred(column(self._job, self.verdict, self._figures)), STRETCH))

    def enter(self) -> None:
        self.set_ready(False)
        self.verdict.hide()
        self._figures.hide()
        self._job.run(
            tr("Learning your taps"), self._lesson.work(), self._show, lambda error: self._fail(str(error))
        )

    def leave(self) -> None:
        self._job.cancel()

    def _fail(self, cause: str) -> None:
        self.verdict.say(f"{cause} {tr('Nothing has changed. Press Back to try again.')}", "warning")
        self.set_ready(True)

    def _show(self, outcome: Outcome) -> None:
        self._lesson.keep(outcome)
        check, head, share = outcome.check, PLACES[self._lesson.source][0], tr("{} of {}")
        self.caught.set(share.format(check.caught, check.taps))
        self.false.set(
            str(check.flagged), tr("in {:.0f} seconds and {} keys").format(check.quiet_s, check.keys)
        )
        usable = (
            tr("Each place can have its own command.")
            if check.knows(head)
            else tr("Too few are right to give places commands.")
        )
        self.placed.set(
            *(share.format(*check.placed[head]), usable) if head in check.placed else (UNDEFINED,)
        )
        self._figures.show()
        if check.fault:
            self._fail(f"{tr('Not passed.')} {tr(ADVICE[check.fault])}")
        else:
            self.verdict.say(tr("Passed. Eyes Up now listens for your own taps."), "good")
            self.kept.emit()
            self.set_ready(True)
