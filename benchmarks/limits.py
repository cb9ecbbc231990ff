"""Gives each reader a file at its limit and one past it, under a cap on memory and time. For Linux."""

import gzip
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from timing import show

from eyesup.devices.recordings import LIMIT as RECORDING_LIMIT
from eyesup.exchange.roster import MOST_PUPILS
from eyesup.exchange.sheets import TABLE_LIMIT
from eyesup.lessons.books import TEXT_LIMIT
from eyesup.practice.log import LOG_LIMIT, MOST_CHARACTERS

MEMORY_CAP, TIME_CAP_S = 4 * 2**30, 180


def attempt(length: int) -> bytes:
    text = ("the quick brown fox " * length)[:length]
    events = [{"t": 200 * at, "text": key if at % 17 else "#"} for at, key in enumerate(text)]
    return json.dumps({"target": text, "events": events}).encode() + b"\n"


def recording(size: int) -> bytes:
    row = "%09.2f" + ",-0.123456" * 6 + ",-123" * 4 + "\n"
    header = "time,acc_x,acc_y,acc_z,gyro_x,gyro_y,gyro_z,eog_l,eog_r,eog_h,eog_v\n"
    return (header + "".join(row % (at / 100) for at in range(size // len(row % 0) - 1))).encode()


def roster(rows: int) -> bytes:
    return "".join(["id,name,class\n", *(f"{n},Pupil {n},C{n // 30}\n" for n in range(rows))]).encode()


def zipped(size: int) -> bytes:
    with tempfile.TemporaryFile() as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("users.csv", b"a" * size)
        file.seek(0)
        return file.read()


def filled(piece: bytes, size: int) -> bytes:
    return piece * (size // len(piece))


CASES = (  # a title, the command, the file's name and content, and the exit code that is due
    ("own text at the limit", "lesson --text", "a.txt", lambda: filled(b"Some words. ", TEXT_LIMIT), 0),
    ("own text past it", "lesson --text", "a.txt", lambda: b"a" * (TEXT_LIMIT + 1), 2),
    ("the longest attempt", "score", "a.jsonl", lambda: attempt(MOST_CHARACTERS), 0),
    ("a longer one", "score", "a.jsonl", lambda: attempt(MOST_CHARACTERS + 1), 2),
    ("a log at the limit", "score", "a.jsonl", lambda: filled(attempt(150), LOG_LIMIT), 0),
    ("a log past it", "score", "a.jsonl", lambda: b"a" * (LOG_LIMIT + 1), 2),
    ("deeply nested JSON", "import --learner A", "a.json", lambda: b"[" * 10**6, 2),
    ("a recording at the limit", "inspect", "a.csv", lambda: recording(RECORDING_LIMIT), 0),
    ("a gzip bomb", "inspect", "a.csv.gz", lambda: gzip.compress(b"0" * 2 * RECORDING_LIMIT, 1), 2),
    ("the longest roster", "import", "a.csv", lambda: roster(MOST_PUPILS), 0),
    ("a longer one", "import", "a.csv", lambda: roster(MOST_PUPILS + 1), 2),
    ("a zip bomb", "import", "a.zip", lambda: zipped(4 * TABLE_LIMIT), 2),
)


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (TIME_CAP_S, TIME_CAP_S))


def main() -> int:
    wrong = 0
    for title, words, name, content, due in CASES:
        with tempfile.TemporaryDirectory() as os.environ["EYESUP_HOME"]:
            (path := Path(os.environ["EYESUP_HOME"], name)).write_bytes(content())
            began, whole = time.perf_counter(), [sys.executable, "-m", "eyesup", *words.split(), path]
            done = subprocess.run(whole, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=cap)
            wrong += done.returncode != due
            said = done.stderr.decode().rpartition(name)[2].strip()[-70:]
            show(title, f"exit {done.returncode} in {time.perf_counter() - began:.1f} s", said)
    return wrong


if __name__ == "__main__":
    sys.exit(main())
