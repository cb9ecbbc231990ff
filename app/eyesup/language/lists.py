"""The word and sentence lists that ship with the tutor."""

from functools import cache

from eyesup.files.folders import RESOURCES


@cache
def lines(name: str) -> tuple[str, ...]:
    """The lines of a list in the resources' `words` folder, without comments; none if it is absent."""
    path = RESOURCES / "words" / f"{name}.txt"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    return tuple(line for line in text.splitlines() if line and not line.startswith("#"))


@cache
def words(name: str) -> tuple[str, ...]:
    return tuple(" ".join(lines(name)).split())
