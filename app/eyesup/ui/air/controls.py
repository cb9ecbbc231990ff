"""The card that lists what the hands and the keys can ask for."""

from PySide6.QtWidgets import QGridLayout, QSizePolicy

from eyesup.ui import theme
from eyesup.ui.panels import Card
from eyesup.ui.widgets import label
from eyesup.ui.wording import tr


class Controls(Card):
    def __init__(self) -> None:
        rows = (
            (tr("Take the candidate"), tr("right thumb"), tr("Space, or 1 to 6")),
            (tr("Next candidate"), tr("left thumb"), tr("Right arrow")),
            (tr("Delete a stroke"), tr("flick right hand left"), tr("Backspace")),
            (tr("Delete a word"), tr("flick left hand left"), tr("Ctrl+Backspace")),
            (tr("Spell a word"), tr("flick right hand right"), tr("F2")),
            (tr("Undo"), tr("flick left hand right"), tr("Ctrl+Z")),
            (tr("Start or stop"), tr("hold a palm up"), tr("Esc")),
        )
        grid = QGridLayout()
        grid.setHorizontalSpacing(theme.L)
        grid.setVerticalSpacing(theme.XS)
        cells = [(label(action), label(hands, "small"), label(keys, "small")) for action, hands, keys in rows]
        for line, labels in enumerate(cells):
            for place, cell in enumerate(labels):
                grid.addWidget(cell, line, place)
        super().__init__("", grid)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.body.setContentsMargins(theme.L, theme.M, theme.L, theme.M)
        self.body.setSpacing(0)
        self._for_hands = [*(hands for _, hands, _ in cells), *cells[-1]]

    def show_gestures(self, shown: bool) -> None:
        for cell in self._for_hands:
            cell.setVisible(shown)
