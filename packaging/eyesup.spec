# PyInstaller's recipe for Linux, Windows and macOS. `build.py` runs it, after making its inputs.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE = Path(SPECPATH)
MADE = HERE.parent / "build" / "inputs"
REPORTED = ("eyesup", "PySide6-Essentials", "numpy", "scikit-learn", "pyqtgraph", "bleak")  # by `doctor`

found = Analysis(
    [str(HERE / "launch.py")],
    pathex=[str(HERE.parent / name) for name in ("app", "resources", "models")],
    # Screens, commands and devices are loaded by name.
    hiddenimports=collect_submodules("eyesup"),
    datas=[
        *(file for name in ("eyesup", "eyesup_resources", "eyesup_models") for file in collect_data_files(name)),
        *(folder for name in REPORTED for folder in copy_metadata(name)),
        (str(MADE / "face-models"), "face-models"),
    ],
    excludes=["tkinter", "pip", "jax", "mypy", "pytest", "hypothesis", "pyqtgraph.opengl", "PySide6.QtQml"],
)
archive = PYZ(found.pure)


def program(name, console):
    return EXE(
        archive,
        found.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else str(MADE / "eyesup.png"),
        entitlements_file=str(HERE / "entitlements.plist"),
    )


programs = [program("eyesup", console=sys.platform != "darwin")]
if sys.platform == "win32":  # there a program either has a console, for commands, or has none
    programs.append(program("Eyes Up", console=False))
folder = COLLECT(*programs, found.binaries, found.datas, name="eyesup")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Eyes Up.app",
        icon=str(MADE / "eyesup.png"),
        bundle_identifier="eyesup.tutor",
        version=version("eyesup"),
        info_plist={
            "NSCameraUsageDescription": "To notice when you look at the keys. No picture is kept or sent.",
            "NSBluetoothAlwaysUsageDescription": "To connect to JINS MEME glasses.",
            "NSLocalNetworkUsageDescription": "To reach your phone or your school's server.",
        },
    )
