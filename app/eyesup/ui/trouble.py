"""What the window does when something goes wrong: an error, a damaged store, or work that will not save."""

import time
from typing import TYPE_CHECKING

from eyesup.errors import UserError
from eyesup.files.atomic import write_bytes
from eyesup.files.folders import home
from eyesup.practice.log import encode
from eyesup.records.backup import latest_backup, replace_damaged
from eyesup.records.database import explaining
from eyesup.records.store import store_path
from eyesup.tutor import crash_log
from eyesup.ui import theme
from eyesup.ui.dialogs import confirm, file_to_save
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window


def report(window: "Window", error: BaseException) -> None:
    try:
        with explaining(store_path()):
            raise error
    except UserError as explained:
        window.say(str(explained), "warning")
    except BaseException:
        path = crash_log.write(error)
        window.typing.save_now()
        where = tr("The details, with no typed text, are in {path}").format(path=path) if path else ""
        window.say(f"{tr('Something went wrong inside Eyes Up. Your work is saved.')} {where}", "danger")


def offer_recovery() -> bool:
    """Offer to put the last automatic backup in place of a damaged store, and say whether it was done."""
    theme.apply("system")
    backup = latest_backup(home())
    if backup:
        day = time.strftime("%d %B %Y", time.localtime(backup.stat().st_mtime))
        text, yes = tr("The last automatic backup is from {day}.").format(day=day), tr("Use the backup")
    else:
        text, yes = tr("There is no automatic backup yet."), tr("Start afresh")
    kept = tr("The damaged file is kept, unchanged, in {folder}.").format(folder=home() / "backups")
    agreed = confirm(None, tr("The saved progress is damaged"), f"{text} {kept}", yes, no=tr("Quit"))
    if agreed:
        replace_damaged(store_path(), backup)
    return agreed


def rescue_unsaved(window: "Window") -> bool:
    """Offer to write what the store refused to a file elsewhere, and say whether the window may close."""
    desk = window.desk
    text = tr("{cause}. Save it to a file somewhere else, and take that in later with Import.")
    title = tr("Some of your work is not saved")
    if not confirm(window, title, text.format(cause=desk.writer.failure), tr("Save to a file…")):
        warning = tr("Exercises that would be lost: {count}.").format(count=len(desk.unsaved))
        return confirm(window, tr("Close without saving?"), warning, tr("Close"), role="danger")
    path = file_to_save(window, title, "unsaved-practice.jsonl")
    try:
        if path:
            write_bytes(path, b"".join(encode(attempt) + b"\n" for attempt in desk.unsaved))
    except UserError as error:
        report(window, error)
        return False
    return path is not None
