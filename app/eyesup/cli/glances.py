"""The commands that calibrate, run and evaluate glance detection on recordings."""

from pathlib import Path

import msgspec

from eyesup.calibration import kept
from eyesup.calibration.check import ADVICE
from eyesup.cli.arguments import Parser, print_json, say
from eyesup.devices.recordings import read_recording
from eyesup.errors import UserError
from eyesup.practice.interval import wilson
from eyesup.recognition.glance.judge import Model
from eyesup.recognition.glance.messages import family_of
from eyesup.recognition.glance.sitting import judge_recording
from eyesup.records.store import open_store
from eyesup.signals.plain import KEY_NAMES
from eyesup.signals.recording import Recording


def calibrate(parser: Parser) -> None:
    parser.add_argument("recordings", type=Path, nargs="+", metavar="RECORDING")
    parser.add_argument("--learner", required=True, metavar="NAME")
    arguments = parser.read()
    found = [_read(path) for path in arguments.recordings]
    for path, (family, recording) in zip(arguments.recordings, found, strict=True):
        if all(key.looked is None for key in recording.keys):
            raise UserError(f"{path}: has no labelled keys; it needs `key` and `looked` columns")
        if family != found[0][0]:
            raise UserError(f"{path}: is from another kind of sensor than {arguments.recordings[0]}")
    with open_store() as store:
        store.learners.find(arguments.learner)  # an ambiguous name is refused before the work
        fitted = kept.fit(None, [recording for _, recording in found], lambda share: None)
        with store.transaction():
            kept.keep(store, store.learners.find_or_add(arguments.learner).id, found[0][0], fitted)
    check = fitted.summary.check
    print_json(
        {
            "passed": check.passed,
            "looks": check.looks,
            "caught": check.caught,
            "honest": check.honest,
            "flagged": check.flagged,
            "caught_interval": wilson(check.caught, check.looks),
            "flagged_interval": wilson(check.flagged, check.honest),
            "eye_looks": check.eye_looks,
            "eyes_caught": check.eyes_caught,
            "head_down_only": check.head_down_only,
            "fault": check.fault,
        }
    )
    if check.fault:
        say(f"The check failed, so looks are not counted. {ADVICE[check.fault]}")


def detect(parser: Parser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--learner", metavar="NAME")
    arguments = parser.read()
    found = [_read(path) for path in arguments.files]
    models = _models(arguments.learner) if arguments.learner else {}
    for path, (family, recording) in zip(arguments.files, found, strict=True):
        if not recording.keys:
            say(f"{path}: has no keys to judge")
        model = models.get(family)
        for key, looked in zip(recording.keys, judge_recording(recording, model), strict=True):
            name = KEY_NAMES.get(key.text, key.text)
            print_json(
                {
                    "time": round(key.time_s, 4),
                    "key": name,
                    "looked": looked,
                    "hint": not model,
                    "file": str(path),
                }
            )


def evaluate(parser: Parser) -> None:
    parser.add_argument(
        "data",
        type=Path,
        metavar="DATA",
        help="holds <person>/<lesson kind>.csv, or the ClassyGlass recordings",
    )
    parser.add_argument(
        "--simulated", action="store_true", help="lay simulated typists over the ClassyGlass motion in DATA"
    )
    arguments = parser.read()
    from eyesup.evaluation.glances import protocol, proxy
    from eyesup.evaluation.glances.cases import read_classyglass

    if people := read_classyglass(arguments.data):
        print_json(proxy.simulated_typists(people) if arguments.simulated else proxy.whole_activities(people))
    elif arguments.simulated:
        raise UserError(f"{arguments.data}: holds no ClassyGlass recordings, such as p01_browsing.csv")
    else:
        print_json(protocol.run(arguments.data, say))


def _read(path: Path) -> tuple[str, Recording]:
    recording = read_recording(path)
    if not (family := family_of(recording.block.channels)):
        raise UserError(f"{path}: cannot show a look: it needs acc_x, acc_y and acc_z, or pitch")
    return family, recording


def _models(name: str) -> dict[str, Model]:
    """The learner's models that passed their check, by family of sensors."""
    models = {}
    with open_store() as store:
        learner = store.learners.find(name)
        if learner is None:
            say(f"No learner is called {name}, so these are hints only.")
        for family, calibration in kept.in_force(store, learner.id).items() if learner else ():
            passed = calibration.passed
            if passed and kept.is_outdated(calibration):
                fitted = kept.fit(store.calibrations.recording(calibration.number), [], lambda share: None)
                with store.transaction():
                    kept.renew(store, calibration.number, fitted)
                passed = fitted.summary.check.passed
            if passed:
                models[family] = msgspec.json.decode(store.calibrations.model(calibration.number), type=Model)
    return models
