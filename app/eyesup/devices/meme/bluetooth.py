"""The JINS MEME ES_R over Bluetooth LE."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from eyesup.devices.device import Device, Finding, Sink, State, Status, keep_connected
from eyesup.devices.meme import protocol
from eyesup.devices.meme.protocol import Mode, Opcode
from eyesup.devices.meme.samples import PacketClock, Setup, to_block
from eyesup.errors import UserError
from eyesup.signals.clock import now

if TYPE_CHECKING:
    from bleak import BleakClient
    from bleak.backends.device import BLEDevice

SCAN_S = 30.0  # what the maker allows; a scan on Windows can take over 10 s
NEIGHBOURS_S = 1.0  # after the first glasses are heard, the time that nearer ones have to be heard too
DOCTOR_SCAN_S = 2.0
REPLY_S = 3.0
SILENCE_S = 3.0
GOODBYE_S = 1.0
OPTIONS = "full, standard, 50, 100, or the name or address of the glasses"
NOT_FOUND = "No glasses were found. Hold their power button for two seconds, and close the Data Logger."
SAMPLE_OPCODES = {Mode.FULL: Opcode.FULL_SAMPLE, Mode.STANDARD: Opcode.STANDARD_SAMPLE}


class Glasses(Device):
    """The argument is a list such as `standard,100,ESRG2_3`. With no name, the nearest glasses are used."""

    def __init__(self, argument: str = "") -> None:
        words = [word.strip().lower() for word in argument.split(",") if word.strip()]
        names = [word for word in words if word not in ("full", "standard", "50", "100")]
        if len(names) > 1 or any(name.isdigit() for name in names):
            raise UserError(f"meme:{argument}: after `meme:` come {OPTIONS}")
        self.setup = Setup(Mode.STANDARD if "standard" in words else Mode.FULL, 100 if "100" in words else 50)
        self._wanted = names[0] if names else ""

    async def run(self, sink: Sink) -> None:
        await keep_connected(sink, lambda: self._stream(sink))

    async def _stream(self, sink: Sink) -> None:
        from bleak import BleakClient
        from bleak.exc import BleakError

        device = await _find(self._wanted, SCAN_S)
        if not device:
            raise UserError(NOT_FOUND)
        link = _Link(self.setup, sink, device.name or "ES_R")
        try:
            async with BleakClient(device, lambda _: link.gone.set()) as client:
                self._wanted = device.address.lower()  # a reconnection must not take a neighbour's glasses
                try:
                    await link.start(client)
                    await link.follow()
                finally:
                    with suppress(BleakError, OSError):  # they may be out of reach already
                        await asyncio.wait_for(_send(client, Opcode.RUN, 0), GOODBYE_S)
        except (BleakError, EOFError) as error:
            raise UserError(f"The glasses could not be reached: {error}") from error


class _Link:
    """One connection: commands one at a time, since an answer does not say what it answers, then samples."""

    def __init__(self, setup: Setup, sink: Sink, name: str) -> None:
        self.gone = asyncio.Event()
        self._setup, self._sink, self._title = setup, sink, name
        self._awaited: tuple[Opcode, asyncio.Future[bytes]] | None = None
        self._clock = PacketClock(setup.rate_hz)
        self._running = False
        self._number: int | None = None  # of the last packet, unwrapped
        self._lost = 0
        self._heard_s = now()
        self._status: Status | None = None

    async def start(self, client: "BleakClient") -> None:
        setup = self._setup
        await client.start_notify(protocol.NOTIFY_CHARACTERISTIC, lambda _, data: self._take(bytes(data)))
        info = await self._ask(client, Opcode.INFO, Opcode.READ_INFO)
        self._title = f"{self._title}, firmware {protocol.firmware(info)}, {setup.mode.name.title()} mode"
        await self._ask(client, Opcode.MODE, Opcode.READ_MODE)
        await self._ask(client, Opcode.RANGES, Opcode.READ_RANGES)
        # A link that broke may have left them running, and settings are taken only while they are stopped.
        await self._ask(client, Opcode.ANSWER, Opcode.RUN, 0)
        await self._set(client, Opcode.SET_MODE, 0, 0, setup.mode, protocol.RATE_CODES[setup.rate_hz])
        ranges = (
            protocol.ACC_RANGES_G.index(setup.acc_range_g),
            protocol.GYRO_RANGES_DPS.index(setup.gyro_range_dps),
        )
        await self._set(client, Opcode.SET_RANGES, *ranges)
        self._running, self._heard_s = True, now()  # samples may come before the answer
        await self._set(client, Opcode.RUN, 1)

    async def follow(self) -> None:
        while not self.gone.is_set():
            if now() - self._heard_s > SILENCE_S:
                raise UserError("The glasses have stopped sending.")
            with suppress(TimeoutError):
                await asyncio.wait_for(self.gone.wait(), SILENCE_S / 3)

    async def _set(self, client: "BleakClient", opcode: Opcode, *arguments: int) -> None:
        if not protocol.is_accepted(await self._ask(client, Opcode.ANSWER, opcode, *arguments)):
            raise UserError("The glasses refused their settings. Turn them off and on again.")

    async def _ask(self, client: "BleakClient", reply: Opcode, opcode: Opcode, *arguments: int) -> bytes:
        self._awaited = reply, asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(REPLY_S):
                await _send(client, opcode, *arguments)
                return await self._awaited[1]
        except TimeoutError:
            raise UserError("The glasses do not answer. Turn them off and on again.") from None

    def _take(self, notification: bytes) -> None:
        numbers, counts, battery = [], [], 0
        for packet in protocol.packets(notification):
            if self._awaited and packet[1] == self._awaited[0] and not self._awaited[1].done():
                self._awaited[1].set_result(packet)
            elif self._running and packet[1] == SAMPLE_OPCODES[self._setup.mode]:
                sample = protocol.sample(packet)
                if (number := self._count(sample.counter)) is not None:
                    numbers.append(number)
                    counts.append(sample.counts)
                    battery = sample.battery
        if numbers:
            self._heard_s = now()
            self._report(min(battery / protocol.FULL_BATTERY, 1))
            times = self._clock.times(np.array(numbers, dtype=float), self._heard_s)
            self._sink.samples(to_block(times, np.array(counts, dtype=float), self._setup))

    def _count(self, counter: int) -> int | None:
        """The packet's unwrapped number, or None if it came twice. Silence ends a link long before a wrap."""
        last = counter - 1 if self._number is None else self._number
        step = (counter - last) % protocol.COUNTER_WRAP
        if not 0 < step < protocol.COUNTER_WRAP // 2:
            return None
        self._lost += step - 1
        self._number = last + step
        return self._number

    def _report(self, battery: float) -> None:
        status = Status(State.CONNECTED, f"{self._title}, {self._setup.rate_hz} Hz", battery, self._lost)
        if status != self._status:
            self._status = status
            self._sink.status(status)


def diagnose() -> list[Finding]:
    try:
        device = asyncio.run(_find("", DOCTOR_SCAN_S))
    except UserError as error:
        remedy = "Only JINS MEME glasses need it. Turn Bluetooth on; on Linux, install and start bluez."
        return [Finding("Bluetooth", False, str(error), remedy)]
    return [
        Finding(
            "Glasses",
            bool(device),
            f"{device.name} answers" if device else "none heard",
            "" if device else NOT_FOUND,
        )
    ]


async def _send(client: "BleakClient", opcode: Opcode, *arguments: int) -> None:
    await client.write_gatt_char(protocol.COMMAND_CHARACTERISTIC, protocol.command(opcode, *arguments), True)


async def _find(wanted: str, seconds: float) -> "BLEDevice | None":
    """The glasses with this name or address, or else those with the strongest signal."""
    from bleak import BleakScanner
    from bleak.exc import BleakError

    heard: dict[str, tuple[int, BLEDevice]] = {}
    try:
        async with BleakScanner() as scanner, asyncio.timeout(seconds) as limit:
            async for device, advert in scanner.advertisement_data():
                name = advert.local_name or device.name or ""
                if not (name.startswith(protocol.NAME_PREFIX) or protocol.SERVICE in advert.service_uuids):
                    continue
                if wanted in (name.lower(), device.address.lower()):
                    return device
                if not wanted:
                    if not heard:
                        limit.reschedule(asyncio.get_running_loop().time() + NEIGHBOURS_S)
                    heard[device.address] = advert.rssi, device
    except TimeoutError:
        pass  # the scan is over
    except (BleakError, OSError, EOFError) as error:
        cause = error.args[0] if isinstance(error, BleakError) else "this computer has no Bluetooth service"
        raise UserError(f"Bluetooth cannot be used: {cause}") from error
    return max(heard.values(), key=lambda found: found[0])[1] if heard else None
