"""Frames from Ultraleap's own Python bindings, which users install from the makers' repository."""

import asyncio
import importlib
import threading
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from typing import Any

from eyesup.devices.leap.frames import Frame, Hand, Pointable, Vector
from eyesup.errors import UserError

CONNECT_TIMEOUT_S = 2.0
POLL_TIMEOUT_S = 0.25  # also how long a disconnect can take


def load() -> Any:
    """The bindings' module, or a UserError that says what is wrong with it."""
    try:
        leap = importlib.import_module("leap")
    except Exception as error:  # with no SDK folder, the import raises a plain Exception
        if isinstance(error, ModuleNotFoundError) and error.name == "leap":
            raise UserError("Ultraleap's Python bindings are not installed.") from error
        if isinstance(error, ImportError):
            advice = "Build their leapc-cffi folder for this Python, which needs a C compiler."
        else:
            advice = "If the tracking software is not in its usual folder, set LEAPSDK_INSTALL_LOCATION."
        raise UserError(f"Ultraleap's Python bindings do not load ({error}). {advice}") from error
    if not hasattr(leap, "Connection") or not hasattr(leap, "Listener"):
        raise UserError("The installed package `leap` is an unrelated library, not Ultraleap's bindings.")
    return leap


async def frames(leap: Any) -> AsyncGenerator[Frame]:
    """Stream until closed. The bindings' status flags mislead, so only frames count as a sign of life."""
    loop, done = asyncio.get_running_loop(), threading.Event()
    arrived: asyncio.Queue[Frame | UserError] = asyncio.Queue()

    def deliver(item: Frame | UserError) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(arrived.put_nowait, item)

    threading.Thread(target=_hold_connection, args=(leap, deliver, done), daemon=True).start()
    try:
        while isinstance(item := await arrived.get(), Frame):
            yield item
        raise item
    finally:
        done.set()


def _hold_connection(leap: Any, deliver: Callable[[Frame | UserError], None], done: threading.Event) -> None:
    """Connecting and disconnecting both block, so they have a thread of their own."""

    class Listener(leap.Listener):  # type: ignore[misc]
        def on_tracking_event(self, event: Any) -> None:
            deliver(_copy(event, leap.HandType.Left))

    connection = leap.Connection(listeners=[Listener()], poll_timeout=POLL_TIMEOUT_S)
    try:
        connection.connect(timeout=CONNECT_TIMEOUT_S)
        connection.set_tracking_mode(leap.TrackingMode.Desktop)
        done.wait()
    except leap.LeapError as error:
        deliver(UserError(f"Ultraleap's tracking service does not answer ({type(error).__name__})."))
    finally:
        connection.disconnect()  # a failed connect also leaves its polling thread running


def _copy(event: Any, left: object) -> Frame:
    """Plain numbers, taken at once: the event's memory is reused at the next poll."""
    hands, pointables = [], []
    for hand in event.hands:
        palm = map(_vector, (hand.palm.position, hand.palm.normal, hand.palm.direction))
        hands.append(Hand(hand.id, "left" if hand.type == left else "right", *palm))
        for number, digit in enumerate(hand.digits):
            joints = [*(bone.prev_joint for bone in digit.bones), digit.distal.next_joint]
            pointables.append(Pointable(number, hand.id, number, False, *map(_vector, joints)))
    return Frame(event.timestamp, hands, pointables)


def _vector(vector: Any) -> Vector:
    return vector.x, vector.y, vector.z
