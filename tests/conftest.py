"""Fixtures that all tests share."""

import io
import json
import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from eyesup.cli.main import run
from eyesup.records.store import open_store
from eyesup.tutor.desk import Desk
from support.loop import ManualLoop

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=5000, derandomize=False)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv("EYESUP_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("EYESUP_PASSPHRASE", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets, which are not part of the project."""
    folder = os.environ.get("EYESUP_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("EYESUP_DATA names no folder")
    return Path(folder)


@pytest.fixture
def store(home):
    with open_store() as opened:
        yield opened


@pytest.fixture
def desk(home):
    """A tutor with no window. `desk.loop` is a ManualLoop."""
    opened = Desk(ManualLoop(), "Ada")
    yield opened
    opened.close()


@pytest.fixture
def window(qtbot, home):
    """The real window, shown on Ada's first lesson."""
    from eyesup.ui.app import close_window, make_window

    opened = make_window("Ada", seed=1)
    opened.activateWindow()
    qtbot.waitUntil(opened.isActiveWindow)
    yield opened
    close_window(opened)
    opened.deleteLater()


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command in this process: `cli("score", path).lines`."""

    def call(*words, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8"))
        try:
            code = run([str(word) for word in words])
        except SystemExit as stop:
            code = stop.code
        return Outcome(code, *capsys.readouterr())

    return call
