"""Turns recordings into stored tap models, and stored ones into detectors' models."""

import msgspec
import numpy as np

from eyesup.calibration.taps.check import ADVICE, Fault
from eyesup.calibration.taps.cues import Cue
from eyesup.calibration.taps.fit import fit
from eyesup.calibration.taps.kept import Outcome
from eyesup.calibration.taps.marks import cued_taps
from eyesup.errors import UserError
from eyesup.recognition.taps.model import VERSION, TapModel
from eyesup.records.calibrations import Calibration
from eyesup.records.store import Store
from eyesup.signals.block import ACC, Block
from eyesup.signals.messages import KeyPress
from eyesup.signals.plain import from_bytes, to_bytes
from eyesup.signals.recording import RecordedKey, Recording

LATE_S = 0.5  # the window may be this slow to give the next cue


def cued_recording(blocks: list[Block], keys: list[KeyPress], given: list[tuple[float, Cue]]) -> Recording:
    """The wizard's recording. It holds only the cues' own time, since taps at any other have no marks."""
    if not any(block.has(*ACC) for block in blocks):
        raise UserError(ADVICE[Fault.NO_SIGNAL])
    block = Block.join(blocks)
    starts_s, ends_s = np.transpose([(start_s, start_s + cue.seconds + LATE_S) for start_s, cue in given])
    cued = (block.times >= starts_s[0]) & (block.times < ends_s[np.searchsorted(starts_s, block.times) - 1])
    typed = tuple(RecordedKey(key.time_s, key.text) for key in keys)
    return Recording(block.rows(cued), typed, taps=cued_taps(block, given))


def calibrate(recording: Recording) -> Outcome:
    model, check = fit(recording)
    return Outcome(check, msgspec.msgpack.encode(model), to_bytes(recording))


def load_model(store: Store, calibration: Calibration | None) -> TapModel:
    """The shipped model if there is no calibration. One of another version is fitted and checked again."""
    if calibration is None:
        return TapModel()
    model = msgspec.msgpack.decode(store.calibrations.model(calibration.number), type=TapModel)
    if model.version == VERSION:
        return model
    model, check = fit(from_bytes(store.calibrations.recording(calibration.number)))
    summary, packed = msgspec.json.encode(check), msgspec.msgpack.encode(model)
    with store.transaction():
        store.calibrations.refit(calibration.number, passed=check.passed, summary=summary, model=packed)
    return model if check.passed else TapModel()
