"""Reads a user's file as bytes or as text, up to a limit."""

from pathlib import Path

from eyesup.errors import UserError

MB = 1_000_000
# What editors and spreadsheets write for the languages that have lessons. Each further code page
# makes a short file likelier to be misread.
ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp932"),
]
ODDS: dict[str | None, float] = {"cp1252": 1.75}  # a list of Western names fits cp1250 about as well


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe has no size, so the read is bounded as well.
            content = None if path.stat().st_size > limit else file.read(limit + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror or error}") from error
    if content is None or len(content) > limit:
        raise UserError(f"{path}: is larger than the limit of {limit / MB:g} MB")
    return content


def decode(content: bytes, source: str) -> str:
    """The text of these bytes, with no byte-order mark and every line ended by a line feed."""
    if content.isascii() and b"\0" not in content:  # loading chardet would double most commands' time
        return _with_line_feeds(content.decode())
    import chardet

    guesses = chardet.detect_all(
        content,
        ignore_threshold=True,
        include_encodings=ENCODINGS,
        max_bytes=len(content) or 1,
        compat_names=False,
        no_match_encoding=None,
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * ODDS.get(guess["encoding"], 1))
    encoding = best["encoding"]
    if encoding is None or "\0" in (text := content.decode(encoding, errors="replace")):
        raise UserError(f"{source}: is not a text file; save it as plain text in UTF-8")
    return _with_line_feeds(text.removeprefix("\ufeff"))


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), str(path))
