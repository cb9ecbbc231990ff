"""The glasses through the Data Logger's TCP stream. The logger listens, and is sent nothing."""

import asyncio
import math
import socket
from itertools import groupby

import numpy as np

from eyesup.devices.device import Device, Sink, State, Status, keep_connected
from eyesup.devices.meme.logger import LoggerLines, Measurement
from eyesup.devices.meme.protocol import FULL_BATTERY
from eyesup.devices.meme.samples import PacketClock
from eyesup.errors import UserError
from eyesup.signals.block import Floats
from eyesup.signals.clock import now

DEFAULT_PORT = 88
CONNECT_WITHIN_S = 5.0
SILENCE_S = 2.0  # the slowest logger sends every 0.2 s
LONGEST_LINE = 65_536
WAITING = "The Data Logger answers. Start a measurement in it, or stop and start the one that is running."


def parse_address(address: str) -> tuple[str, int]:
    """HOST, HOST:PORT or [IPV6]:PORT."""
    host, colon, port = address.rpartition(":")
    if not colon or address.endswith("]"):
        host, port = address, str(DEFAULT_PORT)
    host = host.strip("[] ")
    if not host or not (port.isdecimal() and len(port) < 6 and 0 < int(port) < 2**16):
        raise UserError(f"tcp:{address}: is not an address; write tcp:HOST:PORT, such as tcp:localhost:88")
    return host, int(port)


class LoggerStream(Device):
    def __init__(self, address: str) -> None:
        self._host, self._port = parse_address(address)
        self._name = f"Data Logger at {address}"

    async def run(self, sink: Sink) -> None:
        await keep_connected(sink, lambda: self._stream(sink))

    async def _stream(self, sink: Sink) -> None:
        try:
            async with asyncio.timeout(CONNECT_WITHIN_S):
                reader, writer = await asyncio.open_connection(self._host, self._port)
        except (OSError, ValueError) as error:  # ValueError: a name that no host can have
            raise UserError(f"No {self._name} answers. Turn on TCP in the logger's settings.") from error
        writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        try:
            await self._read(reader, _Connection(sink, self._name))
        finally:
            writer.close()

    async def _read(self, reader: asyncio.StreamReader, connection: "_Connection") -> None:
        lines, rest = LoggerLines(self._name), b""
        while True:
            try:
                async with asyncio.timeout(SILENCE_S if connection.streaming else None):
                    received = await reader.read(LONGEST_LINE)
            except TimeoutError:
                if not connection.streaming:  # the socket's own timeout, not ours
                    raise
                connection.wait()
                continue
            if not received:
                return
            arrival_s = now()
            whole, _, rest = (rest + received).rpartition(b"\n")
            if len(rest) > LONGEST_LINE:
                raise lines.fault("is too long to be the Data Logger's")
            rows = lines.rows(whole.decode(errors="replace").split("\n") if whole else ())
            for measurement, group in groupby(rows, key=lambda row: row[0]):
                connection.send(measurement, np.array([row for _, row in group], dtype=float), arrival_s)


class _Connection:
    """Times the rows of one connection, and counts those that were lost."""

    def __init__(self, sink: Sink, name: str) -> None:
        self._sink, self._name = sink, name
        self._lost = 0
        self._last_number = self._last_s = -math.inf
        self._measurement: Measurement | None = None
        self.wait()

    @property
    def streaming(self) -> bool:
        return self._status.state is State.CONNECTED

    def wait(self) -> None:
        self._status = Status(State.CONNECTING, WAITING)
        self._sink.status(self._status)

    def send(self, measurement: Measurement, rows: Floats, arrival_s: float) -> None:
        for run in np.split(rows, np.flatnonzero(np.diff(rows[:, 0]) <= 0) + 1):
            numbers = run[:, 0]
            if measurement is not self._measurement or numbers[0] <= self._last_number:
                self._measurement, self._clock = measurement, PacketClock(measurement.setup.rate_hz)
                self._last_number = numbers[0] - 1
            self._lost += int(numbers[-1] - self._last_number) - len(run)
            self._last_number = numbers[-1]
            battery = min(1.0, float(run[-1, -1]) / FULL_BATTERY) if "BattLv" in measurement.columns else None
            if (status := Status(State.CONNECTED, self._name, battery, self._lost)) != self._status:
                self._status = status
                self._sink.status(status)
            block = measurement.block(self._clock.times(numbers, arrival_s), run)
            block = block.rows(block.times > self._last_s)  # a new clock must not step back
            if len(block):
                self._last_s = float(block.times[-1])
                self._sink.samples(block)
