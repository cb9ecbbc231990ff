"""A made-up wearer of the glasses, calibrated once for all the tests that need a detector."""

from functools import cache

import msgspec

from eyesup.calibration import kept
from eyesup.evaluation.glances.cases import cued_round
from eyesup.recognition.glance.judge import Model
from eyesup.simulation.typist import Person

ADA = Person(key_s=0.4, depth_deg=20, late_s=0.5, pulse=160, decay_s=0.13, signs=(1,) * 10, rate_hz=50)


@cache
def wizard_round():
    return cued_round(ADA, seed=3)


@cache
def fitted():
    return kept.fit(None, [wizard_round()], lambda share: None)


def model():
    return msgspec.json.decode(fitted().model, type=Model)
