"""Made-up glasses whose wearer lowers the head on request, so that anyone can try calibration."""

import asyncio

import numpy as np

from eyesup.devices.device import Device, Sink, State, Status
from eyesup.signals.clock import now
from eyesup.signals.messages import LowerHead
from eyesup.simulation.wearer import Aim, Wearer

RATE_HZ = 50
BLOCK_S = 0.04
LOOK = Aim(head_down=25.0, eyes_down=1.0)
BLINK_EVERY_S = (2.0, 6.0)


class SimulatedGlasses(Device):
    def __init__(self, _: str = "") -> None:
        self._wearer = Wearer(np.random.default_rng())

    def hear(self, message: object) -> None:
        if isinstance(message, LowerHead):
            self._wearer.turn(now(), LOOK if message.down else Aim())

    async def run(self, sink: Sink) -> None:
        sink.status(Status(State.CONNECTED, "Simulated glasses: hold F8 to look down."))
        last_s = blink_s = now()
        while True:
            await asyncio.sleep(BLOCK_S)
            if last_s > blink_s:
                blink_s = last_s + self._wearer.rng.uniform(*BLINK_EVERY_S)
                self._wearer.close_eyes(blink_s)
            times = last_s + np.arange(1, int((now() - last_s) * RATE_HZ) + 1) / RATE_HZ
            if len(times):
                last_s = float(times[-1])
                sink.samples(self._wearer.sense(times))
