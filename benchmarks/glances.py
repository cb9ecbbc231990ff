"""Times glance detection on a simulated wearer: tuning, a verdict, and memory over `HOURS` of streaming.

glances.py [HOURS]
"""

import resource
import sys
import time
from functools import partial

import numpy as np
from timing import elapsed_ms, show, spread, timed

from eyesup.calibration import kept
from eyesup.evaluation.glances.cases import cued_round, lesson
from eyesup.recognition.glance.live import GlanceRecogniser
from eyesup.recognition.glance.messages import Begin, Judged
from eyesup.signals.messages import KeyPress
from eyesup.simulation.typist import Person

PERSON, BLOCK_S = Person.draw(4), 0.1


def stream(model: bytes, hours: int) -> None:
    """One lesson is played again and again, at later times."""
    recording, recogniser = lesson(PERSON, 1, 400), GlanceRecogniser({"glasses": model})
    edges = np.arange(0, recording.duration_s, BLOCK_S)
    verdicts_ms, start_s, number, began_s, hour = [], 0.0, 0, time.process_time(), 0
    while hour < hours:
        again, keys = recording.shifted(start_s), 0
        list(recogniser.hear(Begin(start_s)))
        for edge_s in edges + start_s:
            while keys < len(again.keys) and again.keys[keys].time_s < edge_s + BLOCK_S:
                list(recogniser.hear(KeyPress(number := number + 1, again.keys[keys].time_s, "e")))
                keys += 1
            events, began = (
                recogniser.feed(again.block.between(edge_s, edge_s + BLOCK_S)),
                time.perf_counter(),
            )
            for event in events:
                if isinstance(event, Judged) and not hour:
                    verdicts_ms.append(1000 * (time.perf_counter() - began))
        start_s += len(edges) * BLOCK_S
        if start_s > 3600 * (hour + 1):
            hour += 1
            show(f"peak memory after {hour} h", f"{resource.getrusage(0).ru_maxrss / 1024:.1f} MiB", "flat")
    spread("a verdict, once its samples are in", verdicts_ms, "under 2 ms")
    show("streaming", f"{(time.process_time() - began_s) / start_s:.1%} of a core")


if __name__ == "__main__":
    fit = partial(kept.fit, None, progress=lambda share: None)
    rounds = [cued_round(PERSON, seed) for seed in range(4)]
    show("tuning on one round, with its imports", f"{elapsed_ms(partial(fit, rounds[:1])):,.0f} ms", "5 s")
    timed("tuning on four rounds", partial(fit, rounds))
    stream(fit(rounds[:1]).model, int(sys.argv[1]) if sys.argv[1:] else 8)
