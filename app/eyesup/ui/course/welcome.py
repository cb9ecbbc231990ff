"""The first-run welcome: name and layout, posture and the home row, and where to start."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QRadioButton

from eyesup.errors import UserError
from eyesup.keyboard.boards import HOME_POSITIONS
from eyesup.keyboard.layout import layout_names, load_layout
from eyesup.records.learners import LONGEST_NAME, tidy_name
from eyesup.tutor.curriculum import COURSE
from eyesup.tutor.desk import FIRST_NAME, Desk
from eyesup.ui import theme
from eyesup.ui.keyboard_view import KeyboardView
from eyesup.ui.panels import Card, setting
from eyesup.ui.widgets import STRETCH, centred, choice, column, field, label, picture, row
from eyesup.ui.wizard import Step, Wizard
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

POSTURE_PX = 170


class Welcome(Wizard):
    def __init__(self, window: "Window") -> None:
        self.you, self.level = _You(window.desk), _Level()
        steps = (self.you, _Posture(window.desk), self.level)
        super().__init__(window, tr("Welcome to Eyes Up"), steps, cancel_text=tr("Skip"))
        self._learner_id = window.desk.learner.id
        self.closed.connect(self._begin)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            self.advance()
        else:
            event.ignore()

    def _begin(self, finished: bool) -> None:
        window, desk = self._window, self._window.desk
        if desk.learner.id != self._learner_id:
            return
        desk.change_settings(welcomed=True)
        self._take_name(self.you.name.text())
        if finished:
            window.curriculum.choose(self.level.kind)
            window.practise()

    def _take_name(self, name: str) -> None:
        desk = self._window.desk
        try:
            if name.strip() and name != desk.learner.name:
                renamed = desk.learner._replace(name=tidy_name(name))
                if desk.store.learners.find(name) not in (None, desk.learner):
                    raise UserError(tr("Someone here is already called {name}.").format(name=renamed.name))
                desk.save(lambda store: store.learners.put(renamed))
                desk.seat(renamed)
        except UserError as error:
            self._window.say(str(error), "warning")


class _You(Step):
    def __init__(self, desk: Desk) -> None:
        super().__init__(tr("You"))
        self._desk = desk
        known = "" if desk.learner.name == FIRST_NAME else desk.learner.name
        self.name = field(tr("Your name"), known, hint=tr("Your name"))
        self.name.setMaxLength(LONGEST_NAME)
        self.name.setReadOnly(desk.learner.roster_id is not None)
        self.layouts = choice(tr("Keyboard layout"), layout_names(), desk.settings.layout, self._choose)
        self._keyboard = KeyboardView(load_layout(desk.settings.layout), hands=False)
        for control in (self.name, self.layouts):
            control.setFixedWidth(theme.FIELD_WIDTH)
        card = Card(
            "",
            setting(tr("What is your name?"), tr("There is no account to make."), self.name),
            setting(
                tr("Which keyboard is yours?"),
                tr("Choose the layout that your system is set to."),
                self.layouts,
            ),
        )
        self.setLayout(centred(column(card, self._keyboard, STRETCH, spacing=theme.L)))
        self.setFocusProxy(self.name)

    def _choose(self, layout: str) -> None:
        self._desk.change_settings(layout=layout)
        self._keyboard.set_layout(load_layout(layout))


class _Posture(Step):
    def __init__(self, desk: Desk) -> None:
        super().__init__(tr("Sit and place your hands"))
        self._desk = desk
        self._keyboard = KeyboardView(load_layout(desk.settings.layout), hands=False)
        self._bumps = label(wrap=True)
        advice = column(
            label(tr("Eyes up, fingers home"), "heading"),
            label(tr("Sit tall, with your feet flat and your elbows at the height of the keys."), wrap=True),
            self._bumps,
            label(tr("The other fingers rest beside them, and the thumbs on the space bar."), wrap=True),
            label(tr("Keep your eyes on the screen. Slow and right beats fast and wrong."), wrap=True),
            STRETCH,
            spacing=theme.S,
        )
        beside = row(picture("posture", POSTURE_PX, "accent"), spacing=theme.XL)
        beside.addLayout(advice, 1)
        self.setLayout(centred(column(Card("", beside), self._keyboard, STRETCH)))

    def enter(self) -> None:
        layout = load_layout(self._desk.settings.layout)
        fingers = (tr("pinky"), tr("ring"), tr("middle"), tr("index"))
        self._keyboard.set_layout(layout)
        homes = zip(HOME_POSITIONS, fingers + fingers[::-1], strict=True)
        self._keyboard.set_heat({position: (1.0, finger) for position, finger in homes})
        left, right = (layout.key(position).label for position in HOME_POSITIONS[3:5])
        bumps = tr("Feel for the bumps on {left} and {right} with your index fingers.")
        self._bumps.setText(bumps.format(left=left, right=right))


class _Level(Step):
    def __init__(self) -> None:
        super().__init__(tr("Where to start"), next_text=tr("Start"))
        answers = {
            COURSE: (tr("I am new to typing"), tr("Start on the home row.")),
            "placement:covered": (
                tr("I can type, but I look at the keys"),
                tr("A short test with a cloth over your hands finds the keys that you know by touch."),
            ),
            "placement": (tr("I type without looking"), tr("A short test skips the keys that you know.")),
        }
        self.options = {kind: QRadioButton(text) for kind, (text, _) in answers.items()}
        self.options[COURSE].setChecked(True)
        lines = []
        for kind, (_, detail) in answers.items():
            self.options[kind].setAccessibleDescription(detail)
            words = label(detail, "muted", wrap=True)
            words.setIndent(theme.XL - theme.XS)
            lines.append(column(self.options[kind], words, spacing=0))
        card = Card(tr("How do you type now?"), *lines)
        card.body.setSpacing(theme.L)
        self.setLayout(centred(column(card, STRETCH)))

    def enter(self) -> None:
        self.options[self.kind].setFocus()

    @property
    def kind(self) -> str:
        return next(kind for kind, option in self.options.items() if option.isChecked())
