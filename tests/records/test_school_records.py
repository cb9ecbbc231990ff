"""Assignments, the passphrase, corrections, erasure and backups."""

import zipfile
from datetime import date

import pytest

from eyesup.errors import UserError
from eyesup.records import classes, corrections
from eyesup.records.assignments import Adjustment, Assignment, assignments_of, put_assignment, standings
from eyesup.records.backup import back_up, back_up_daily, latest_backup, restore
from eyesup.records.learners import new_id
from eyesup.records.passphrase import set_passphrase
from support.school import attempt, enrol, files_holding, names

DAY = 24 * 60


@pytest.fixture
def pupils(store):
    return classes.pupils(store, enrol(store, "Ada Lovelace\nBob Noyce\nCy Young").id)


def assign(store, **fields):
    put_assignment(
        store, made := Assignment(new_id(), classes.find_class(store, "5B").id, "Week 1", **fields)
    )
    return made


def words(store, assignment):
    return [standing.word for standing in standings(store, assignment).values()]


def test_goals_due_dates_and_adjustments(store, pupils):
    ada, bob, cy = pupils
    work = assign(store, goal_wpm=25, due=date(2027, 1, 4), adjustments={bob.id: Adjustment(goal_wpm=15)})
    for pupil in (ada, bob):
        store.attempts.add(pupil.id, attempt(wpm=20, assignment=work.id))
    store.attempts.add(cy.id, attempt(wpm=90))
    assert words(store, work) == ["started", "finished", "not started"]
    store.attempts.add(ada.id, attempt(wpm=25, minute=DAY, assignment=work.id))
    assert words(store, work)[0] == "late"


def test_only_the_first_tries_of_a_test_count(store, pupils):
    test = assign(store, test=True, tries=2, only=(pupils[0].id,))
    for minute, (wpm, unfinished) in enumerate([(80, True), (30, False), (60, False)]):
        store.attempts.add(
            pupils[0].id, attempt(wpm=wpm, minute=minute, unfinished=unfinished, assignment=test.id)
        )
    [standing] = standings(store, test).values()
    assert (standing.word, standing.tries, round(standing.wpm)) == ("finished", 2, 30)


def test_glances_count_only_when_asked_and_measured(store, pupils):
    for goal, expected in ((0, ["finished", "finished"]), (0.9, ["started", "finished"])):
        work = assign(store, goal_eyes_up=goal)
        store.attempts.add(pupils[0].id, attempt(looked=True, assignment=work.id))
        store.attempts.add(pupils[1].id, attempt(assignment=work.id))
        assert words(store, work)[:2] == expected


def test_a_passphrase_guards_the_commands_and_is_not_stored(store, pupils, cli, monkeypatch, home, tmp_path):
    set_passphrase(store, "three green apples")
    for command in (
        ["learner", "erase", "Cy Young", "--yes"],
        ["backup", tmp_path / "b"],
        ["export", "--learner", "Cy Young"],
    ):
        assert "EYESUP_PASSPHRASE" in cli(*command).err
    for given, code in (("four red pears", 2), ("three green apples", 0)):
        monkeypatch.setenv("EYESUP_PASSPHRASE", given)
        assert cli("learner", "rename", "Cy Young", "Cyrus").code == code
    assert not files_holding(home, "apples")


def test_merging_keeps_attempts_recordings_and_assignments(store, pupils, cli):
    ada, bob, _ = pupils
    work = assign(store, only=(bob.id,))
    for pupil in (ada, bob):
        store.attempts.add(pupil.id, attempt())
        corrections.recordings_of(store, pupil.id).mkdir(parents=True)
        (corrections.recordings_of(store, pupil.id) / "first.csv").write_text(pupil.name)
    assert cli("learner", "merge", "Bob Noyce", "Ada Lovelace").code == 0
    assert (names(store), store.attempts.count(ada.id)) == (["Ada Lovelace", "Cy Young"], 2)
    assert len(list(corrections.recordings_of(store, ada.id).iterdir())) == 2
    assert assignments_of(store, work.class_id)[0].only == (ada.id,)


def test_archiving_can_be_undone(store, pupils, cli):
    enrol(store, "Ada Lovelace\nBob Noyce")
    cli("learner", "archive", "Ada Lovelace")
    cli("learner", "archive", "Cy Young", "--undo")
    assert names(store) == ["Bob Noyce", "Cy Young"]


def test_a_break_divides_sittings(store, pupils):
    for minute in (0, 5, 10, 60):
        store.attempts.add(pupils[0].id, attempt(minute=minute))
    assert [len(one.attempt_ids) for one in corrections.sittings(store, pupils[0].id)] == [1, 3]


def test_erasure_leaves_no_byte_behind_and_outlasts_a_restore(store, pupils, cli, home, tmp_path):
    ada, bob, _ = pupils
    assign(store, only=(ada.id,))
    store.attempts.add(ada.id, attempt("zebra crossing"))
    store.attempts.add(bob.id, attempt())
    corrections.recordings_of(store, ada.id).mkdir(parents=True)
    (corrections.recordings_of(store, ada.id) / "first.csv").write_text("zebra")
    back_up(store, carried_off := tmp_path / "all.zip")
    back_up_daily(store)
    (home / "backups" / "earlier.damaged").write_text("zebra")
    restore(store, carried_off)  # which leaves a copy among the automatic backups
    assert cli("learner", "erase", "Ada Lovelace").code == 2
    for command in (["learner", "erase", "Ada Lovelace", "--yes"], ["restore", carried_off]):
        assert cli(*command).code == 0
        assert files_holding(home, "zebra") == files_holding(home, "Lovelace") == []
        assert store.attempts.count(bob.id) == 1


def test_a_backup_brings_everything_to_a_new_computer(store, pupils, cli, tmp_path, monkeypatch):
    store.attempts.add(pupils[0].id, attempt())
    corrections.recordings_of(store, pupils[0].id).mkdir(parents=True)
    (corrections.recordings_of(store, pupils[0].id) / "first.csv").write_text("time,pitch")
    before = cli("learner", "list", "--class", "5B").lines
    cli("backup", tmp_path / "all.zip")
    monkeypatch.setenv("EYESUP_HOME", str(tmp_path / "new"))
    assert cli("restore", tmp_path / "all.zip").code == 0
    assert cli("learner", "list", "--class", "5B").lines == before
    assert files_holding(tmp_path / "new", "time,pitch")


def test_a_week_of_daily_backups_is_kept_and_one_replaces_a_damaged_store(store, pupils, cli, home):
    (home / "backups").mkdir()
    for day in range(1, 10):
        (home / "backups" / f"daily-2020-01-0{day}.sqlite").touch()
    back_up_daily(store)
    assert len(list((home / "backups").iterdir())) == 7
    store.db.close()
    store.path.write_bytes(b"not a store" * 100)
    assert cli("learner", "list").code == 2
    assert cli("restore", latest_backup(home)).code == 0
    assert len(cli("learner", "list").lines) == 3 and files_holding(home / "backups", "not a store")


def test_a_bad_backup_changes_nothing(store, pupils, tmp_path):
    back_up(store, whole := tmp_path / "all.zip")
    (cut := tmp_path / "cut.zip").write_bytes(whole.read_bytes()[:-40])
    with zipfile.ZipFile(hollow := tmp_path / "hollow.zip", "w") as archive:
        archive.writestr("eyesup.sqlite", "")
    for path in (cut, hollow, tmp_path / "missing.zip"):
        with pytest.raises(UserError, match=path.name):
            restore(store, path)
    assert len(names(store)) == 3
