"""The one interface of all devices: a coroutine that sends samples and its state to a sink."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Protocol

from eyesup.errors import UserError

if TYPE_CHECKING:
    from eyesup.signals.block import Block

RETRY_DELAYS_S = (0.5, 1.0, 2.0, 5.0)


class State(Enum):
    STOPPED = auto()
    CONNECTING = auto()
    CONNECTED = auto()
    DISCONNECTED = auto()


@dataclass(frozen=True, slots=True)
class Status:
    state: State
    message: str = ""  # what is connected, or what is wrong and how to mend it
    battery: float | None = None  # 0 to 1
    lost_packets: int | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """One line of `eyesup doctor`."""

    subject: str
    ok: bool
    detail: str
    remedy: str = ""


class Sink(Protocol):
    """Call these from the event loop's thread only."""

    @property
    def wants_preview(self) -> bool: ...

    def samples(self, block: "Block") -> None: ...

    def status(self, status: Status) -> None: ...

    def preview(self, picture: object) -> None:
        """Pass something that is shown and never recorded, such as a camera frame."""


class Device:
    async def run(self, sink: Sink) -> None:
        """Stream until cancelled. A UserError stops the device, and its message is shown."""
        raise NotImplementedError

    def hear(self, message: object) -> None:
        """Take a key press or a control message. Most devices need none."""


async def keep_connected(sink: Sink, stream: Callable[[], Awaitable[None]]) -> None:
    """Run `stream` again whenever it ends or fails, waiting longer while it keeps failing at once."""
    import asyncio  # the window reads Status, and would pay 20 ms at each start for this

    loop, failures = asyncio.get_running_loop(), 0
    sink.status(Status(State.CONNECTING))
    while True:
        began = loop.time()
        try:
            await stream()
            cause = "The connection was lost."
        except (UserError, OSError) as error:
            cause = str(error) or "The device did not answer."
        sink.status(Status(State.DISCONNECTED, cause))
        failures = 0 if loop.time() - began > RETRY_DELAYS_S[-1] else failures
        await asyncio.sleep(RETRY_DELAYS_S[min(failures, len(RETRY_DELAYS_S) - 1)])
        failures += 1
