"""What both the instructor's pages and Settings do with a learner's records, or with all of them."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from eyesup.records import corrections
from eyesup.records.learners import Learner
from eyesup.tutor import school_jobs
from eyesup.tutor.jobs import Job
from eyesup.tutor.school_jobs import with_store
from eyesup.ui import dialogs
from eyesup.ui.school.office import office
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window


def rename(window: "Window", learner: Learner) -> None:
    if name := dialogs.ask_text(window, tr("New name"), "", tr("Rename"), value=learner.name):
        office(window).change(lambda store: corrections.rename(store, learner, name))


def export(window: "Window", learner: Learner) -> None:
    if path := dialogs.file_to_save(window, tr("Export the attempt log"), f"{learner.name}.jsonl"):
        _write(window, path, with_store(school_jobs.write_log, learner.id, path))


def hand_in(window: "Window", learner: Learner | None) -> None:
    """The work of one learner, or else of everyone who has practised here."""
    name = f"{learner.name if learner else 'Eyes Up'} hand-in {time.strftime('%Y-%m-%d')}.json"
    if path := dialogs.file_to_save(window, tr("Save a hand-in"), name):
        _write(window, path, with_store(school_jobs.write_hand_in, learner.id if learner else None, path))


def save_class_file(window: "Window", class_id: str, name: str) -> None:
    if path := dialogs.file_to_save(window, tr("Save a class file"), f"{name} class file.json"):
        _write(window, path, with_store(school_jobs.write_class_file, class_id, path))


def import_history(window: "Window", learner: Learner) -> None:
    from eyesup.ui.school.importing import ImportPage

    window.push(ImportPage(window, learner_id=learner.id))


def back_up(window: "Window") -> None:
    from eyesup.records import backup

    if path := dialogs.file_to_save(window, tr("Back up"), time.strftime("Eyes Up backup %Y-%m-%d.zip")):
        _write(window, path, with_store(backup.back_up, path))


def restore(window: "Window") -> None:
    from eyesup.records import backup

    def restored(kept: Path) -> None:
        office(window).records_changed(reseat=True)
        window.say(tr("Restored. What was here before is kept in {path}.").format(path=kept), "good")

    path = dialogs.file_to_open(window, tr("Restore a backup"), tr("Backups (*.zip *.sqlite)"))
    text = tr("It takes the place of every learner and class here. A copy of what is here now is kept.")
    if path and dialogs.confirm(
        window, tr("Restore {file}?").format(file=path.name), text, tr("Restore"), role="danger"
    ):
        _run(window, tr("Restoring…"), with_store(backup.restore, path), restored)


def erase(window: "Window", learner: Learner) -> None:
    def erased(missed: list[str]) -> None:
        office(window).records_changed()
        done = tr("{name} is erased.").format(name=learner.name)
        window.say(" ".join([done, *missed]), "warning" if missed else "good")

    title = tr("Erase {name} for good?").format(name=learner.name)
    text = tr(
        "Their practice, calibrations and recordings go, from the automatic backups too. It cannot be undone."
    )
    if office(window).teaches:
        text += " " + tr("So do the copies in the class folder, on the server and on connected computers.")
    if dialogs.confirm(window, title, text, tr("Erase"), role="danger"):
        office(window).seat.vacate(learner.id)
        _run(window, tr("Erasing…"), with_store(school_jobs.erase_everywhere, learner.id), erased)


def _write(window: "Window", path: Path, work: Callable[[Any], Any]) -> None:
    saved = partial(window.say, tr("Saved {path}").format(path=path), "good")
    _run(window, tr("Saving…"), work, lambda _: saved())


def _run(window: "Window", text: str, work: Callable[[Any], Any], then: Callable[[Any], object]) -> None:
    """It outlasts the page that began it, since half an erasure would be worse than none."""
    window.desk.writer.flush()
    window.say(text)
    Job(window.desk.loop, work, then, on_error=lambda error: window.say(str(error), "danger"))
