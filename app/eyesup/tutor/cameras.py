"""Gets the webcam ready, as a job: fetches its models if need be, and lists the cameras."""

import signal
import sys
from pathlib import Path

from eyesup.devices.camera import models
from eyesup.tutor.jobs import Progress


def is_prepared() -> bool:
    """Quick, since it reads no file."""
    return all((models.folder() / name).is_file() for name in models.SHA256)


def prepare(progress: Progress, source: Path | None = None) -> dict[str, str]:
    """The title of each camera by its spec, the default one first."""
    models.require_runtime()
    if source:
        models.install_from(source)
    elif not models.has_models():
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that Cancel also stops pip, and tidies up
        models.fetch(progress)
    from eyesup.devices.camera.capture import list_cameras

    return {
        f"camera:{camera.id}" if index else "camera": camera.title
        for index, camera in enumerate(list_cameras())
    }
