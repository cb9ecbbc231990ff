"""A verdict on some keys, its line of advice, and the button that acts on it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QHBoxLayout, QWidget

from eyesup.reports.table import key_name
from eyesup.reports.verdicts import Judgement, Verdict
from eyesup.ui import theme
from eyesup.ui.widgets import Tone, add, button, clear, label, row, set_tone
from eyesup.ui.wording import tr

MOST_CAPS = 6
TONES: dict[Verdict, Tone] = {
    Verdict.MASTERED: "good",
    Verdict.HABIT: "accent",
    Verdict.UNKNOWN: "warning",
    Verdict.ERROR_PRONE: "danger",
    Verdict.TOO_FEW: "",
}


class Drill(NamedTuple):
    """A learner starts a drill, and an instructor assigns it."""

    title: str
    start: Callable[[str], object]  # is given the keys


def key_caps(keys: Sequence[str]) -> QHBoxLayout:
    caps = row(*(label(key_name(key), "key") for key in keys[:MOST_CAPS]), spacing=theme.XS)
    if len(keys) > MOST_CAPS:
        add(caps, label(f"+{len(keys) - MOST_CAPS}", "muted"))
    return caps


class AdviceRow(QWidget):
    def __init__(self, drill: Drill) -> None:
        super().__init__()
        self._keys = ""
        self._caps, self.verdict, self.advice = row(), label(role="badge"), label(wrap=True)
        self.button = button(drill.title, lambda: drill.start(self._keys), icon="target")
        line = row(self._caps, self.verdict, self.button)
        line.insertWidget(2, self.advice, 1)
        self.setLayout(line)

    def show_judgement(self, keys: Sequence[str], judgement: Judgement, lead: str = "") -> None:
        self.show_advice(keys, lead + tr(judgement.advice), tr(judgement.verdict))
        set_tone(self.verdict, TONES[judgement.verdict])

    def show_advice(self, keys: Sequence[str], advice: str, verdict: str = "") -> None:
        self._keys = "".join(key for key in keys[:MOST_CAPS] if not key.isspace())
        clear(self._caps)
        add(self._caps, key_caps(keys))
        self.verdict.setText(verdict)
        self.verdict.setVisible(bool(verdict))
        self.advice.setText(advice)
        self.button.setEnabled(bool(self._keys))
        self.button.setAccessibleName(f"{self.button.text()}: {' '.join(self._keys)}")
