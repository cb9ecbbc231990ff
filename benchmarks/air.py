"""Times air typing by CPU time: candidates, stroke detection, the Air screen and the commands."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import numpy as np

from eyesup.devices.leap.frames import parse_frame, to_hands, to_messages
from eyesup.devices.leap.recording import leap_bytes
from eyesup.evaluation.air_words import Trial, made_sloppy, trials
from eyesup.keyboard.layout import load_layout
from eyesup.language.lists import lines
from eyesup.recognition.air.fingering import air_candidates, certain, default_confusion
from eyesup.recognition.air.recogniser import AirRecogniser
from eyesup.recognition.decoder import Decoder, shipped_lexicon
from eyesup.simulation.hands import RATE_HZ, simulate_hands
from eyesup.tutor.air_composer import CANDIDATES
from eyesup.tutor.writing import MOST_OWN_WORDS

LAYOUT = load_layout("us")
HOME_KEYS = "asdf  jkl;"


def cpu_ms(call: Callable[[], object]) -> float:
    began = time.thread_time()
    call()
    return 1000 * (time.thread_time() - began)


def show(name: str, value: str, goal: str = "") -> None:
    print(f"{name:<58}{value:>22}  {goal}")


def spread(name: str, calls: Iterable[Callable[[], object]], goal: str) -> None:
    median, p99 = np.percentile([cpu_ms(call) for call in calls], [50, 99])
    show(f"{name} (median, p99)", f"{median:.1f} ms, {p99:.1f} ms", goal)


def sample_words() -> list[Trial]:
    phrases = Path(os.environ.get("EYESUP_DATA", ""), "phrases", "mackenzie-half.txt")
    text = phrases.read_text() if phrases.is_file() else "\n".join(lines("en-sentences"))
    return made_sloppy(list(trials(text, LAYOUT)), seed=0)


def candidates(words: list[Trial]) -> None:
    confusion = default_confusion()

    def find(decoder: Decoder, trial: Trial) -> None:
        air_candidates(decoder, certain(trial.fingers), trial.context, LAYOUT, confusion, CANDIDATES)

    own = [word[::-1] for word in shipped_lexicon().words[-MOST_OWN_WORDS:]]
    long = [trial._replace(fingers=(trial.fingers * 20)[:20]) for trial in words[:100]]
    for name, decoder, tried in (
        ("candidates", Decoder(), words),
        (f"candidates, {len(own):,} own words", Decoder(own), words[:300]),
        ("candidates, 20 strokes", Decoder(), long),
    ):
        find(decoder, words[0])
        spread(name, (partial(find, decoder, trial) for trial in tried), "under 5 ms")


def detection(strokes: list[int]) -> None:
    messages, recogniser = list(to_messages(simulate_hands(strokes))), AirRecogniser()
    ms = cpu_ms(lambda: [list(recogniser.feed(to_hands([parse_frame(m)]).block())) for m in messages])
    share = ms / 1000 / (len(messages) / RATE_HZ)
    show(
        f"parsing and detection, two hands, {RATE_HZ} frames a second", f"{share:.1%} of a core", "under 10%"
    )


def screen(words: list[Trial]) -> None:
    from PySide6.QtTest import QTest

    from eyesup.ui.app import application, close_window, make_window

    window = make_window("Ada")

    def painted(action: Callable[..., object], *arguments: object) -> Callable[[], object]:
        return lambda: (action(*arguments), application().processEvents())

    application().processEvents()
    show("Air screen, first opening", f"{cpu_ms(painted(window.show_screen, 'air')):.0f} ms")
    window.show_screen("practice")
    show("Air screen, next opening", f"{cpu_ms(painted(window.show_screen, 'air')):.0f} ms", "under 50 ms")
    view = window.view("air")
    keys = " ".join("".join(HOME_KEYS[finger - 1] for finger in trial.fingers) for trial in words[:25])
    for count in (500, 5000):
        view.air.composer.writing.change("some more words here. " * (count // 4))
        presses = (painted(QTest.keyClick, view, key) for key in keys)
        spread(f"stroke to paint, after {count:,} words", presses, "under 50 ms")
    close_window(window)


def command(name: str, *words: str, stdin: str = "") -> None:
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "eyesup", *words], input=stdin.encode(), capture_output=True, check=True
    )
    show(f"{name} (wall clock)", f"{1000 * (time.perf_counter() - began):.0f} ms")


def commands(words: list[Trial], strokes: list[int], folder: Path) -> None:
    for size in (1, 10):
        asked = [json.dumps({"fingers": t.fingers, "context": t.context}) for t in words[: 20 * size]]
        command(f"decode air, {len(asked)} words", "decode", "air", stdin="\n".join(asked))
        hands = simulate_hands(strokes[: 10 * size])
        (clip := folder / "clip.jsonl").write_bytes(leap_bytes(hands.block()))
        command(f"detect strokes, {hands.times[-1]:.0f} s", "detect", "strokes", str(clip))
        (phrases := folder / "phrases.txt").write_text("\n".join(lines("en-sentences")[:size]))
        command(f"evaluate air, {size} phrases", "evaluate", "air", str(phrases))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["EYESUP_HOME"] = scratch
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        sample = sample_words()
        fingers = [finger for trial in sample for finger in trial.fingers][:100]
        screen(sample)
        candidates(sample)
        detection(fingers[:50])
        commands(sample, fingers, Path(scratch))
