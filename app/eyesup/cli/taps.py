"""The commands of taps."""

from pathlib import Path

import numpy as np

from eyesup.calibration.taps import models
from eyesup.calibration.taps.check import ADVICE
from eyesup.calibration.taps.kept import ANY_SENSOR, in_force
from eyesup.cli.arguments import Parser, print_json, say
from eyesup.devices.recordings import read_recording
from eyesup.errors import UserError
from eyesup.recognition.taps.detector import gestures_in
from eyesup.recognition.taps.gate import MIN_RATE_HZ, motions
from eyesup.recognition.taps.labels import parse_label
from eyesup.recognition.taps.model import TapModel
from eyesup.records.store import open_store
from eyesup.signals.block import ACC, Block
from eyesup.signals.recording import Recording

PAUSE_S = 5.0  # between two recordings that are joined


def detect(parser: Parser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--learner", metavar="NAME", help="use their calibration")
    parser.add_argument("--no-veto", action="store_true", help="keep the taps made close to a key press")
    args = parser.read()
    model = TapModel()
    if args.learner:
        with open_store() as store:
            model = models.load_model(store, in_force(store, store.learners.require(args.learner).id))
    # Detect in all before printing any, so that a bad file gives an error and no half result.
    for path, gestures in [(path, gestures_in(_read(path), model)) for path in args.files]:
        for gesture in gestures:
            if args.no_veto or not gesture.vetoed:
                first = gesture.taps[0]
                known = {name: getattr(first, name) for name in ("direction", "finger", "region", "location")}
                line = {"time": round(gesture.time_s, 3), "count": gesture.count, "file": str(path)}
                print_json(line | {name: value for name, value in known.items() if value is not None})


def calibrate(parser: Parser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="RECORDING")
    parser.add_argument("--learner", metavar="NAME", required=True)
    args = parser.read()
    recordings = [_read(path) for path in args.files]
    for path, recording in zip(args.files, recordings, strict=True):
        for tap in recording.taps:
            parse_label(tap.label, path)
    if not any(recording.taps for recording in recordings):
        raise UserError(
            f"{args.files[0]}: no tap is marked; put a label in the `tap` column on each tap's row"
        )
    outcome = models.calibrate(_joined(recordings))
    with open_store() as store, store.transaction():
        outcome.keep(store, store.learners.find_or_add(args.learner).id, ANY_SENSOR)
    check = outcome.check
    if check.fault:
        say(ADVICE[check.fault])
    print_json(
        {
            "passed": check.passed,
            "looks": check.taps,
            "caught": check.caught,
            "honest": check.keys or round(check.quiet_s),
            "flagged": check.flagged,
            "strays": check.strays,
            "heads": {head: {"right": right, "of": tried} for head, (right, tried) in check.placed.items()},
        }
    )


def evaluate(parser: Parser) -> None:
    from eyesup.evaluation.taps.corpus import read_corpus
    from eyesup.evaluation.taps.report import report

    parser.add_argument("data", type=Path, nargs="+", metavar="DATA")
    for line in report(read_corpus(*parser.read().data), say):
        print(line, flush=True)


def _read(path: Path) -> Recording:
    recording = read_recording(path)
    if np.isnan(recording.block.pick(ACC)).all():
        raise UserError(f"{path}: has no acceleration; taps need one of the columns {', '.join(ACC)}")
    if not motions(recording.block):
        raise UserError(f"{path}: taps need {MIN_RATE_HZ:g} samples a second or more, with `time` in seconds")
    return recording


def _joined(recordings: list[Recording]) -> Recording:
    starts_s = np.cumsum([0, *(each.duration_s + PAUSE_S for each in recordings[:-1])])
    moved = [each.shifted(float(start_s)) for each, start_s in zip(recordings, starts_s, strict=True)]
    keys, taps = (key for each in moved for key in each.keys), (tap for each in moved for tap in each.taps)
    return Recording(Block.join([each.block for each in moved]), tuple(keys), taps=tuple(taps))
