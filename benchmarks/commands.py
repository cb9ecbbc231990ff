"""Times each command that needs no model, for a class of 30 with a usual history and with ten times that."""

import os
import tempfile
from pathlib import Path

from history import add_school
from timing import command, timed

from eyesup.evaluation.glances.cases import lesson
from eyesup.records.store import open_store
from eyesup.signals.plain import write_recording
from eyesup.simulation.typist import Person

WHO = ("--learner", "Simulated 01")


def time_all(folder: Path, scale: int) -> None:
    with open_store() as store:
        add_school(store, 30, 100 * scale)
    log, recording = folder / "log.jsonl", folder / "recording.csv"
    log.write_bytes(command("export", *WHO)().stdout)
    write_recording(recording, lesson(Person.draw(4), 1, 150 * scale))
    print(f"{100 * scale} attempts a learner; a recording of {150 * scale} keys")
    for words in (
        ("--help",),
        ("lesson", *WHO),
        ("score", log),
        ("import", log, *WHO),
        ("export", *WHO),
        ("report", *WHO),
        ("report", "--class", "Class 1"),
        ("class", "list"),
        ("learner", "list"),
        ("hand-in", *WHO, "--output", folder / "hand-in.json"),
        ("backup", folder / "backup.zip"),
        ("inspect", recording),
        ("detect", "glances", recording),
        ("detect", "taps", recording),
        ("doctor",),
    ):
        timed(
            "  " + " ".join(word for word in words[:2] if isinstance(word, str)), command(*words), repeats=3
        )


if __name__ == "__main__":
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as os.environ["EYESUP_HOME"]:
            time_all(Path(os.environ["EYESUP_HOME"]), times)
