"""The standalone program's entry point."""

import multiprocessing
import os
import sys
from pathlib import Path

from eyesup.cli.main import main

if __name__ == "__main__":
    os.environ.setdefault("EYESUP_MODELS", str(Path(__file__).with_name("face-models")))
    os.environ["JOBLIB_MULTIPROCESSING"] = "0"  # its workers need a Python to start
    if sys.stdout is None:  # Windows gives a program with no console no streams
        sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    multiprocessing.freeze_support()
    main()
