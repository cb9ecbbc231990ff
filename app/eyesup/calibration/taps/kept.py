"""Keeps a learner's tap calibrations in the store, and finds the one in force."""

from typing import NamedTuple

import msgspec

from eyesup.calibration.taps.check import Check
from eyesup.records.calibrations import Calibration
from eyesup.records.store import Store

PURPOSE = "taps"
ANY_SENSOR = "file"  # a recording does not say what made it


class Outcome(NamedTuple):
    check: Check
    model: bytes
    recording: bytes

    def keep(self, store: Store, learner_id: str, sensor: str) -> None:
        store.calibrations.add(
            learner_id,
            PURPOSE,
            sensor,
            passed=self.check.passed,
            summary=msgspec.json.encode(self.check),
            model=self.model,
            recording=self.recording,
        )


def in_force(store: Store, learner_id: str, sensor: str | None = None) -> Calibration | None:
    """The latest that passed, on this kind of sensor or on any."""
    passed = (each for each in store.calibrations.all(learner_id, PURPOSE) if each.passed)
    return next((each for each in passed if sensor is None or each.sensor in (sensor, ANY_SENSOR)), None)
