"""What is a look, what is not, and what cannot be known."""

from dataclasses import replace

import numpy as np
import pytest

from eyesup.recognition.glance.features import paper_features
from eyesup.recognition.glance.sitting import judge_recording
from eyesup.signals.block import Block
from eyesup.simulation.typist import Typist
from support.glances import ADA, model


def sitting(*acts):
    typist = Typist(ADA, seed=5)
    for kind, keys in acts:
        typist.act(kind, "e" * keys)
    return typist.recording()


def with_values(recording, values):
    return replace(recording, block=Block(recording.block.times, recording.block.channels, values))


@pytest.mark.parametrize("kind", ["held", "left", "right", "glance", "eyes"])
def test_a_look_is_caught_and_ends(kind):
    said = judge_recording(sitting(("screen", 8), (kind, 4), ("screen", 8)), model())
    assert (said[:8], said[8:12], said[13:]) == ([False] * 8, [True] * 4, [False] * 7)


@pytest.mark.parametrize("kind", ["bottom", "blink", "think", "lean"])
def test_a_look_alike_is_no_look(kind):
    assert set(judge_recording(sitting(("screen", 8), (kind, 8), ("screen", 8)), model())) == {False}


def test_a_look_of_a_minute_is_not_learnt_as_the_new_normal():
    said = judge_recording(sitting(("screen", 8), ("held", 120), ("screen", 8)), model())
    assert said[8:128] == [True] * 120 and said[-6:] == [False] * 6


def test_slow_slouching_is_followed():
    honest = sitting(("screen", 600))
    values, slouch = honest.block.values.copy(), np.radians(15) * honest.block.times / honest.duration_s
    turned = (values[:, 1] - 1j * values[:, 2]) * np.exp(-1j * slouch)
    values[:, 1], values[:, 2] = turned.real, -turned.imag
    assert True not in judge_recording(with_values(honest, values), model())


def test_keys_in_a_gap_of_the_signal_are_unknown():
    held = sitting(("screen", 4), ("held", 12))
    kept = (held.block.times < held.keys[6].time_s) | (held.block.times > held.keys[10].time_s)
    said = judge_recording(
        replace(held, block=held.block.rows(kept), reference=held.reference[kept]), model()
    )
    assert said[7:11] == [None] * 4 and said[-3:] == [True] * 3


def test_glasses_that_are_taken_off_give_unknown():
    honest = sitting(("screen", 20))
    values = honest.block.values.copy()
    values[honest.block.times > honest.keys[9].time_s, :3] = (0, 0, 1)
    assert judge_recording(with_values(honest, values), model())[11:] == [None] * 9


@pytest.mark.parametrize("calibrated", [True, False])
def test_a_tap_on_the_glasses_is_no_look(calibrated):
    honest = sitting(("screen", 20))
    values = honest.block.values.copy()
    for key in honest.keys[5::3]:
        row = np.searchsorted(honest.block.times, key.time_s - 0.15)
        values[row : row + 3, 1] += (0.9, -0.5, 0.2)
        values[row : row + 8, -1] -= 200 * 0.85 ** np.arange(8)  # the electrodes are shaken too
    assert set(judge_recording(with_values(honest, values), model() if calibrated else None)) == {False}


def test_the_paper_s_features_are_five_statistics_of_each_channel_and_the_interval():
    block = Block.of([1, 2, 3, 4], {"acc_x": [9, 1, 2, 6]})
    second = paper_features(block, np.array([1.0, 4.0]))[1]
    assert second == pytest.approx([3, 6, 1, 14 / 3, (14 / 3) ** 0.5, 3])
    glasses = sitting(("screen", 3))
    assert paper_features(glasses.block, np.array([key.time_s for key in glasses.keys])).shape == (3, 51)
