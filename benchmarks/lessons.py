"""Times the next exercise, opening a book, the lesson picker and the `lesson` command.

Histories and books are made up. The exit code is 1 if a target is missed.
"""

from __future__ import annotations

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

if __name__ == "__main__":  # A job's process imports this file again, and must not pay for Qt.
    from history import add_attempts, simulate

    from eyesup.language import lists
    from eyesup.records.store import open_store
    from eyesup.ui.app import application, close_window, make_window
    from eyesup.ui.course.picker import LIBRARY_TAB, LessonPicker
    from eyesup.ui.window import Window

KINDS = ("course", "letters", "pangrams", "words", "hiragana", "difficult", "timed:120")
NEXT_TARGET_MS, BOOK_TARGET_MS, COMMAND_TARGET_MS = 10, 1000, 300
missed = []


def report(name: str, work: Callable[[], object], target_ms: int | None = None, repeats: int = 5) -> None:
    """The median time on the clock, and the CPU time of this process and its finished children."""
    wall, cpu = [], []
    for _ in range(repeats):
        began, used = time.perf_counter(), time.process_time() + sum(os.times()[2:4])
        work()
        wall.append(1000 * (time.perf_counter() - began))
        cpu.append(1000 * (time.process_time() + sum(os.times()[2:4]) - used))
    print(f"{name:<58}{median(wall):9.1f}{median(cpu):9.1f}{target_ms or '':>9}")
    if target_ms and median(wall) > target_ms:
        missed.append(name)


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
    report(f"first exercise of a sitting, {who}", lambda: (curriculum.reload(), curriculum.next()))
    for kind in KINDS:
        report(f"next exercise, {kind}, {who}", partial(curriculum.exercise, kind), NEXT_TARGET_MS, 25)
    exercise = curriculum.next()
    attempt = simulate(0, 1, random.Random(1))
    report(
        f"count an attempt, then next, {who}",
        lambda: (curriculum.finished(exercise, attempt), curriculum.next()),
        repeats=9,
    )
    report(f"lesson picker, {who}", partial(show_picker, window))
    close_window(window)
    command = [sys.executable, "-m", "eyesup", "lesson", "--learner", name]
    report(f"eyesup lesson, {who}", partial(subprocess.check_output, command), COMMAND_TARGET_MS, 3)


def time_books(folder: Path) -> None:
    window = make_window("Reader", 1)
    for size, encoding in ((500_000, "utf-8"), (5_000_000, "utf-8"), (5_000_000, "cp1252")):
        path, what = write_book(folder / "book.txt", size, encoding), f"{size / 1e6:g} MB of {encoding}"
        report(f"open in the window, {what}", partial(open_in_window, window, path), BOOK_TARGET_MS, 3)
        report(f"next passage, {what}", window.curriculum.next, NEXT_TARGET_MS)
        command = [sys.executable, "-m", "eyesup", "lesson", "--text", str(path)]
        run = partial(subprocess.run, command, capture_output=True, check=True)
        report(f"eyesup lesson --text, {what}", run, BOOK_TARGET_MS, 1)
    close_window(window)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(EYESUP_HOME=home, QT_QPA_PLATFORM="offscreen")
        print(f"{'':<58}{'ms':>9}{'CPU ms':>9}{'target':>9}")
        time_history(1000)
        time_history(10_000)
        time_books(Path(home))
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
