"""What every command shares: its argument parser, and printing a result."""

import argparse
import sys
from collections.abc import Sequence

import msgspec


class Parser(argparse.ArgumentParser):
    """A command adds its arguments, then calls `read`."""

    def __init__(self, name: str, summary: str, words: Sequence[str]) -> None:
        super().__init__(prog=f"eyesup {name}", description=summary)
        self._words = words

    def read(self) -> argparse.Namespace:
        return self.parse_intermixed_args(self._words)


def print_json(result: object) -> None:
    """Print one JSON line. NaN and infinity become null."""
    print(msgspec.json.encode(result).decode())


def say(message: str) -> None:
    print(message, file=sys.stderr)
