"""Kills a process at random moments while it saves, imports or migrates, and checks the store each time.

    kills.py [KILLS]

Each child reports what it has been told is saved. After each kill the store must open, pass SQLite's
integrity check, hold all that was reported, and hold each import whole or not at all.
"""

import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from history import simulate
from msgspec.structs import replace

from eyesup.cli.main import run
from eyesup.files.folders import home
from eyesup.practice.log import encode
from eyesup.records import database
from eyesup.records.learners import new_id
from eyesup.records.store import open_store
from eyesup.tutor.desk import Desk

ATTEMPT = simulate(0, 0.5, random.Random(0))
BATCH = 100
LONGEST_RUN_S = 0.25
# Stands for a later release's migration: it rewrites a table, and can be run any number of times.
MIGRATION = """ALTER TABLE logs ADD COLUMN added;
UPDATE logs SET added = length(log) WHERE attempt % 20 = 0;
ALTER TABLE logs DROP COLUMN added;
"""


class AtOnce:
    def post(self, call):
        call()


def keep_saving(report=print, rest_s=0.0):
    desk = Desk(AtOnce(), "Saver")
    report("ready")
    while True:
        attempt = replace(ATTEMPT, id=new_id())
        desk.save(lambda store, attempt=attempt: store.drafts.put(desk.learner.id, attempt))
        desk.save_attempt(attempt)
        assert desk.writer.flush()
        report(attempt.id)
        time.sleep(rest_s)


def keep_importing():
    path = home() / "batch.jsonl"
    print("ready")
    while True:
        batch = [replace(ATTEMPT, id=new_id()) for _ in range(BATCH)]
        path.write_bytes(b"\n".join(map(encode, batch)))
        assert run(["import", str(path), "--learner", "Importer"]) == 0
        print(batch[-1].id)


def keep_migrating():
    print("ready")
    while True:
        with open_store():
            database.MIGRATIONS.append((str(home() / "migration.sql"),))


def kill_one(work, rng):
    """The ids that the child reported before it was killed."""
    command = [sys.executable, "-u", __file__, f"--{work}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as child:
        assert child.stdout.readline() == "ready\n"
        time.sleep(rng.uniform(0, LONGEST_RUN_S))
        assert child.poll() is None, "the child ended by itself"
        child.kill()
        return [line.strip() for line in child.stdout if len(line) == len(new_id()) + 1]


def check(saved):
    with closing(sqlite3.connect(home() / "eyesup.sqlite")) as db:
        columns = [row[1] for row in db.execute("PRAGMA table_info(logs)")]
        assert "added" not in columns, "a migration was left half done"
        # The stand-in changes nothing, so its versions are taken back. A store killed at birth stays at 0.
        version = min(db.execute("PRAGMA user_version").fetchone()[0], len(database.MIGRATIONS))
        db.execute(f"PRAGMA user_version = {version}")
    with open_store() as store:
        assert store.db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        held = {row[0] for row in store.db.execute("SELECT id FROM attempts JOIN logs ON attempt = number")}
        assert held >= set(saved), "a saved attempt is missing"
        importer = store.learners.find("Importer")
        assert not importer or store.attempts.count(importer.id) % BATCH == 0, "an import was left half done"
        return len(held)


def main(kills):
    rng, done, attempts = random.Random(1), Counter(), 0
    for start in range(0, kills, 20):  # a fresh store now and then keeps each check quick
        with tempfile.TemporaryDirectory() as folder:
            os.environ["EYESUP_HOME"] = folder
            Path(folder, "migration.sql").write_text(MIGRATION)
            saved = []
            for number in range(start, min(start + 20, kills)):
                work = ("saving", "importing", "migrating")[number % 3]
                saved += kill_one(work, rng)
                held = check(saved)
                done[work] += 1
            attempts += held
    print(f"{kills} kills ({dict(done)}): the store opened each time, with all of {attempts} attempts")


if __name__ == "__main__":
    works = {"--saving": keep_saving, "--importing": keep_importing, "--migrating": keep_migrating}
    works["--keep-saving"] = lambda: keep_saving(lambda _: None, rest_s=0.05)
    word = sys.argv[1] if sys.argv[1:] else "200"
    works[word]() if word in works else main(int(word))
