"""Times the Progress screen, the class screen, `report` and the import of attempt logs.

Histories are simulated. The import uses the real class logs, if EYESUP_DATA names their folder.
Each screen is timed in a new process, from the click until it is painted with its figures.
Charts follow the first paint, and the first of them loads pyqtgraph.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from history import add_attempts, add_school
from timing import command, timed

from eyesup.records.store import open_store

FRAME_S = 0.002
TABS = {"progress": ("Keys", "Keyboard", "Fingers", "Pairs", "Attempts"), "class": ("Learners", "Keys")}


def screen(name, size):
    from eyesup.ui.app import application, close_window, make_window

    def settle(act):
        act()
        application().processEvents()
        while window.view(name).view.busy:
            time.sleep(FRAME_S)
            application().processEvents()
        window.repaint()

    def finish():
        for _ in range(3):
            application().processEvents()

    window = make_window("Ada")
    application().processEvents()
    for when in ("first time", "again"):
        window.show_screen("practice")
        application().processEvents()
        timed(f"{name} screen, {size}, {when}", lambda: settle(lambda: window.show_screen(name)), "300")
        timed("  and then until any charts are drawn", finish)
    for title in TABS[name]:
        timed(
            f"  its {title} tab",
            lambda title=title: (settle(lambda: window.view(name).view.tabs.go(title)), finish()),
        )
    close_window(window)


def learner(folder, attempts):
    with open_store() as store:
        add_attempts(store, store.learners.add("Ada"), attempts, days=min(attempts // 10, 730))
    subprocess.run([sys.executable, __file__, "progress", f"{attempts:,} attempts"], check=True)
    timed(f"report --learner, {attempts:,} attempts, json", command("report", "--learner", "Ada"))


def school(folder, learners):
    with open_store() as store:
        add_school(store, learners, 200)
    size = f"30 of {learners:,} learners"
    subprocess.run([sys.executable, __file__, "class", size], check=True)
    for form in ("json", "xlsx", "html", "pdf"):
        words = "report", "--class", "Class 1", "--output", folder / f"report.{form}"
        timed(f"report --class, {size}, {form}", command(*words), "5000" * (form == "pdf"))


def real_import(folder, _):
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from support.class_logs import write_logs

    paths = write_logs(Path(os.environ["EYESUP_DATA"]), folder)
    count = sum(path.read_bytes().count(b"\n") for path in paths)
    timed(f"import, {count:,} real attempts", command("import", *paths, "--class", "Real"), count // 2)


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if len(sys.argv) == 3:
        screen(*sys.argv[1:])
        return
    cases = [(learner, 1_000), (learner, 10_000), (school, 100), (school, 1_000)]
    for case, size in cases + [(real_import, 0)] * ("EYESUP_DATA" in os.environ):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["EYESUP_HOME"] = folder
            case(Path(folder), size)


if __name__ == "__main__":
    main()
