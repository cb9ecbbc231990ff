"""Runs long work in another process, with progress and cancel."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from eyesup.errors import UserError
from eyesup.tutor.notice import Loop
from eyesup.tutor.processes import child_begins, spawn
from eyesup.tutor.writer import rethrow

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

Progress = Callable[[float], object]  # is given the share done, 0 to 1


class Job:
    """Calls `work(progress)` in a new process; `work` must pickle, as a partial of a module's function does.

    The callbacks run on the loop, and never after `cancel`. A UserError goes to `on_error`, which by
    default leaves it to the window to show.
    """

    def __init__(
        self,
        loop: Loop,
        work: Callable[[Progress], Any],
        on_done: Callable[[Any], object],
        on_progress: Progress | None = None,
        on_error: Callable[[UserError], object] = rethrow,
    ) -> None:
        self.running = True
        self._loop = loop
        self._on_done, self._on_progress, self._on_error = on_done, on_progress, on_error
        self._process: BaseProcess | None = None
        threading.Thread(target=self._follow, args=(work,), name="job", daemon=True).start()

    def cancel(self) -> None:
        self.running = False
        if self._process:
            self._process.terminate()

    def _follow(self, work: Callable[[Progress], Any]) -> None:
        self._process, pipe = spawn(_work)
        kind, value = "progress", 0.0
        try:
            with pipe:
                pipe.send(work)
                while kind == "progress" and self.running:
                    kind, value = pipe.recv()
                    self._loop.post(partial(self._deliver, kind, value))
        except (EOFError, OSError):
            self._loop.post(
                partial(self._deliver, "error", UserError("The work stopped before it was done."))
            )
        except Exception as error:
            self._loop.post(partial(self._deliver, "error", error))
        self._process.join()

    def _deliver(self, kind: str, value: Any) -> None:
        if not self.running:
            return
        self.running = kind == "progress"
        if kind == "done":
            self._on_done(value)
        elif kind == "error" and isinstance(value, UserError):
            self._on_error(value)
        elif kind == "error":
            self._on_error(UserError("The work stopped on an unexpected error."))
            raise value
        elif self._on_progress:
            self._on_progress(value)


def _work(pipe: "Connection") -> None:
    child_begins()
    work, sending = pipe.recv(), threading.Lock()

    def send(kind: str, value: object) -> None:
        with sending:  # the work may report from several threads
            pipe.send((kind, value))

    def end_with_the_window() -> None:
        with suppress(EOFError, OSError):
            pipe.recv()
        os._exit(0)

    threading.Thread(target=end_with_the_window, daemon=True).start()
    try:
        send("done", work(partial(send, "progress")))
    except Exception as error:
        import traceback

        error.add_note("".join(traceback.format_tb(error.__traceback__)))
        send("error", error)
