"""Records any device to a file, with the keys that were typed meanwhile."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from eyesup.errors import UserError
from eyesup.files.atomic import write_bytes
from eyesup.records.corrections import recordings_of
from eyesup.signals.messages import KeyPress
from eyesup.tutor.cued_round import CuedRound
from eyesup.tutor.desk import Desk

if TYPE_CHECKING:  # the window needs no numpy before the first samples
    from eyesup.signals.recording import Recording

LONGEST_S = 15 * 60  # two hands over a Leap fill the largest file that can be read in little more


class FreeRound(CuedRound):
    """A round with no cues, whose keys have no labels. It lasts until it is closed."""

    def __init__(self, desk: Desk, spec: str) -> None:
        super().__init__(desk, spec, [])
        self._cancel = desk.loop.later(LONGEST_S, self._finish)

    def press(self, press: KeyPress) -> None:
        if self.script:
            self._keys.append((press.time_s, press.text, None, ""))


def save_recording(
    desk: Desk, path: Path, recording: "Recording", then: Callable[[UserError | None], object]
) -> None:
    """Write it on the writer's thread, which finishes even if the window closes. `then` gets any failure."""

    def write(_: object) -> UserError | None:
        try:
            write_bytes(made_folder(path.parent) / path.name, _file_of(recording))
        except UserError as error:
            return error
        return None

    desk.save(write, then)


def own_folder(desk: Desk) -> Path:
    """Where the learner's recordings belong, so that backups and erasure reach them."""
    return made_folder(recordings_of(desk.store, desk.learner.id))


def made_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"{folder}: cannot be written: {error.strerror}") from error
    return folder


def _file_of(recording: "Recording") -> bytes:
    from eyesup.devices.leap.recording import leap_bytes
    from eyesup.signals.hands import HANDS
    from eyesup.signals.plain import to_bytes

    return leap_bytes(recording.block) if recording.block.has(*HANDS) else to_bytes(recording)
