import sqlite3
from contextlib import closing

import pytest

from eyesup.errors import UserError
from eyesup.practice.log import SIMULATED
from eyesup.records import database
from eyesup.records.settings import Settings
from eyesup.records.store import Store, open_store, store_path
from support.transcripts import typed


def test_a_store_from_a_newer_release_is_refused_untouched(cli, home):
    with open_store() as store:
        store.db.execute("PRAGMA user_version = 99")
    before = store_path().read_bytes()
    code, _, err = cli("export", "--learner", "Ada")
    assert (code, store_path().read_bytes()) == (2, before)
    assert "newer Eyes Up" in err


def test_a_damaged_store_is_named_and_kept(cli, home):
    home.mkdir()
    store_path().write_bytes(b"not a database" * 500)
    code, _, err = cli("export", "--learner", "Ada")
    assert (code, store_path().read_bytes()) == (2, b"not a database" * 500)
    assert "damaged" in err


@pytest.mark.parametrize("sound", [True, False])
def test_a_migration_is_whole_or_does_not_happen(home, tmp_path, monkeypatch, sound):
    with open_store() as store:
        store.attempts.add(store.learners.add("Ada").id, typed("one"))
    script = tmp_path / "next.sql"
    script.write_text("CREATE TABLE added (a);\n" + ("" if sound else "SELECT * FROM missing;\n"))
    version = len(database.MIGRATIONS)
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, (str(script),)])
    if sound:
        Store(store_path()).close()
    else:
        with pytest.raises(sqlite3.OperationalError):
            Store(store_path())
    with closing(sqlite3.connect(store_path())) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (version + sound,)
        assert db.execute("SELECT count(*) FROM sqlite_master WHERE name = 'added'").fetchone() == (sound,)
        assert db.execute("SELECT count(*) FROM attempts").fetchone() == (1,)


def test_a_name_that_two_share_is_refused_and_an_id_is_not(store):
    first, _ = store.learners.add("Sam"), store.learners.add("Sam")
    with pytest.raises(UserError, match="Sam"):
        store.learners.require("Sam")
    assert store.learners.require(first.id) == first


def test_settings_belong_to_one_learner(store):
    ada, ben = store.learners.add("Ada"), store.learners.add("Ben")
    store.documents.write(ada.id, Settings(layout="de"))
    assert [store.documents.read(one.id, Settings).layout for one in (ada, ben)] == ["de", "us"]


def test_verdicts_of_simulated_glasses_stay_out_of_the_learners_figures(store):
    ada = store.learners.add("Ada")
    store.attempts.add(ada.id, typed("one two", looked="..LL...", sensor=SIMULATED))
    assert store.attempts.summaries(ada.id)[0].measures.looks is None


def test_a_dispute_changes_the_figures_and_not_the_log(store):
    ada, attempt = store.learners.add("Ada"), typed("one two", looked="..LL...", id="a")
    store.attempts.add(ada.id, attempt)
    store.attempts.dispute("a", [2, 3])
    assert store.attempts.summaries(ada.id)[0].measures.score == 7
    assert (store.attempts.get("a").events, store.attempts.disputed_looks(ada.id)) == (attempt.events, 1)
