"""Times air typing: candidates, stroke detection, the Air screen and the commands."""

import json
import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from timing import command, elapsed_ms, show, spread, timed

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
        spread(name, (elapsed_ms(partial(find, decoder, trial)) for trial in tried), "under 5 ms")


def detection(strokes: list[int]) -> None:
    messages, recogniser = list(to_messages(simulate_hands(strokes))), AirRecogniser()
    ms = elapsed_ms(lambda: [list(recogniser.feed(to_hands([parse_frame(m)]).block())) for m in messages])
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
    show("Air screen, first opening", f"{elapsed_ms(painted(window.show_screen, 'air')):.0f} ms")
    window.show_screen("practice")
    show(
        "Air screen, next opening", f"{elapsed_ms(painted(window.show_screen, 'air')):.0f} ms", "under 50 ms"
    )
    view = window.view("air")
    keys = " ".join("".join(HOME_KEYS[finger - 1] for finger in trial.fingers) for trial in words[:25])
    for count in (500, 5000):
        view.air.composer.writing.change("some more words here. " * (count // 4))
        presses = (elapsed_ms(painted(QTest.keyClick, view, key)) for key in keys)
        spread(f"stroke to paint, after {count:,} words", presses, "under 50 ms")
    close_window(window)


def commands(words: list[Trial], strokes: list[int], folder: Path) -> None:
    for size in (1, 10):
        asked = [json.dumps({"fingers": t.fingers, "context": t.context}) for t in words[: 20 * size]]
        timed(f"decode air, {len(asked)} words", command("decode", "air", stdin="\n".join(asked)))
        hands = simulate_hands(strokes[: 10 * size])
        (clip := folder / "clip.jsonl").write_bytes(leap_bytes(hands.block()))
        timed(f"detect strokes, {hands.times[-1]:.0f} s", command("detect", "strokes", str(clip)))
        (phrases := folder / "phrases.txt").write_text("\n".join(lines("en-sentences")[:size]))
        timed(f"evaluate air, {size} phrases", command("evaluate", "air", str(phrases)))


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
