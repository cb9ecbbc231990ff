"""The map of the course: where the learner is, what is still missing, and what each sitting earned."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from eyesup.lessons.course import Course
from eyesup.lessons.place import sittings
from eyesup.lessons.remarks import missing, spaced
from eyesup.lessons.steps import Stage
from eyesup.tutor.curriculum import COURSE, Curriculum
from eyesup.ui import theme
from eyesup.ui.panels import Card
from eyesup.ui.widgets import STRETCH, Tone, add, button, clear, column, label, progress_bar, row
from eyesup.ui.wording import tr

CHIP_COLUMNS = {Stage.LETTERS: 13, Stage.SYMBOLS: 7}
MOST_PENDING = 8


class CourseMap(QWidget):
    def __init__(self, curriculum: Curriculum, start: Callable[[str], object]) -> None:
        super().__init__()
        self._curriculum = curriculum
        self.heading, self._bar = label(role="heading"), progress_bar(tr("Keys passed"))
        self._missing, self._keys = column(spacing=theme.S), column(spacing=theme.S)
        self.skip_button = button(tr("Skip this step"), self._skip)
        buttons = row(
            button(tr("Continue the course"), partial(start, COURSE), "primary", icon="play"),
            self.skip_button,
            STRETCH,
            label(tr("Placement test:"), "muted"),
            button(tr("I type without looking"), partial(start, "placement"), "quiet"),
            button(tr("I look at the keys"), partial(start, "placement:covered"), "quiet"),
            spacing=theme.S,
        )
        now = Card("", self.heading, self._bar, self._missing, buttons)
        earned = Card(tr("What each sitting earned"), *_sittings(curriculum.course))
        self.setLayout(column(now, Card(tr("Map"), self._keys), earned, STRETCH))
        self._refresh()

    def _skip(self) -> None:
        self._curriculum.skip()
        self._refresh()

    def _refresh(self) -> None:
        course = self._curriculum.course
        gates, pending = (
            [gate for step in course.steps for gate in step.gates],
            course.pending(course.open_steps),
        )
        where = tr("Step {n} of {count}: {stage}") if course.focus else tr("Course finished")
        stage = tr(course.open_steps[-1].stage)
        self.heading.setText(where.format(n=len(course.open_steps), count=len(course.steps), stage=stage))
        self._bar.setMaximum(len(gates))
        self._bar.setValue(len(gates) - len(course.pending(course.steps)))
        self.skip_button.setEnabled(course.next_step is not None)
        clear(self._missing)
        for gate in list(dict.fromkeys(course.focus + pending))[:MOST_PENDING]:
            needs = tr("{keys}  still needs {what}").format(
                keys=spaced(gate), what=missing(course, course.standing(gate))
            )
            add(self._missing, label(needs, wrap=True))
        goal = tr(
            "Speed goal: {wpm:g} WPM. Only strokes made without looking count, where looks are measured."
        )
        add(self._missing, label(goal.format(wpm=course.goal_wpm), "small", wrap=True))
        clear(self._keys)
        for stage in Stage:
            add(self._keys, label(tr(stage), "muted"), _chips(course, stage))
        add(self._keys, label(tr("✓ passed     ● learning now     ○ skipped, still practised"), "small"))


def _chips(course: Course, stage: Stage) -> QLayout:
    grid = QGridLayout()
    grid.setSpacing(theme.XS)
    pending, columns = course.pending(course.steps), CHIP_COLUMNS.get(stage, 4)
    for index, gate in enumerate(gate for step in course.steps if step.stage is stage for gate in step.gates):
        state: tuple[str, Tone, str] = ("", "", tr("locked"))
        if gate not in pending:
            state = ("✓", "good", tr("passed"))
        elif gate in course.focus:
            state = ("●", "accent", tr("learning now"))
        elif gate in course.unlocked:
            state = ("○", "warning", tr("skipped"))
        mark, tone, name = state
        chip = label(f"{spaced(gate)} {mark}".strip(), "badge", tone=tone, centre=True)
        chip.setMinimumSize(theme.XL + theme.M, theme.XL)
        chip.setFont(theme.font(mono=True))
        chip.setAccessibleName(f"{spaced(gate)}: {name}")
        grid.addWidget(chip, *divmod(index, columns), Qt.AlignmentFlag.AlignLeft)
    return row(grid, STRETCH)


def _sittings(course: Course) -> list[QWidget | QLayout]:
    lines: list[QWidget | QLayout] = []
    for when_s, keys in sittings(course.place):
        when = QLocale().toString(QDateTime.fromSecsSinceEpoch(when_s), tr("ddd d MMM yyyy, HH:mm"))
        date = label(when, "muted")
        date.setFixedWidth(theme.FIELD_WIDTH)
        lines.append(row(date, label(spaced(keys), "strong", wrap=True)))
    return lines or [
        label(tr("Nothing yet. Continue the course, and the keys you pass appear here."), "muted")
    ]
