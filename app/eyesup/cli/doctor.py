"""The command that says what is installed, which devices answer, and how to mend each gap."""

import os
import pkgutil
import platform
import sys
from collections.abc import Iterator
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec

from eyesup.cli.arguments import Parser
from eyesup.devices.device import Finding
from eyesup.errors import UserError
from eyesup.files.folders import home
from eyesup.records.store import open_store, store_path
from eyesup.tutor.sensors import check_spec, make_device

DEVICE_MODULES = ("camera.device", "meme.bluetooth", "leap.device", "phone.device")
LIBRARIES = ("PySide6-Essentials", "numpy", "scikit-learn", "pyqtgraph", "bleak")
REINSTALL = "Run `./run` again, or `pip install .` in the Eyes Up folder."


def doctor(parser: Parser) -> None:
    parser.add_argument("--sensor", metavar="SPEC", help="listen to this sensor alone for two seconds")
    spec = parser.read().sensor
    for finding in [_listen(spec)] if spec else _findings():
        print(f"{'ok' if finding.ok else 'gap':<5}{finding.subject}: {finding.detail}", flush=True)
        if finding.remedy and not finding.ok:
            print(f"{'':<5}{finding.remedy}")


def _listen(spec: str) -> Finding:
    from eyesup.devices.probe import probe

    check_spec(spec)
    return probe(spec, make_device(spec))


def _findings() -> Iterator[Finding]:
    yield Finding("Python", True, f"{platform.python_version()} on {platform.system()} {platform.machine()}")
    yield _libraries()
    yield _window()
    yield _records()
    school = all(map(find_spec, ("psycopg", "keyring")))
    remedy = 'For a school server only: run `pip install ".[school]"` in the Eyes Up folder.'
    yield Finding("School extra", school, "installed" if school else "missing", remedy)
    for module in DEVICE_MODULES:
        try:
            yield from pkgutil.resolve_name(f"eyesup.devices.{module}:diagnose")()
        except ImportError as error:
            yield Finding(f"Device {module.partition('.')[0]}", False, str(error), REINSTALL)


def _libraries() -> Finding:
    try:
        return Finding("Libraries", True, ", ".join(f"{name} {version(name)}" for name in LIBRARIES))
    except PackageNotFoundError as error:
        return Finding("Libraries", False, f"{error.name} is missing", REINSTALL)


def _window() -> Finding:
    try:
        pkgutil.resolve_name("PySide6.QtWidgets")
    except ImportError as error:
        return Finding(
            "Window", False, str(error), "Run `./run`, which names the system libraries to install."
        )
    shown = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    remedy = "Start Eyes Up from a desktop. Every command but `practice` works without one."
    return Finding("Window", shown, "a display is set" if shown else "there is no display", remedy)


def _records() -> Finding:
    if not store_path().exists():
        nearest = next(folder for folder in (home(), *home().parents) if folder.exists())
        writable = nearest.is_dir() and os.access(nearest, os.W_OK)
        detail = f"none yet; they will be in {home()}" if writable else f"{nearest} cannot be written"
        return Finding("Records", writable, detail, "Set EYESUP_HOME to a folder that you may write.")
    try:
        with open_store() as store:
            verdict = store.db.execute("PRAGMA quick_check(1)").fetchone()[0]
    except UserError as error:
        return Finding("Records", False, str(error))
    detail = str(store.path) if verdict == "ok" else f"{store.path} is damaged: {verdict}"
    return Finding("Records", verdict == "ok", detail, "Put a backup in its place.")
