"""What the `decode` commands share: a request a line on standard input, and candidates in answer."""

import sys
from collections.abc import Iterator
from typing import TypeVar

import msgspec

from eyesup.cli.arguments import print_json
from eyesup.errors import UserError
from eyesup.files.text import MB

CANDIDATES = 10
LINE_LIMIT = 1 * MB

Request = TypeVar("Request")


def read_requests(kind: type[Request]) -> Iterator[Request]:
    for number, line in enumerate(iter(lambda: sys.stdin.readline(LINE_LIMIT), ""), 1):
        try:
            if len(line) == LINE_LIMIT:
                raise ValueError(f"is longer than the limit of {LINE_LIMIT / MB:g} MB")
            if line.strip():
                yield msgspec.json.decode(line.removeprefix("\ufeff"), type=kind)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise UserError(f"standard input, line {number}: {error}") from error


def print_candidates(words: list[str]) -> None:
    """Flushed, since the caller may wait for each answer before it asks again."""
    print_json({"candidates": words})
    sys.stdout.flush()
