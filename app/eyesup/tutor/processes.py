"""Starts the processes that keep sustained work away from the window."""

import os
import signal
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

NICENESS = 5


def spawn(target: Callable[["Connection"], None]) -> tuple["BaseProcess", "Connection"]:
    """Start `target` with one end of a pipe, and return the other. Forking is unsafe beside Qt."""
    import multiprocessing

    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=target, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def child_begins() -> None:
    """Give way to the window, and leave Ctrl+C to it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and the arrays are small
    if hasattr(os, "nice"):
        os.nice(NICENESS)
