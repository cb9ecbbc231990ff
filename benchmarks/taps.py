"""Times tap commands on simulated taps: the network, and the way from a phone's last tap to the command."""

import os
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from timing import elapsed_ms, spread

from eyesup.recognition.taps.gate import impulses, motions
from eyesup.recognition.taps.model import Judge, TapModel
from eyesup.recognition.taps.vector import inputs
from eyesup.signals.clock import now
from eyesup.tutor.desk import Desk
from eyesup.tutor.taps import Taps

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.loop import ManualLoop
from support.phyphox import FakePhone
from support.taps import group, recording


def network() -> None:
    (motion,), judge = motions(recording([1.0]).block), Judge(TapModel())
    rows, strengths = (each[:1] for each in impulses(motion))

    def one_tap() -> None:
        judge.taps(inputs(motion, rows), motion.times[rows], strengths)

    spread("one tap: its vector and the network", (elapsed_ms(one_tap) for _ in range(2000)), "0.25 ms")


def through_the_phone() -> None:
    desk, delays_ms = Desk(ManualLoop(), "Ada"), []
    taps = Taps(desk)
    taps.gestured.connect(lambda gesture, _: delays_ms.append(1000 * (now() - gesture.taps[-1].time_s)))
    with FakePhone() as phone:
        taps.change(on=True, address=phone.address)
        for _ in range(12):
            phone.play(group(2), after_s=1)
            desk.loop.wait_until(partial(lambda end_s: time.monotonic() > end_s, time.monotonic() + 2.5))
        desk.close()
    spread(f"last tap to command, {len(delays_ms)} double taps", delays_ms, "700 ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["EYESUP_HOME"]:
        network()
        through_the_phone()
