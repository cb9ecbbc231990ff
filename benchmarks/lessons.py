"""Times the next exercise, opening a book, the lesson picker and the `lesson` command.

Histories and books are made up.
"""

from __future__ import annotations

import os
import random
import tempfile
import time
from functools import partial
from pathlib import Path

from timing import command, timed

if __name__ == "__main__":  # A job's process imports this file again, and must not pay for Qt.
    from history import add_attempts, simulate

    from eyesup.language import lists
    from eyesup.records.store import open_store
    from eyesup.ui.app import application, close_window, make_window
    from eyesup.ui.course.picker import LIBRARY_TAB, LessonPicker
    from eyesup.ui.window import Window

KINDS = ("course", "letters", "pangrams", "words", "hiragana", "difficult", "timed:120")
NEXT_TARGET_MS, BOOK_TARGET_MS, COMMAND_TARGET_MS = 10, 1000, 300


def write_book(path: Path, size: int, encoding: str) -> Path:
    rng, sentences = random.Random(1), (*lists.lines("en-sentences"), "“Voilà,” she said – at the café.")
    lines = (rng.choice(sentences) + "\n" * rng.choice((1, 1, 1, 2)) for _ in range(size // 50))
    path.write_text("".join(lines)[:size], encoding=encoding)
    return path


def show_picker(window: Window) -> LessonPicker:
    window.show_screen("practice")
    window.push(picker := LessonPicker(window))
    application().processEvents()
    return picker


def open_in_window(window: Window, path: Path) -> None:
    picker = show_picker(window)
    picker.tabs.setCurrentIndex(LIBRARY_TAB)
    library = picker.library
    library.open(path)
    while window.pages:
        assert library.problem.isHidden(), library.problem.text.text()
        application().processEvents()
        time.sleep(0.005)


def time_history(attempts: int) -> None:
    name = f"Learner {attempts}"
    with open_store() as store:
        add_attempts(store, store.learners.add(name), attempts)
    window = make_window(name, 1)
    curriculum, who = window.curriculum, f"{attempts:,} attempts"
    timed(f"first exercise of a sitting, {who}", lambda: (curriculum.reload(), curriculum.next()))
    for kind in KINDS:
        timed(f"next exercise, {kind}, {who}", partial(curriculum.exercise, kind), NEXT_TARGET_MS, 25)
    exercise = curriculum.next()
    attempt = simulate(0, 1, random.Random(1))
    timed(
        f"count an attempt, then next, {who}",
        lambda: (curriculum.finished(exercise, attempt), curriculum.next()),
        repeats=9,
    )
    timed(f"lesson picker, {who}", partial(show_picker, window))
    close_window(window)
    timed(f"eyesup lesson, {who}", command("lesson", "--learner", name), COMMAND_TARGET_MS, 3)


def time_books(folder: Path) -> None:
    window = make_window("Reader", 1)
    for size, encoding in ((500_000, "utf-8"), (5_000_000, "utf-8"), (5_000_000, "cp1252")):
        path, what = write_book(folder / "book.txt", size, encoding), f"{size / 1e6:g} MB of {encoding}"
        timed(f"open in the window, {what}", partial(open_in_window, window, path), BOOK_TARGET_MS, 3)
        timed(f"next passage, {what}", window.curriculum.next, NEXT_TARGET_MS)
        run = command("lesson", "--text", path)
        timed(f"eyesup lesson --text, {what}", run, BOOK_TARGET_MS, 1)
    close_window(window)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(EYESUP_HOME=home, QT_QPA_PLATFORM="offscreen")
        time_history(1000)
        time_history(10_000)
        time_books(Path(home))
