"""Runs a device into a list."""

import asyncio

from eyesup.signals.block import Block


class ListSink:
    wants_preview = True

    def __init__(self):
        self.blocks, self.statuses, self.previews = [], [], []
        self.samples, self.status, self.preview = (
            self.blocks.append,
            self.statuses.append,
            self.previews.append,
        )

    @property
    def block(self):
        return Block.join(self.blocks)

    @property
    def count(self):
        return sum(map(len, self.blocks))


async def run_until(device, condition):
    """The sink, once `condition(sink)` holds or the device has ended."""
    sink = ListSink()
    task = asyncio.create_task(device.run(sink))
    async with asyncio.timeout(60):
        while not condition(sink) and not task.done():
            await asyncio.sleep(0.01)
    if task.done():
        task.result()
    task.cancel()
    await asyncio.wait([task])
    return sink
