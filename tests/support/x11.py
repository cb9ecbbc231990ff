"""The real program on a private X server, given real key events."""

import os
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from eyesup.records.store import Store, store_path

# An installed or standalone Eyes Up can be tried in place of this one.
PROGRAM = shlex.split(os.environ.get("EYESUP_PROGRAM", "")) or [sys.executable, "-m", "eyesup"]


def wait_for(condition, timeout_s=30):
    deadline = time.monotonic() + timeout_s
    while not (found := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return found


def stored(name="Ada"):
    """The learner's sealed attempts."""
    store = Store(store_path())
    try:
        learner = store.learners.find(name)
        return list(store.attempts.logs(learner.id)) if learner else []
    finally:
        store.close()


class Display:
    def __init__(self, number):
        self._name = f":{number}"

    @property
    def environment(self):
        return os.environ | {"DISPLAY": self._name, "QT_QPA_PLATFORM": "xcb", "LC_ALL": "C.UTF-8"}

    def run(self, *command, stdin=None):
        subprocess.run(
            command,
            env=self.environment,
            input=stdin,
            text=True,
            check=True,
            timeout=120,
            stdout=subprocess.DEVNULL,
        )

    def type(self, text, delay_ms=12):
        self.run("xdotool", "type", "--delay", str(delay_ms), "--", text.replace("\n", "\r"))

    def press(self, *keys):
        self.run("xdotool", "key", "--delay", "30", *map(str, keys))

    @contextmanager
    def tutor(self, *arguments, program=PROGRAM):
        """Yields the process once it shows a lesson, and kills it afterwards."""
        command = [*program, "practice", "--learner", "Ada", *map(str, arguments)]
        with subprocess.Popen(command, env=self.environment, stderr=subprocess.PIPE, text=True) as process:
            try:
                self.run(
                    "xdotool",
                    "search",
                    "--sync",
                    "--onlyvisible",
                    "--name",
                    "^Eyes Up$",
                    "windowfocus",
                    "--sync",
                )
                yield process
            finally:
                process.kill()
                log = store_path().parent / "errors.log"
                assert not log.exists(), log.read_text()
            assert "Traceback" not in process.stderr.read()


@contextmanager
def display():
    if not all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap"))):
        pytest.skip("needs Xvfb, xdotool and setxkbmap")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield Display(int(server.stdout.readline()))
        finally:
            server.terminate()
