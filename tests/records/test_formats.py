"""A store of every released format opens whole. `tools/make_store_fixture.py` made each."""

import importlib
import json
import pkgutil
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

import eyesup.tutor
from eyesup.calibration import kept
from eyesup.records.database import MIGRATIONS
from eyesup.records.documents import Document
from eyesup.records.history import history_of
from eyesup.records.store import open_store, store_path
from eyesup.reports.goal import Goal

FOLDER = Path(__file__).parent / "formats"


@pytest.fixture(params=range(1, len(MIGRATIONS) + 1))
def released(request, home, monkeypatch):
    home.mkdir()
    shutil.copy(path := FOLDER / f"{request.param}.sqlite", store_path())
    monkeypatch.setenv("EYESUP_PASSPHRASE", "three green apples")
    return path


def kinds(parent=Document):
    return {kind.name: kind for kind in parent.__subclasses__()} | {
        name: kind for child in parent.__subclasses__() for name, kind in kinds(child).items()
    }


def test_commands_print_what_that_release_printed(released, cli):
    for command, printed in json.loads(released.with_suffix(".json").read_text()).items():
        assert cli(*command.split()).out.splitlines() == printed.splitlines(), command


def test_every_document_keeps_all_its_fields(released):
    for module in pkgutil.iter_modules(eyesup.tutor.__path__, "eyesup.tutor."):
        importlib.import_module(module.name)
    with closing(sqlite3.connect(store_path())) as db:
        rows = db.execute("SELECT learner, name, body FROM documents").fetchall()
    assert Goal.name + ":" in [name for _, name, _ in rows]
    with open_store() as store:
        for learner_id, address, body in rows:
            name, _, part = address.partition(":")
            found = msgspec.json.encode(store.documents.read(learner_id, kinds()[name], part))
            assert json.loads(found) == json.loads(body)


def test_imported_history_and_a_calibration_s_recording_are_still_of_use(released):
    with open_store() as store:
        learner_id = store.learners.require("Zoë").id
        assert history_of(store, learner_id)[0].keys[0].samples == 20
        calibration = kept.in_force(store, learner_id)["glasses"]
        refitted = kept.fit(store.calibrations.recording(calibration.number), [], lambda share: None)
    assert calibration.passed and refitted.summary.check.passed
