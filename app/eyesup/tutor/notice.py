"""How the tutor tells the window of a change without knowing Qt."""

from collections.abc import Callable
from typing import Generic, ParamSpec, Protocol

P = ParamSpec("P")
Cancel = Callable[[], None]


class Notice(Generic[P]):
    def __init__(self) -> None:
        self._listeners: list[Callable[P, object]] = []

    def connect(self, listener: Callable[P, object]) -> Cancel:
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def emit(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for listener in tuple(self._listeners):
            listener(*args, **kwargs)


class Loop(Protocol):
    """The window's event loop, on which everything in the tutor happens."""

    def post(self, call: Callable[[], object]) -> None:
        """Run it soon. This alone may be called from any thread."""

    def later(self, seconds: float, call: Callable[[], object]) -> Cancel: ...
