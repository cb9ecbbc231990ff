"""Unpacks gzip up to a limit, keeping what a file that was cut off still holds."""

import gzip
import io
import zlib

from eyesup.errors import UserError
from eyesup.files.text import MB


def unpack(content: bytes, source: str, limit: int) -> bytes:
    """What gzip content holds, or other content as it is. A cut-off file gives its whole lines."""
    if not content.startswith(b"\x1f\x8b"):
        return content
    plain, file = bytearray(), gzip.GzipFile(fileobj=io.BytesIO(content))
    try:
        while piece := file.read1(MB):
            plain += piece
            if len(plain) > limit:
                raise UserError(f"{source}: unpacks to more than the limit of {limit / MB:g} MB")
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        # A cut one byte into a member leaves half of gzip's signature.
        if not isinstance(error, EOFError) and str(error) != "Not a gzipped file (b'\\x1f')":
            raise UserError(f"{source}: is a damaged gzip file: {error}") from error
        del plain[plain.rfind(b"\n") + 1 :]
    return bytes(plain)
