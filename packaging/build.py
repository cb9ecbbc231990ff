"""Builds `dist/eyesup`, a folder that runs with no Python, no admin rights and no network."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from eyesup.files.folders import MODELS, RESOURCES

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
MADE, BUILT = ROOT / "build" / "inputs", ROOT / "dist" / "eyesup"
EXTRAS = ("camera", "school")
ICON_PX = 512


def draw_icon() -> None:
    reader = QImageReader(str(RESOURCES / "icons" / "eyesup.svg"))
    reader.setScaledSize(QSize(ICON_PX, ICON_PX))
    if not reader.read().save(str(MADE / "eyesup.png")):
        sys.exit(f"the icon cannot be drawn: {reader.errorString()}")


def requirements(name: str, extras: tuple[str, ...], found: dict[str, Distribution]) -> None:
    for needed in map(Requirement, distribution(name).requires or ()):
        applies = not needed.marker or any(needed.marker.evaluate({"extra": one}) for one in ("", *extras))
        if applies and needed.name != "pip":
            found[distribution(needed.name).name] = distribution(needed.name)
            requirements(needed.name, tuple(needed.extras), found)


def gather_notices(folder: Path) -> None:
    """Ours, Python's, the data's, and each library's description and licence files."""
    shutil.copytree(RESOURCES / "notices", folder / "data")
    for card in MODELS.glob("*.md"):
        shutil.copy(card, folder / "data")
    shutil.copy(MADE / "face-models" / "LICENSE", folder / "data" / "mediapipe.txt")
    shutil.copy(HERE / "NOTICE.txt", folder)
    for text in (*Path(sys.base_prefix).glob("LICENSE*.txt"), *Path(os.__file__).parent.glob("LICENSE.txt")):
        shutil.copy(text, folder / "Python.txt")
    libraries: dict[str, Distribution] = {}
    requirements("eyesup", EXTRAS, libraries)
    for name, library in libraries.items():
        (folder / name).mkdir()
        for file in library.files or ():
            named = file.name.upper().startswith(("METADATA", "LICEN", "COPYING", "NOTICE"))
            if file.parts[0].endswith(".dist-info") and (named or "licenses" in file.parts):
                shutil.copy(file.locate(), folder / name / "-".join(file.parts[1:]))


def main() -> None:
    MADE.mkdir(parents=True, exist_ok=True)
    environment = os.environ | {"EYESUP_MODELS": str(MADE / "face-models")}
    subprocess.run([sys.executable, "-m", "eyesup", "models"], env=environment, check=True)
    draw_icon()
    recipe = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", HERE / "eyesup.spec"]
    subprocess.run(recipe, cwd=ROOT, check=True)
    gather_notices(BUILT / "notices")
    for file in (ROOT / "LICENSE", MADE / "eyesup.png"):
        shutil.copy(file, BUILT)
    for name in ("eyesup.desktop", "add-to-menu") if sys.platform == "linux" else ():
        shutil.copy(HERE / name, BUILT)
    print(BUILT)


if __name__ == "__main__":
    main()
