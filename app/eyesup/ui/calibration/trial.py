"""The wizard's last step: type freely, and see where the detector thinks you are looking."""

from eyesup.practice.log import SIMULATED
from eyesup.practice.sheet import Mark, Sheet
from eyesup.signals.messages import KeyPress
from eyesup.tutor.desk import Desk
from eyesup.tutor.glances import Glances
from eyesup.ui import icons, theme
from eyesup.ui.text_view import TextView
from eyesup.ui.widgets import STRETCH, Tone, column, label, listen, on_theme, set_tone
from eyesup.ui.wizard import Step
from eyesup.ui.wording import tr

TEXT = "look down for some of these keys and keep your eyes up for the rest"
GAZES: dict[bool | None, tuple[str, str, Tone]] = {
    False: ("Eyes on the screen", "eye", "good"),
    True: ("Looking down", "down", "warning"),
    None: ("Face the screen for a moment", "posture", "accent"),
}


class Trial(Step):
    def __init__(self, desk: Desk, glances: Glances) -> None:
        super().__init__(tr("Try it"))
        self._desk, self._glances = desk, glances
        self._down: bool | None = None
        self._places: dict[int, int] = {}  # of the keys that await a verdict, by number
        self._sign, self.gaze = label(centre=True), label(role="title", centre=True)
        self._note = label(role="muted", centre=True, wrap=True)
        self.text = TextView(desk, Sheet.of(TEXT))
        self.text.typed.connect(self._press)
        self.setFocusProxy(self.text)
        self.setLayout(column(STRETCH, self._sign, self.gaze, self.text, self._note, STRETCH))
        listen(self, glances.looking, self._look)
        listen(self, glances.judged, self._mark)
        listen(self, glances.changed, self._show)
        on_theme(self, self._show)

    def enter(self) -> None:
        self._restart()
        self._glances.begin()
        self._look(self._glances.down)

    def leave(self) -> None:
        self._glances.rest()

    def _restart(self) -> None:
        self._places.clear()
        self.text.show_sheet(Sheet.of(TEXT))

    def _press(self, press: KeyPress) -> None:
        if self.text.sheet.place == len(self.text.sheet.target):
            self._restart()
        self._places[press.number] = self.text.sheet.place
        self.text.sheet.place += 1
        self.text.refresh()

    def _mark(self, number: int, looked: bool | None) -> None:
        if (place := self._places.pop(number, None)) is not None and looked:
            self.text.sheet.mark(place, Mark.LOOKED)
            self.text.refresh([place])

    def _look(self, down: bool | None) -> None:
        self._down = down
        self._show()

    def _show(self) -> None:
        words, icon, tone = GAZES[self._down]
        self.gaze.setText(tr(words))
        set_tone(self.gaze, tone)
        self._sign.setPixmap(icons.picture(icon, getattr(theme.colours(), tone), 2 * theme.XL))
        notes = [tr("Nothing here is scored.")]
        if self._glances.judging:
            notes.append(tr("Keys that you looked for are marked."))
        else:
            notes.append(tr("Until a check is passed, this is only a hint."))
        if self._desk.sensor == SIMULATED:
            notes.append(tr("Hold F8 to look down."))
        self._note.setText(" ".join(notes))
