"""The page on which a pupil sees their assignments, and starts one."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from eyesup.tutor.school_tasks import Task, goals_of, tasks
from eyesup.ui.panels import Card, setting
from eyesup.ui.school.forms import Page, day_name
from eyesup.ui.widgets import (
    STRETCH,
    Tone,
    add,
    button,
    centred,
    clear,
    column,
    label,
    listen,
    row,
    scrolling,
)
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

MOST_SHOWN = 25


class TasksPage(Page):
    def __init__(self, window: "Window", start: Callable[[str], object]) -> None:
        super().__init__(window, tr("Your assignments"))
        self._start = start
        self._shown: list[Task] | None = None
        self._cards = column()
        self.own = button(tr("Practise on my own"), self.leave)
        add(self.body, scrolling(centred(column(self._cards, row(STRETCH, self.own, STRETCH), STRETCH))))
        listen(self, self._office.changed, self._show)
        self._show()

    def _show(self) -> None:
        found = tasks(self._store, self._window.desk.learner.id)[:MOST_SHOWN]
        if found == self._shown:
            return
        self._shown, first = found, self.own
        self.setFocusProxy(first)
        clear(self._cards)
        for task in found:
            text, tone = _badge(task)
            line = setting(
                task.assignment.title, _detail(task), *([label(text, "badge", tone=tone)] if text else [])
            )
            if task.tries_left != 0:
                leads = task.to_do and first is self.own
                verb = tr("Start") if task.to_do else tr("Again")
                start = button(verb, partial(self._start, task.assignment.id), "primary" if leads else "")
                start.setAccessibleName(f"{verb}: {task.assignment.title}")
                add(line, start)
                first = start if leads else first
            add(self._cards, Card("", line))
        self.setFocusProxy(first)
        if self.isVisible():
            self.setFocus()


def _detail(task: Task) -> str:
    assignment = task.assignment
    parts = [
        assignment.test and tr("Test. Tries left: {n}").format(n=task.tries_left),
        assignment.seconds and tr("{n} seconds").format(n=assignment.seconds),
        goals_of(assignment),
        task.to_do and task.passed and tr("{n} done").format(n=task.passed),
    ]
    return "  ·  ".join(part for part in parts if part and isinstance(part, str))


def _badge(task: Task) -> tuple[str, Tone]:
    due = task.assignment.due
    if not task.to_do:
        return (tr("Finished"), "good") if task.finished else (tr("No tries left"), "")
    if due and due < date.today():
        return tr("Was due {day}").format(day=day_name(due)), "warning"
    return tr("Due {day}").format(day=day_name(due)) if due else "", "accent"
