"""Writes the store of this format that every later release must open: `python tools/make_store_fixture.py`.

Run it once for each new format version. Beside the store goes what this release prints from it.
"""

import json
import os
import subprocess
import sys
import tempfile
from datetime import UTC, date, datetime
from pathlib import Path
from random import Random

from msgspec.structs import replace

from eyesup.calibration import kept
from eyesup.evaluation.glances.cases import cued_round
from eyesup.lessons.books import Shelf, book_of, bookmark, kind_of
from eyesup.lessons.place import Place
from eyesup.records import classes, corrections, erasure
from eyesup.records.assignments import Adjustment, Assignment, put_assignment
from eyesup.records.database import MIGRATIONS
from eyesup.records.history import KeyTotal, Summary, add_history
from eyesup.records.learners import new_id
from eyesup.records.passphrase import set_passphrase
from eyesup.records.settings import Settings
from eyesup.records.store import Store, open_store
from eyesup.reports.goal import Goal
from eyesup.simulation.learner import SimulatedLearner
from eyesup.simulation.typist import Person
from eyesup.tutor.air import AirText
from eyesup.tutor.head_settings import HeadSettings, HeadText
from eyesup.tutor.taps import TapSettings
from eyesup.tutor.writing import OwnWords

FOLDER = Path(__file__).parents[1] / "tests" / "records" / "formats"
PASSPHRASE = "three green apples"
TEXT = "the quick brown fox jumps over the lazy dog"
COMMANDS = (
    "class list",
    "learner list",
    "export --learner Zoë",
    "export --learner Ben",
    "report --class 5B --gradebook --format csv",
)


def fill(store: Store) -> None:
    zoe, ben, twin, gone = map(store.learners.add, ("Zoë", "Ben", "Benjamin", "Gone"))
    five_b = classes.find_or_add_class(store, "5B")
    task = Assignment(new_id(), five_b.id, "Week 1", text=TEXT, goal_wpm=10, due=date(2027, 1, 8))
    put_assignment(store, replace(task, adjustments={ben.id: Adjustment(goal_wpm=5)}))
    typist = SimulatedLearner(20, 0.05, Random(1), "qz", 0.3)
    for hour, learner in enumerate((zoe, zoe, ben, twin, gone), 9):
        classes.enrol(store, five_b.id, learner.id)
        facts = {"id": f"attempt {hour}", "started": datetime(2027, 1, 4, hour, tzinfo=UTC)}
        store.attempts.add(learner.id, replace(typist.type(TEXT, "text"), assignment=task.id, **facts))
    store.attempts.dispute("attempt 9", [0])
    corrections.move_attempts(store, ["attempt 10"], ben.id)
    corrections.merge(store, twin, ben)
    erasure.erase(store, [gone.id])
    keys = (KeyTotal("e", 20, 1, 250.0),)
    add_history(store, zoe.id, [Summary("keybr", datetime(2026, 9, 1, tzinfo=UTC), 60, 150, 30, 0.95, keys)])
    kept.keep(store, zoe.id, "glasses", kept.fit(None, [cued_round(Person.draw(4), 4)], lambda share: None))
    set_passphrase(store, PASSPHRASE)

    book = book_of("Ça va. A text of her own.")
    store.documents.write(zoe.id, book, book.id)
    store.documents.write(zoe.id, Place(unlocked="adefjks", passed={"f": 1799053200}, goal_wpm=12.5), "us")
    for document in (
        Settings(penalty="repeat", theme="dark", text_scale=1.25),
        Shelf({kind_of(book): bookmark(book, 0, 7)}),
        Goal(minutes=25),
        OwnWords(("Zoë",)),
        AirText("Written in the air."),
        HeadText("Written by head."),
        HeadSettings(source="mouse", dwell_s=1.2),
        TapSettings(source="glasses", commands={"2": None}),
    ):
        store.documents.write(zoe.id, document)


def main() -> None:
    path = FOLDER / f"{len(MIGRATIONS)}.sqlite"
    if path.exists():
        sys.exit(f"{path} is released, and is never written again")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(EYESUP_HOME=home, EYESUP_PASSPHRASE=PASSPHRASE)
        with open_store() as store:
            fill(store)
            store.db.execute("VACUUM INTO ?", (str(path),))
        printed = {
            command: subprocess.check_output([sys.executable, "-m", "eyesup", *command.split()]).decode()
            for command in COMMANDS
        }
    path.with_suffix(".json").write_text(json.dumps(printed, indent=1) + "\n")


if __name__ == "__main__":
    main()
