"""Computers of a school, each with a store of its own, and a throw-away PostgreSQL server."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from eyesup.exchange.importing import import_files
from eyesup.practice.log import Attempt, Event
from eyesup.records import classes
from eyesup.records.learners import new_id

MONDAY = datetime(2027, 1, 4, 9, tzinfo=UTC)
ADMIN_PASSWORD = "only for this test"


def attempt(text="the quick fox", *, typed=None, wpm=30, minute=0, looked=None, **facts):
    events = (Event(12_000 / wpm * i, key, looked=looked) for i, key in enumerate(typed or text))
    return Attempt(text, tuple(events), id=new_id(), started=MONDAY + timedelta(minutes=minute), **facts)


def enrol(store, text, class_name="5B"):
    """Import this roster, and return the class."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "roster.csv")).write_text(text, encoding="utf-8")
        import_files(store, [path], class_name=class_name)
    return classes.find_class(store, class_name)


def names(store, class_name="5B"):
    return [pupil.name for pupil in classes.pupils(store, classes.find_class(store, class_name).id)]


def files_holding(folder, text):
    return [path for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


def postgres_programs():
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    if not found and (on_path := shutil.which("pg_ctl")):
        found = [Path(on_path).resolve()]
    return found[-1].parent if found and os.name == "posix" else None


class Postgres:
    """Listens on loopback only, and demands passwords."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="eyesup-postgres-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # it will not run as root
        self._process = None
        (self.folder / "password").write_text(ADMIN_PASSWORD)
        if self._user:
            shutil.chown(self.folder, self._user)
        with closing(socket.socket()) as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        options = ["-D", "data", "-U", "admin", "--pwfile", "password", "-A", "scram-sha-256", "--no-sync"]
        assert self._run("initdb", *options).wait() == 0
        self.start()

    def address(self, database, user=""):
        return f"postgresql://{user and user + '@'}127.0.0.1:{self.port}/{database}"

    def start(self):
        settings = [f"--port={self.port}", "--listen_addresses=127.0.0.1", "--unix_socket_directories="]
        deadline_s = time.monotonic() + 120
        while time.monotonic() < deadline_s:
            if self._process is None or self._process.poll() is not None:  # a killed one's children linger
                self._process = self._run("postgres", "-D", "data", "--fsync=off", *settings)
            if self._run("pg_isready", "-h", "127.0.0.1", "-p", str(self.port)).wait() == 0:
                return
            time.sleep(0.05)
        raise TimeoutError("PostgreSQL did not start")

    def kill(self):
        """End it and its connections as a crash would."""
        children = subprocess.run(["ps", "-A", "-o", "ppid=,pid="], capture_output=True, text=True).stdout
        ours = [
            int(pid)
            for parent, pid in map(str.split, children.splitlines())
            if int(parent) == self._process.pid
        ]
        self._process.kill()
        for pid in ours:
            try:
                os.kill(pid, 9)
            except ProcessLookupError:
                continue
        self._process.wait()

    def close(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate").wait()
        self._process.wait()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(
            [postgres_programs() / program, *arguments], cwd=self.folder, user=self._user, **quiet
        )
