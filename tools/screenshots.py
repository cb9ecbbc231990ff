"""Takes the manual's pictures from the real window, with simulated learners.

xvfb-run -s '-screen 0 2600x1600x24' \\
    python tools/screenshots.py [--all FOLDER] [--theme dark] [--size 1024x600]
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "benchmarks"))

if __name__ == "__main__":  # a job's process imports this file again, and needs none of these
    from history import add_attempts
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication, QTabWidget

    from eyesup.evaluation.glances.cases import cued_round
    from eyesup.practice.exercise import Exercise
    from eyesup.records import classes
    from eyesup.records.store import open_store
    from eyesup.signals.messages import LowerHead
    from eyesup.simulation.typist import Person
    from eyesup.ui.app import close_window, make_window
    from eyesup.ui.calibration.wizard import GlanceWizard
    from eyesup.ui.course.welcome import Welcome
    from eyesup.ui.school import actions
    from eyesup.ui.window import Window

IN_THE_MANUAL = ("practice", "result", "calibration-check", "progress-overview", "class-keys", "air", "head")
NAMES = ["Ada", "Ben", "Chloé", "Dev", "Emi", "Finn", "Gus", "Hana", "Ivo", "Jun", "Kai", "Lena"]
LESSON = "keep your eyes on the screen and let your fingers find the way, one small word after another"


def wait(seconds: float = 0.6, until: Callable[[], object] = lambda: True) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline or not until():
        time.sleep(0.01)
        QApplication.processEvents()


def type_(text: str) -> None:
    for key in text:
        QTest.keyClicks(QApplication.focusWidget(), key)
        wait(0.22)


def calibrating(window: "Window") -> Iterator[str]:
    window.desk.use_sensor("simulated")
    window.push(wizard := GlanceWizard(window))
    wait(5)
    yield "calibration-fit"
    wizard.advance()
    wait(4)
    yield "calibration-cue"
    wizard.cues.view.round.finished.emit(cued_round(Person.draw(4), 4))
    wait(until=lambda: window.glances.judging)
    yield "calibration-check"
    wizard.advance()
    yield "calibration-trial"


def practising(window: "Window") -> Iterator[str]:
    window.practise(Exercise(LESSON, "words", "Common words"))
    wait(2)
    type_(LESSON[:10] + "r" + LESSON[11:28])
    for down, part in ((True, LESSON[28:32]), (False, LESSON[32:42])):
        window.desk.sensing.broadcast(LowerHead(down))
        wait()
        type_(part)
    yield "practice"
    type_(LESSON[42:])
    wait(until=lambda: window.typing.result)
    yield "result"
    window.show_screen("practice").choose_lesson()
    yield from tabs("lessons", window.pages[-1])
    yield from tabs("devices", window.show_screen("devices"))
    window.desk.use_sensor(None)


def tabs(name: str, screen: object) -> Iterator[str]:
    from PySide6.QtWidgets import QTabBar

    bar = (screen.findChild(QTabWidget) or screen).findChild(QTabBar)
    for index in range(bar.count()):
        bar.setCurrentIndex(index)
        wait(1)
        yield f"{name}-{bar.tabText(index).lower().split()[0]}"


def writing(window: "Window") -> Iterator[str]:
    window.show_screen("air")
    type_("fjd ajkdk fflsj fls")  # the fingers of "the quick brown fox"
    yield "air"
    screen = window.show_screen("head")
    wait(until=lambda: screen.is_ready)
    yield "head-set-up"
    screen.head.change(source="mouse")
    window.show_screen("practice")
    window.show_screen("head")
    screen.head.composer.edit(lambda text: text.change("I would like a cup of "))
    screen.head.toggle_rest()
    screen.head.toggle_rest()
    yield "head"


def scenes(window: "Window", class_id: str) -> Iterator[str]:
    window.push(welcome := Welcome(window))
    for step in range(len(welcome.steps)):
        welcome.go(step)
        yield f"welcome-{step + 1}"
    window.practise()
    yield "course"
    yield from calibrating(window)
    yield from practising(window)
    yield from tabs("progress", window.show_screen("progress"))
    yield from tabs("class", window.show_screen("class"))
    for page in (actions.manage_class, actions.import_files, actions.computers):
        page(window, class_id)
        yield page.__name__
    actions.assign_drill(window, class_id, "qz")
    yield "assignment"
    yield from writing(window)
    window.show_screen("settings")
    yield "settings"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER", help="put a picture of every screen here")
    parser.add_argument("--theme", default="light")
    parser.add_argument("--size", default="1200x760")
    args = parser.parse_args()
    folder = args.all or ROOT / "docs" / "pictures"
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as os.environ["EYESUP_HOME"]:
        window = make_window(NAMES[0], seed=1)
        with open_store() as store:
            five_b = classes.find_or_add_class(store, "5B (simulated)")
            for person, name in enumerate(NAMES):
                classes.enrol(store, five_b.id, (learner := store.learners.find_or_add(name)).id)
                add_attempts(store, learner, 20, days=28, person=person)
        window.desk.change_settings(theme=args.theme, sound=False)
        window.resize(*map(int, args.size.split("x")))
        window.activateWindow()
        for name in scenes(window, five_b.id):
            wait()
            if args.all or name in IN_THE_MANUAL:
                window.grab().save(str(folder / f"{name}.png"))
        close_window(window)


if __name__ == "__main__":
    main()
