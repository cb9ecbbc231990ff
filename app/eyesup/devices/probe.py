"""Listens to a device for a moment, to say whether it works."""

import asyncio

import numpy as np

from eyesup.devices.device import Device, Finding, State, Status
from eyesup.errors import UserError
from eyesup.signals.block import Block
from eyesup.signals.recording import Recording

LISTEN_S = 2.0  # of samples
PATIENCE_S = 40.0  # the maker allows a Bluetooth scan 30


class _Listener:
    wants_preview = False

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.latest = Status(State.CONNECTING)
        self.done = asyncio.Event()

    def samples(self, block: Block) -> None:
        self.blocks.append(block)
        if block.times[-1] - self.blocks[0].times[0] >= LISTEN_S:
            self.done.set()

    def status(self, status: Status) -> None:
        self.latest = status
        if status.state is State.DISCONNECTED:
            self.done.set()

    def preview(self, picture: object) -> None:
        pass

    async def listen(self, device: Device) -> None:
        running = asyncio.create_task(device.run(self))
        tasks = (running, asyncio.create_task(self.done.wait()))
        await asyncio.wait(tasks, timeout=PATIENCE_S, return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()


def probe(name: str, device: Device) -> Finding:
    listener = _Listener()
    try:
        asyncio.run(listener.listen(device))
    except UserError as error:
        return Finding(name, False, str(error))
    if not listener.blocks:
        return Finding(name, False, listener.latest.message or "no samples came")
    block = Block.join(listener.blocks)
    share = float(np.isfinite(block.values).any(axis=1).mean())
    detail = (
        f"{len(block.channels)} channels at {Recording(block).rate_hz or 0:.0f} Hz, "
        f"a signal in {share:.0%} of the samples, {listener.latest.lost_packets or 0} packets lost"
    )
    return Finding(name, share > 0, detail, "Sit where the sensor can see you.")
