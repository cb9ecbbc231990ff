"""Keeps the chatter of FFmpeg and LiteRT, which can be a line a frame, off standard error."""

import os
import sys


def silence_libraries() -> None:
    """Neither has a setting for it, so Python's stream moves to a new descriptor and theirs is shut."""
    stream = sys.__stderr__
    if stream is not None and id(stream) == id(sys.stderr):
        stream.flush()
        sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, encoding=stream.encoding, errors=stream.errors)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
