import asyncio

import numpy as np
import pytest

from eyesup.devices.device import State
from eyesup.devices.replay import replay
from eyesup.signals.clock import now
from support.sinks import run_until


def test_every_sample_comes_once_at_its_own_pace(tmp_path):
    path = tmp_path / "nod.csv"
    path.write_text("time,pitch\n" + "".join(f"{n / 50},{n}\n" for n in range(10)))
    began_s = now()
    sink = asyncio.run(run_until(replay(str(path)), lambda sink: False))
    assert sink.block["pitch"].tolist() == list(range(10))
    assert np.diff(sink.block.times) == pytest.approx(0.02)
    assert began_s <= sink.block.times[0] < sink.block.times[-1] <= now()
    assert sink.statuses[-1].state is State.STOPPED
