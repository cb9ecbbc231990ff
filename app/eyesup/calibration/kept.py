"""How a glance calibration is kept: its raw recordings, and the model and check that follow from them."""

import zlib
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from eyesup.calibration.check import Check
from eyesup.records.calibrations import Calibration
from eyesup.records.store import Store

if TYPE_CHECKING:
    from eyesup.signals.recording import Recording

PURPOSE = "glances"
FEATURES_VERSION = 1  # a model of another version is fitted and checked again from its recordings


class Summary(msgspec.Struct, frozen=True):
    version: int = 0
    check: Check = Check()
    rounds: int = 0
    disputes: int = 0


class Fitted(NamedTuple):
    summary: Summary
    model: bytes  # JSON
    recordings: bytes  # a MessagePack list of deflated plain recordings


def fit(
    earlier: bytes | None, added: Sequence["Recording | bytes"], progress: Callable[[float], object]
) -> Fitted:
    """Calibrate on an earlier calibration's recordings and some more. It is slow, so run it as a job."""
    from eyesup.calibration.glances import calibrate
    from eyesup.recognition.glance.messages import DISPUTED
    from eyesup.signals.plain import from_bytes, to_bytes

    packed = msgspec.msgpack.decode(earlier, type=list[bytes]) if earlier else []
    recordings = [from_bytes(zlib.decompress(each)) for each in packed]
    for each in added:
        packed.append(zlib.compress(each if isinstance(each, bytes) else to_bytes(each)))
        recordings.append(from_bytes(each) if isinstance(each, bytes) else each)
    model, check = calibrate(recordings, progress)
    disputes = sum(any(key.cue == DISPUTED for key in each.keys) for each in recordings)
    summary = Summary(FEATURES_VERSION, check, len(recordings) - disputes, disputes)
    return Fitted(summary, msgspec.json.encode(model), msgspec.msgpack.encode(packed))


def keep(store: Store, learner_id: str, family: str, fitted: Fitted) -> int:
    """Add it as the calibration in force for this family of sensors."""
    summary, passed = msgspec.json.encode(fitted.summary), fitted.summary.check.passed
    return store.calibrations.add(
        learner_id,
        PURPOSE,
        family,
        passed=passed,
        summary=summary,
        model=fitted.model,
        recording=fitted.recordings,
    )


def renew(store: Store, number: int, fitted: Fitted) -> None:
    summary = msgspec.json.encode(fitted.summary)
    store.calibrations.refit(number, passed=fitted.summary.check.passed, summary=summary, model=fitted.model)


def in_force(store: Store, learner_id: str) -> dict[str, Calibration]:
    """For each family of sensors, the calibration that was last made or chosen, whether or not it passed."""
    return {each.sensor: each for each in reversed(store.calibrations.all(learner_id, PURPOSE))}


def summary_of(calibration: Calibration) -> Summary:
    return msgspec.json.decode(calibration.summary, type=Summary)


def is_outdated(calibration: Calibration) -> bool:
    return summary_of(calibration).version != FEATURES_VERSION
