"""The live recogniser, fed as a device would feed it."""

from itertools import pairwise

import numpy as np

from eyesup.calibration import kept
from eyesup.recognition.glance.live import PATIENCE_S, GlanceRecogniser
from eyesup.recognition.glance.messages import Begin, Dispute, Judged, Looking
from eyesup.signals.messages import KeyPress, Tick
from eyesup.signals.plain import from_bytes
from eyesup.simulation.typist import Typist
from support.glances import ADA, fitted


def played(late_s=0.0):
    """A look of four keys among honest ones. The samples arrive `late_s` after the keys."""
    typist = Typist(ADA, seed=5)
    for kind, keys in (("screen", 8), ("held", 4), ("screen", 8)):
        typist.act(kind, "e" * keys)
    recording, recogniser = typist.recording(), GlanceRecogniser({"glasses": fitted().model})
    events = list(recogniser.hear(Begin(0)))
    for time_s, next_s in pairwise(np.arange(0, recording.duration_s + 1, 0.05)):
        for number, key in enumerate(recording.keys):
            if time_s <= key.time_s < next_s:
                events += recogniser.hear(KeyPress(number, key.time_s, key.text))
        events += recogniser.feed(recording.block.between(time_s - late_s, next_s - late_s))
        events += recogniser.hear(Tick(time_s))
    return recogniser, events


def verdicts(events):
    return [event.looked for event in events if isinstance(event, Judged)]


def test_each_key_gets_one_verdict_and_the_look_one_cue():
    _, events = played()
    assert verdicts(events) == [False] * 8 + [True] * 4 + [False] * 8
    assert [event for event in events if isinstance(event, Looking)].count(Looking(True)) == 1


def test_a_verdict_waits_for_late_samples():
    assert verdicts(played(late_s=0.3)[1]) == verdicts(played()[1])


def test_a_key_whose_samples_never_come_is_unknown():
    recogniser = GlanceRecogniser({})
    assert not list(recogniser.hear(KeyPress(7, 10.0, "a")))
    assert list(recogniser.hear(Tick(10.01 + PATIENCE_S))) == [Judged(7, None)]


def test_a_dispute_teaches_the_model_and_never_counts_in_its_check():
    recogniser, _ = played()
    (example,) = recogniser.hear(Dispute((2, 3)))
    assert [key.looked for key in from_bytes(example.recording).keys[:5]] == [None, None, False, False, None]
    summary = kept.fit(fitted().recordings, [example.recording], lambda share: None).summary
    assert (summary.rounds, summary.disputes) == (1, 1)
    assert summary.check.passed and summary.check.honest == fitted().summary.check.honest
