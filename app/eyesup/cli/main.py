"""Finds the command, runs it, and turns a user's error into one message and exit code 2."""

import io
import os
import pkgutil
import sys
from collections.abc import Sequence

from eyesup.cli.arguments import Parser, say
from eyesup.cli.commands import COMMANDS
from eyesup.errors import UserError

INTERRUPTED = 130


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):  # Windows would use the local code page for a pipe
            stream.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(run(sys.argv[1:]))


def run(words: Sequence[str]) -> int:
    try:
        _dispatch(words)
        sys.stdout.flush()
    except UserError as error:
        say(f"eyesup: {error}")
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _dispatch(words: Sequence[str]) -> None:
    if not words:
        pkgutil.resolve_name("eyesup.cli.window:open_window")()
        return
    for length in (2, 1):
        if (name := " ".join(words[:length])) in COMMANDS:
            function, summary = COMMANDS[name]
            pkgutil.resolve_name(f"eyesup.cli.{function}")(Parser(name, summary, words[length:]))
            return
    family = [name for name in COMMANDS if name.split()[0] == words[0]]
    if words[0] == "--version":
        from importlib.metadata import version

        print("eyesup", version("eyesup"))
    elif {"-h", "--help"} & set(words):
        print("usage: eyesup [COMMAND [--help]]\n\nWith no command, opens the tutor.\n")
        print("\n".join(f"  {name:<20}{COMMANDS[name][1]}" for name in family or COMMANDS))
    elif family:
        raise UserError(f"{words[0]} needs one of: {', '.join(name.split()[1] for name in family)}")
    else:
        raise UserError(f"there is no command {words[0]!r}; `eyesup --help` lists them")
