"""Writes down an unexpected error, without anything that the learner typed."""

import platform
import time
import traceback
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from eyesup.files.folders import home

LARGEST_LOG = 1_000_000


def write(error: BaseException) -> Path | None:
    """Add the error to the log, and return where that is, or None if it cannot be written."""
    path = home() / "errors.log"
    heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')} Eyes Up {version('eyesup')}, {platform.platform()}"
    try:
        if path.exists() and path.stat().st_size > LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8") as file:
            file.write("\n".join([heading, *_places(error), "", ""]))
    except OSError:
        return None
    return path


def _places(error: BaseException | None) -> Iterator[str]:
    """The kinds of error and the lines of code. Messages are left out, since they can quote any value."""
    seen: set[int] = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield f"{type(error).__module__}.{type(error).__qualname__}"
        for frame in traceback.extract_tb(error.__traceback__):
            yield f"  {'/'.join(Path(frame.filename).parts[-3:])}:{frame.lineno} in {frame.name}"
        yield from (note for note in getattr(error, "__notes__", ()) if note.startswith('  File "'))
        error = error.__cause__ or error.__context__
