"""Saves a recording, and offers another place if that fails, so that no run is lost."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from eyesup.errors import UserError
from eyesup.tutor.recorder import save_recording
from eyesup.ui.dialogs import file_to_save
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.signals.recording import Recording
    from eyesup.ui.window import Window


def save(window: "Window", path: Path, recording: "Recording", on_saved: Callable[[Path], object]) -> None:
    def elsewhere() -> None:
        if other := file_to_save(window, tr("Save the recording"), path.name):
            window.banner.hide()
            save(window, other, recording, on_saved)

    def ended(error: UserError | None) -> None:
        if error:
            window.say(str(error), "danger", (tr("Save elsewhere…"), elsewhere))
        else:
            on_saved(path)

    save_recording(window.desk, path, recording, ended)
