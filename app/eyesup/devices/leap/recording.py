"""Reads and writes Leap recordings: JSON Lines of the service's messages, plain or gzipped."""

import gzip
import io
import zlib
from pathlib import Path

import numpy as np

from eyesup.devices.leap.frames import GREETING, Frame, parse_frame, to_hands, to_messages
from eyesup.errors import UserError
from eyesup.files.atomic import write_bytes
from eyesup.files.text import MB, decode, read_bytes
from eyesup.signals.block import Block
from eyesup.signals.hands import Hands

LIMIT = 500 * MB  # unpacked; over half an hour of two hands as we write them
MOST_FRAMES = 500_000  # over an hour
GZIP_MAGIC = b"\x1f\x8b"
RESTART_GAP_S = 1.0  # stands for the unknown time that a restarted service was away


def is_leap_recording(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson", ".json"))


def read_leap(path: Path) -> Block:
    """The hand frames, in seconds from the first."""
    content = read_bytes(path, LIMIT)
    text = decode(_unpack(content, path) if content.startswith(GZIP_MAGIC) else content, str(path))
    frames = _parse(text, path)
    if not frames:
        raise UserError(f"{path}: holds no Leap frames")
    block = to_hands(frames).block()
    steps = np.diff(block.times, prepend=block.times[0])
    fresh = np.append(True, steps[1:] != 0)
    times = np.cumsum(np.where(steps < 0, RESTART_GAP_S, steps)).round(6)
    return Block(times, block.channels, block.values).rows(fresh)


def write_leap(path: Path, block: Block) -> None:
    content = b"\n".join([GREETING, *to_messages(Hands.of(block)), b""])
    write_bytes(path, gzip.compress(content, compresslevel=6) if path.suffix.lower() == ".gz" else content)


def _unpack(content: bytes, path: Path) -> bytes:
    try:
        with gzip.open(io.BytesIO(content)) as file:
            unpacked = file.read(LIMIT + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise UserError(f"{path}: is a damaged gzip file: {error}") from error
    if len(unpacked) > LIMIT:
        raise UserError(f"{path}: unpacks to more than the limit of {LIMIT // MB} MB")
    return unpacked


def _parse(text: str, path: Path) -> list[Frame]:
    if text.count("\n") > MOST_FRAMES:
        raise UserError(f"{path}: has more than the limit of {MOST_FRAMES:,} lines")
    frames = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip() and (frame := parse_frame(line)):
                frames.append(frame)
        except ValueError as error:
            raise UserError(f"{path}, line {number}: is not a Leap frame: {error}") from error
    return frames
