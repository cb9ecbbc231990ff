"""Reads a recording in any format that a device or its maker writes."""

from pathlib import Path

from eyesup.devices.camera.models import require_runtime
from eyesup.devices.leap.recording import is_leap_text, parse_leap
from eyesup.devices.meme.logger import is_logger_text, parse_logger
from eyesup.errors import UserError
from eyesup.files.compressed import unpack
from eyesup.files.text import MB, decode, read_bytes
from eyesup.signals.plain import parse_plain
from eyesup.signals.recording import Recording

LIMIT = 200 * MB  # about five hours of the glasses at 100 Hz
VIDEO_SUFFIXES = {".avi", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".ogv", ".webm", ".wmv"}


def is_video(path: Path) -> bool:
    return path.suffix.lower() in VIDEO_SUFFIXES


def read_recording(path: Path) -> Recording:
    """A plain recording, a Data Logger file, Leap frames or a video, timed from its first sample."""
    if is_video(path):
        require_runtime()
        from eyesup.devices.camera.footage import read_video

        return Recording(read_video(path))
    source = str(path)
    text = decode(unpack(read_bytes(path, LIMIT), source, LIMIT), source)
    if is_leap_text(text):
        return Recording(parse_leap(text, source))
    if is_logger_text(text):
        return parse_logger(text, source)
    if "eyeMoveUp" in text[:1000]:
        raise UserError(f"{source}: is from the consumer JINS MEME; only the ES_R model is supported")
    return parse_plain(text, source)
