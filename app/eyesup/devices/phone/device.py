"""The phone as a device: polls phyphox, and starts afresh whenever the phone does."""

import asyncio
from functools import partial

from eyesup.devices.device import Device, Finding, Sink, State, Status, keep_connected
from eyesup.devices.phone.address import parse_address
from eyesup.devices.phone.experiment import ACCELEROMETER, BUILT_IN, GYROSCOPE
from eyesup.devices.phone.remote import Config, Outcome, Reading, Refused, ask
from eyesup.devices.phone.stream import Cursor, Stream
from eyesup.errors import UserError
from eyesup.signals.clock import now

POLL_S = 0.05
SILENCE_S = 1.0  # with no samples for this long, ask whether the data was cleared
# No samples are given for this long after a break, so that no recogniser joins its two sides.
BREAK_S = 0.3
WRONG_EXPERIMENT = "Another experiment is open in phyphox. Open “Eyes Up taps”, which the QR code adds."
PAUSED = Status(State.CONNECTING, "Paused on the phone. Press play in phyphox.")


class Phone(Device):
    def __init__(self, address: str) -> None:
        self._address = parse_address(address)
        self._shown: Status | None = None

    async def run(self, sink: Sink) -> None:
        await keep_connected(sink, partial(self._stream, sink))

    async def _stream(self, sink: Sink) -> None:
        self._shown = None
        while True:
            sensors = await self._sensors()
            if not (await ask(self._address, "/control?cmd=start", Outcome)).result:
                raise UserError("phyphox would not start measuring. Press play on the phone.")
            await self._follow(sink, sensors)
            await asyncio.sleep(POLL_S)

    async def _sensors(self) -> list[tuple[str, ...]]:
        names = {buffer.name for buffer in (await ask(self._address, "/config", Config)).buffers}
        for sensors in ([ACCELEROMETER, GYROSCOPE], [BUILT_IN]):
            if all(names.issuperset(sensor) for sensor in sensors):
                return list(sensors)
        raise UserError(WRONG_EXPERIMENT)

    async def _follow(self, sink: Sink, sensors: list[tuple[str, ...]]) -> None:
        """Until another experiment is opened."""
        cursors, stream, session, heard_s = [Cursor(names) for names in sensors], None, None, now()
        while True:
            asked_s = now()
            reading = await self._read(cursors, session)
            if not reading or reading.status.session != (session := session or reading.status.session):
                return
            if not all(name in reading.buffer for names in sensors for name in names):
                raise UserError(WRONG_EXPERIMENT)
            cleared = cursors[0].was_cleared(reading.buffer)
            if not cleared and asked_s - heard_s > SILENCE_S:
                cleared, heard_s = await self._has_gone_back(cursors[0]), asked_s
            arrived_s, before_s = now(), cursors[0].time_s or 0.0
            moving, *turning = (cursor.take(reading.buffer) for cursor in cursors)
            if cleared:
                cursors, stream = [Cursor(names) for names in sensors], None
            elif not reading.status.measuring:
                stream = None  # the phone's clock stands still
            elif len(moving):
                heard_s = arrived_s
                if not stream or moving[0, 0] - before_s > BREAK_S:  # a full buffer drops its oldest samples
                    stream = Stream(opens_s=arrived_s + BREAK_S)  # so old taps are never acted on
                if len(block := stream.block(moving, turning[0] if turning else moving[:0], arrived_s)):
                    sink.samples(block)
            self._show(sink, reading.status.measuring)
            await asyncio.sleep(max(0.0, asked_s + POLL_S - now()))

    async def _read(self, cursors: list[Cursor], session: str | None) -> Reading | None:
        """None if the buffers went with the session."""
        try:
            return await ask(self._address, "/get?" + "&".join(cursor.query() for cursor in cursors), Reading)
        except Refused:
            if session and (await self._latest(cursors[0])).status.session != session:
                return None
            raise

    async def _latest(self, cursor: Cursor) -> Reading:
        return await ask(self._address, f"/get?{cursor.names[0]}", Reading)

    async def _has_gone_back(self, cursor: Cursor) -> bool:
        """After a clear, iOS sends nothing until its time passes the old cursor."""
        if cursor.time_s is None:
            return False
        found = (await self._latest(cursor)).buffer.get(cursor.names[0])
        return not any(time_s >= cursor.time_s for time_s in (found.numbers() if found else ()))

    def _show(self, sink: Sink, measuring: bool) -> None:
        status = Status(State.CONNECTED, f"Phone at {self._address}") if measuring else PAUSED
        if status != self._shown:
            self._shown = status
            sink.status(status)


def diagnose() -> list[Finding]:
    return [Finding("Phone", True, "needs only the phyphox app; set it up on the Devices screen")]
