"""Reads the store and works out figures on a thread, for screens on which nobody is typing."""

import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any, TypeVar

from eyesup.records.database import explaining
from eyesup.records.store import Store
from eyesup.tutor.desk import Desk
from eyesup.tutor.writer import rethrow

T = TypeVar("T")


class Reader:
    """Only the answer to the latest question is delivered. A job's process would take too long to start."""

    def __init__(self, desk: Desk) -> None:
        self._loop, self._path = desk.loop, desk.store.path
        self._asked: object = None

    @property
    def busy(self) -> bool:
        return self._asked is not None

    def read(self, work: Callable[[Store], T], then: Callable[[T], object]) -> None:
        def with_store() -> T:
            with explaining(self._path), closing(Store(self._path)) as store:
                return work(store)

        self.work_out(with_store, then)

    def work_out(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        def run() -> None:
            try:
                self._loop.post(partial(deliver, then, work()))
            except Exception as error:
                self._loop.post(partial(deliver, rethrow, error))

        def deliver(call: Callable[[Any], object], answer: object) -> None:
            if self._asked is question:
                self._asked = None
                call(answer)

        self._asked = question = object()
        threading.Thread(target=run, name="reader", daemon=True).start()

    def cancel(self) -> None:
        self._asked = None
