"""The map of the course: where the learner is, what is still missing, and what each sitting earned."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QWidget

from eyesup.lessons.course import Course
from eyesup.lessons.place import sittings
from eyesup.lessons.remarks import missing, spaced
from eyesup.lessons.steps import Stage
from eyesup.tutor.curriculum import COURSE, Curriculum
from eyesup.ui import theme
from eyesup.ui.dialogs import confirm
from eyesup.ui.panels import Card, setting
from eyesup.ui.widgets import STRETCH, Tone, add, button, clear, column, label, progress_bar, row
from eyesup.ui.wording import tr

CAP_COLUMNS = {Stage.LETTERS: 13, Stage.CAPITALS: 2}
USUAL_CAP_COLUMNS = 7
LETTER_CAP_PX = 52
MOST_PENDING, PENDING_COLUMNS = 6, 3


class CourseMap(QWidget):
    def __init__(self, curriculum: Curriculum, start: Callable[[str], object]) -> None:
        super().__init__()
        self._curriculum = curriculum
        self.setStyleSheet(f'QLabel[role="badge"] {{ font-size: {theme.HEADING}px; }}')
        self.heading, self._bar = label(role="heading"), progress_bar(tr("Keys passed"))
        self._missing, self._keys = column(), column(spacing=theme.S)
        self._goal = label(role="small", wrap=True)
        self.skip_button = button(tr("Skip this step"), self._skip, "quiet")
        go_on = button(tr("Continue the course"), partial(start, COURSE), "primary", icon="play")
        buttons = row(go_on, self.skip_button, spacing=theme.S)
        buttons.addWidget(self._goal, 1)
        self._goal.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        cards = [
            Card("", self.heading, self._bar, self._missing, buttons),
            Card("", self._keys),
            Card(tr("What each sitting earned"), *_sittings(curriculum.course)),
        ]
        if not curriculum.course.place.passed.keys() >= set(curriculum.course.layout.letters):
            cards.append(_placement(start))
        self.setLayout(column(*cards, STRETCH))
        self._refresh()

    def _skip(self) -> None:
        text = tr("The next keys open for good. The ones that you skip stay in practice, and can pass later.")
        if confirm(self, tr("Skip this step?"), text, tr("Skip")):
            self._curriculum.skip()
            self._refresh()

    def _refresh(self) -> None:
        course = self._curriculum.course
        where = tr("Step {n} of {count}: {stage}") if course.focus else tr("Course finished")
        stage = tr(course.open_steps[-1].stage)
        self.heading.setText(where.format(n=len(course.open_steps), count=len(course.steps), stage=stage))
        self._bar.setMaximum(sum(len(step.gates) for step in course.steps))
        self._bar.setValue(self._bar.maximum() - len(course.pending(course.steps)))
        self.skip_button.setEnabled(course.next_step is not None)
        goal = tr("A key passes at {wpm:g} WPM. With a sensor, only strokes made without looking count.")
        after = tr("The course now gives you prose, and drills any key that slips.")
        self._goal.setText(goal.format(wpm=course.goal_wpm) if course.focus else after)
        clear(self._missing)
        add(self._missing, _still_missing(course))
        clear(self._keys)
        legend = label(tr("✓ passed     ● learning now     ○ skipped"), "small")
        add(self._keys, row(label(tr("Map"), "heading"), STRETCH, legend))
        for stage in Stage:
            add(self._keys, label(tr(stage), "muted"), _caps(course, stage))


def _still_missing(course: Course) -> QLayout:
    grid = QGridLayout()
    grid.setSpacing(theme.M)
    gates = list(dict.fromkeys(course.focus + course.pending(course.open_steps)))[:MOST_PENDING]
    for index, gate in enumerate(gates):
        line = row(_cap(course, gate), spacing=theme.S)
        needs = tr("Needs {what}").format(what=missing(course, course.standing(gate)))
        line.addWidget(label(needs, wrap=True), 1)
        columns = PENDING_COLUMNS if len("".join(gates)) == len(gates) else 1
        grid.addLayout(line, *divmod(index, columns))
        grid.setColumnStretch(index % columns, 1)
    return grid


def _caps(course: Course, stage: Stage) -> QLayout:
    grid = QGridLayout()
    grid.setSpacing(theme.XS)
    gates = (gate for step in course.steps if step.stage is stage for gate in step.gates)
    for index, gate in enumerate(gates):
        place = divmod(index, CAP_COLUMNS.get(stage, USUAL_CAP_COLUMNS))
        grid.addWidget(_cap(course, gate), *place, Qt.AlignmentFlag.AlignLeft)
    return row(grid, STRETCH)


def _cap(course: Course, gate: str) -> QLabel:
    state: tuple[str, Tone, str] = ("", "", tr("locked"))
    if course.place.passed.keys() >= set(gate):
        state = ("✓", "good", tr("passed"))
    elif gate in course.focus:
        state = ("●", "accent", tr("learning now"))
    elif gate in course.unlocked:
        state = ("○", "warning", tr("skipped"))
    mark, tone, name = state
    cap = label(f"{gate} {mark}".strip(), "badge", tone=tone, centre=True)
    cap.setFont(theme.font(mono=True))
    if len(gate) == 1:
        cap.setFixedWidth(LETTER_CAP_PX)
    cap.setAccessibleName(f"{spaced(gate)}: {name}")
    return cap


def _placement(start: Callable[[str], object]) -> Card:
    advice = tr("A short test skips the letters that you know. If you look at the keys, cover your hands.")
    tests = row(
        button(tr("Placement test"), partial(start, "placement")),
        button(tr("With covered hands"), partial(start, "placement:covered")),
        spacing=theme.S,
    )
    return Card("", setting(tr("Can you type already?"), advice, tests))


def _sittings(course: Course) -> list[QWidget | QLayout]:
    lines: list[QWidget | QLayout] = []
    for when_s, keys in sittings(course.place):
        when = QLocale().toString(QDateTime.fromSecsSinceEpoch(when_s), tr("ddd d MMM yyyy, HH:mm"))
        date = label(when, "muted")
        date.setFixedWidth(theme.FIELD_WIDTH)
        lines.append(row(date, label(spaced(keys), "strong", wrap=True)))
    return lines or [label(tr("Nothing yet. The keys that you pass will appear here."), "muted")]
