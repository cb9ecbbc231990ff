"""Times imports, exchange and the school's pages. Attempts are real if EYESUP_DATA is set.

`--full` fills the store to 1,000 learners and 200,000 attempts, which takes over a minute.
"""

import os
import sys
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import replace

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from timing import timed

from eyesup.exchange.folder import ClassFolder
from eyesup.exchange.importing import import_files
from eyesup.exchange.sync import exchange
from eyesup.practice import log
from eyesup.records import classes
from eyesup.records.backup import back_up
from eyesup.records.erasure import erase
from eyesup.records.store import Store, open_store
from support.class_logs import people
from support.school import attempt

CLASS_SIZE = 30


def samples() -> list[log.Attempt]:
    if data := os.environ.get("EYESUP_DATA"):
        return [one for attempts in people(Path(data)).values() for one in attempts]
    return [replace(attempt("the quick brown fox jumps over", minute=n), id=None) for n in range(5400)]


def imports(store: Store, folder: Path) -> None:
    for size in (CLASS_SIZE, 1000, 10_000):
        rows = (f"{1000 + n},Pupil {n},Class {n // CLASS_SIZE}" for n in range(size))
        (path := folder / "roster.csv").write_text("\n".join(["id,name,class", *rows]))
        timed(f"roster of {size:,}", partial(import_files, store, [path], preview=size > 1000))
    source = cycle(samples())
    for count in (2000, 200_000 if "--full" in sys.argv else 20_000):
        named = (replace(one, learner=f"Pupil {n % 1000}", id=f"{count}-{n}") for n, one in enumerate(source))
        (path := folder / "log.jsonl").write_bytes(b"\n".join(map(log.encode, islice(named, count))))
        timed(f"import {count:,} attempts", partial(import_files, store, [path]), f"under {count // 2:,} ms")


def rounds(store: Store, folder: Path) -> None:
    (share := folder / "share").mkdir()
    lab = Store(folder / "lab" / "eyesup.sqlite")
    timed("instructor publishes", lambda: exchange(store, ClassFolder(share, "desk")))
    timed("new computer takes 1,000 pupils", lambda: exchange(lab, ClassFolder(share, "lab")))
    with lab.transaction():
        for pupil in lab.learners.all()[:200]:
            lab.attempts.add(pupil.id, attempt())
    timed("send 200 attempts", lambda: exchange(lab, ClassFolder(share, "lab")))
    timed("collect them", lambda: exchange(store, ClassFolder(share, "desk")))
    lab.close()


def pages(store: Store) -> None:
    from eyesup.ui.app import application, close_window, make_window
    from eyesup.ui.school import actions
    from eyesup.ui.school.seat import Doorman

    window, class_id = make_window("Pupil 0"), classes.find_class(store, "Class 0").id
    doorman = window.findChild(Doorman)
    assert doorman
    for name, show in {
        "import": partial(actions.import_files, window),
        "manage class": partial(actions.manage_class, window, class_id),
        "records": partial(actions.manage_learner, window, window.desk.learner.id),
        "assignment": partial(actions.assign_drill, window, class_id, "qz"),
        "computers": partial(actions.computers, window),
        "who is typing": doorman.ask,
    }.items():
        timed(f"page: {name}", lambda show=show: (show(), application().processEvents()))  # type: ignore[misc]
    close_window(window)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["EYESUP_HOME"] = str(folder / "home")
        with open_store() as store:
            imports(store, folder)
            rounds(store, folder)
            pages(store)
            timed("back up", partial(back_up, store, folder / "all.zip"))
            timed("erase a learner", partial(erase, store, [store.learners.require("Pupil 5").id]))


if __name__ == "__main__":
    main()
