"""Times head typing: a word's end, a pose, the screen and the commands. Real paths need EYESUP_DATA."""

import json
import os
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from math import dist
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication
from timing import command, elapsed_ms, spread, timed

from eyesup.evaluation.head_paths import read_paths
from eyesup.evaluation.head_sequences import TEXTS
from eyesup.recognition.head.clusters import CENTRES
from eyesup.signals.block import Floats
from eyesup.simulation.head import study_user, trace
from eyesup.tutor.head import HeadTyping
from eyesup.tutor.head_board import Target, on_board
from eyesup.tutor.head_settings import MOUSE, HeadSettings
from eyesup.ui.app import close_window, make_window

SENTENCE = "The quick brown fox jumps over the lazy dog. "


def painted(act: Callable[[], object]) -> float:
    return elapsed_ms(lambda: (act(), QApplication.processEvents()))


def time_words(name: str, head: HeadTyping, paths: Sequence[Floats], text: str) -> list[float]:
    """Report each word's end until its candidates are painted, and return the times of some poses."""
    readings, ends, poses = [], [], []
    head.composer.edit(lambda writing: writing.change(text))
    for path in paths:
        start = tuple(path[0, 1:])
        head.composer.begin_sweep(min(CENTRES, key=lambda each: dist(CENTRES[each], start)), start)
        painted(partial(head.press, Target("", None)))  # shows the page of a sweep
        for number, (time_s, x, y) in enumerate(path.tolist()):
            move = partial(head.point, time_s, on_board((x, y)))
            poses.append(painted(move)) if number % 20 == 0 else move()
        readings.append(painted(head.composer.foresee))
        ends.append(painted(partial(head.press, head.page.targets[-1])))
    spread(f"{name}: reading, during the hold", readings)
    spread(f"{name}: end to candidates (target 30)", ends)
    return poses


def main() -> None:
    random = np.random.default_rng(0)
    simulated = [trace(word, study_user(random), random) for word in TEXTS[:21] * 2]
    window = make_window("Ada")
    window.desk.change_settings(sound=False)
    window.desk.write(HeadSettings(source=MOUSE, dwell_s=1e9))
    waits = [painted(lambda: window.show_screen("head"))]
    while not (screen := window.view("head")).is_ready:
        waits.append(painted(lambda: time.sleep(0.001)))
    spread("the window's pauses while the screen loads", waits)
    poses = time_words("simulated paths", screen.head, simulated, SENTENCE)
    time_words("a 450 kB text", screen.head, simulated, SENTENCE * 10_000)
    if data := os.environ.get("EYESUP_DATA"):
        real = [trial.path for trial in read_paths(Path(data))]
        time_words("real paths", screen.head, real, SENTENCE)
    spread("a pose, until it is painted", poses)
    close_window(window)
    for count in (10, 100):
        lines = "".join(json.dumps({"path": path.tolist()}) + "\n" for path in (simulated * 3)[:count])
        timed(f"decode head, {count} paths", command("decode", "head", stdin=lines))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(EYESUP_HOME=folder, QT_QPA_PLATFORM="offscreen")
        main()
