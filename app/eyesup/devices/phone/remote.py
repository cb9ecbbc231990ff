"""Requests to phyphox's remote interface, and the shapes of its answers."""

import asyncio
import http.client
from contextlib import closing
from typing import TypeVar

import msgspec

from eyesup.devices.phone.address import Address
from eyesup.errors import UserError
from eyesup.files.text import MB

TIMEOUT_S = 1.0
LIMIT = 32 * MB  # the built-in experiment's buffers grow without end: this is about half an hour of them

T = TypeVar("T")


class Refused(UserError):
    """The phone answered with an error status, as iOS does when asked for a buffer that it lacks."""


class Named(msgspec.Struct):
    name: str


class Config(msgspec.Struct):
    buffers: list[Named]


class Outcome(msgspec.Struct):
    result: bool


class Buffer(msgspec.Struct, rename="camel"):
    update_mode: str
    buffer: list[float | str | None]  # a value that is not finite comes as null, or from iOS as text

    def numbers(self) -> list[float]:
        return [value if isinstance(value, float) else float("nan") for value in self.buffer]


class Progress(msgspec.Struct):
    session: str
    measuring: bool


class Reading(msgspec.Struct):
    buffer: dict[str, Buffer]
    status: Progress


def parse_answer(body: bytes, shape: type[T], address: Address) -> T:
    try:
        return msgspec.json.decode(body, type=shape)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"What answers at {address} is not phyphox. Check the address.") from error


async def ask(address: Address, path: str, shape: type[T]) -> T:
    return await asyncio.to_thread(lambda: parse_answer(_get(address, path), shape, address))


def _get(address: Address, path: str) -> bytes:
    """`http.client` follows no redirect and uses no proxy, so only the given address is ever reached."""
    try:
        with closing(http.client.HTTPConnection(*address, timeout=TIMEOUT_S)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            body = response.read(LIMIT + 1)
    except (OSError, http.client.HTTPException) as error:
        raise UserError(
            f"No answer from {address}. Keep phyphox on the phone's screen, with “Allow remote access” on, "
            "and on the same network as this computer."
        ) from error
    if response.status != http.client.OK:
        raise Refused(f"{address} answered with status {response.status}. Check the address.")
    if len(body) > LIMIT:
        raise UserError("The phone holds too much data. Clear it with the bin button in phyphox.")
    return body
