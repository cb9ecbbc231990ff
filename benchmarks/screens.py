"""The longest time for which each screen and tab holds the window up, at its first and second opening.

screens.py [ATTEMPTS]: the learner has that many attempts, in a class of 30 with a tenth as many each.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

from timing import elapsed_ms, show

if __name__ == "__main__":  # the sensing process imports this file again
    from history import add_attempts, add_school
    from PySide6.QtWidgets import QApplication, QTabBar

    from eyesup.records.store import open_store
    from eyesup.ui.app import close_window, keep_collections_short, make_window
    from eyesup.ui.rail import PLACES

WATCHED_S = 1.0


def longest_ms(act: Callable[[], object]) -> float:
    """The action and its first paint, and then each turn of the event loop while work goes on behind."""
    longest, end_s = elapsed_ms(lambda: (act(), QApplication.processEvents())), time.monotonic() + WATCHED_S
    while time.monotonic() < end_s:
        longest = max(longest, elapsed_ms(lambda: (time.sleep(0.001), QApplication.processEvents())))
    return longest


def main(attempts: int) -> None:
    with open_store() as store:
        add_school(store, 30, attempts // 10)
        add_attempts(store, store.learners.add("Ada"), attempts)
    window, found = make_window("Ada"), {}
    keep_collections_short(window)
    longest_ms(partial(window.desk.use_sensor, "simulated"))
    for _ in range(2):
        for name in PLACES:
            found.setdefault(name, []).append(longest_ms(partial(window.show_screen, name)))
            bar = window.view(name).findChild(QTabBar)
            for index in (*range(1, bar.count()), 0) if bar else ():
                wait_ms = longest_ms(partial(bar.setCurrentIndex, index))
                found.setdefault(f"{name}: {bar.tabText(index)}", []).append(wait_ms)
    for name, (first, again) in found.items():
        show(name, f"{first:.0f} ms, then {again:.0f} ms", "then 50 ms")
    close_window(window)


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as os.environ["EYESUP_HOME"]:
        main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
