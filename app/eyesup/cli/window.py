"""The two commands that open the window."""

import gc
import os
import sys
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from eyesup.cli.arguments import Parser
from eyesup.errors import UserError

if TYPE_CHECKING:
    from eyesup.ui.window import Window

DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def open_window() -> None:
    _load_window().run()


def practice(parser: Parser) -> None:
    parser.add_argument("--learner", metavar="NAME")
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--lesson", metavar="KIND", help="course, letters, pangrams, words, hiragana and others"
    )
    source.add_argument("--text", type=Path, metavar="FILE")
    parser.add_argument("--sensor", metavar="SPEC", help="simulated, meme, tcp:HOST:PORT, camera or a file")
    parser.add_argument("--layout", metavar="NAME", help="an XKB name, such as de or us(colemak)")
    parser.add_argument("--seed", type=int, metavar="N", help="gives the text that `lesson` prints for it")
    args = parser.read()

    def prepare(window: "Window") -> None:
        from eyesup.keyboard.layout import load_layout
        from eyesup.tutor.sensors import check_spec

        if args.sensor:
            check_spec(args.sensor)
            window.desk.use_sensor(args.sensor, remember=False)
        if args.layout:
            window.desk.change_settings(layout=load_layout(args.layout).name)
        if args.text:
            window.curriculum.open_text(args.text)
        elif args.lesson:
            window.curriculum.choose(args.lesson)

    _load_window().run(args.learner, args.seed, prepare)


def _load_window() -> ModuleType:
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, DISPLAY_VARIABLES)):
        raise UserError(
            "there is no display to open the window on. `eyesup --help` lists what works without one"
        )
    gc.disable()  # until the window is up: starting makes many objects and next to no garbage
    import eyesup.tutor.keys  # noqa: F401  # before Qt, whose import hook slows each later module

    try:
        from eyesup.ui import app
    except ImportError as error:
        raise UserError(f"Qt cannot start: {error}. `eyesup doctor` says what to install") from error
    return app
