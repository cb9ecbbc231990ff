"""From any device's samples to a pointer."""

import numpy as np
import pytest

from eyesup.recognition.head.pointer import Reach, Shake, Smoother
from eyesup.recognition.head.pose import Lost, Pose, PoseReader
from eyesup.signals.block import Block
from eyesup.signals.messages import Tick


def test_a_blink_of_the_tracker_is_no_loss_but_silence_is():
    reader, times = PoseReader(), np.arange(6) / 10
    yaws = [5, np.nan, np.nan, 5, 5, 5]
    events = list(reader.feed(Block.of(times, {"yaw": yaws, "pitch": np.full(6, 2)})))
    assert (len(events), events[0]) == (4, Pose(0, -5, 2))
    assert [*reader.hear(Tick(1.0)), *reader.hear(Tick(2.0))] == [Lost()]


@pytest.mark.parametrize("gravity", [1, -1])
def test_the_glasses_give_angles_despite_a_biased_gyroscope(gravity):
    times = np.arange(0, 30, 0.02)
    turning = (times >= 20) & (times < 21)
    pitch = np.radians(np.clip(times - 20, 0, 1) * 10)
    columns = {
        "acc_y": gravity * np.sin(pitch),
        "acc_z": gravity * np.cos(pitch),
        "gyro_x": 10.0 * turning,
        "gyro_z": 0.5 - 15.0 * turning,
    }
    poses = list(PoseReader().feed(Block.of(times, columns)))
    before, after = poses[950], poses[-1]
    assert (after.right_deg - before.right_deg, after.up_deg) == pytest.approx((15, 10), abs=0.3)


def test_a_mirrored_device_points_the_right_way():
    assert Reach(left=10, right=-20, up=-5, down=8).place(-10, -5) == (0.5, -1)


def test_smoothing_steadies_a_tremor_and_keeps_up_with_a_move():
    smoother = Smoother()
    still = [smoother.smooth(n / 30, (0.05 * np.sin(n * 1.2), 0), 0.15)[0] for n in range(90)]
    moved = [smoother.smooth(3 + n / 30, (1, 0), 0.15)[0] for n in range(5)]
    assert np.std(still[30:]) < 0.012
    assert moved[-1] > 0.9


@pytest.mark.parametrize(
    ("swing", "rate_hz", "is_shake"), [(0.5, 1.5, True), (0.1, 5, False), (1, 0.4, False)]
)
def test_neither_a_tremor_nor_slow_turns_are_a_shake(swing, rate_hz, is_shake):
    shake, times = Shake(), np.arange(0, 8, 1 / 30)
    assert any(shake.completes(t, 3 + swing * np.sin(2 * np.pi * rate_hz * t)) for t in times) is is_shake
