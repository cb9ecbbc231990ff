"""The one mechanism, over a class folder and over a server."""

from contextlib import closing

import pytest

from eyesup.errors import UserError
from eyesup.exchange.folder import ClassFolder
from eyesup.exchange.sync import exchange
from eyesup.lessons.place import Place
from eyesup.records import classes, corrections
from eyesup.records.assignments import Assignment, assignments_of, put_assignment, remove_assignment
from eyesup.records.erasure import erase
from eyesup.records.learners import new_id
from eyesup.records.passphrase import passphrases, set_passphrase
from eyesup.records.settings import Settings
from eyesup.tutor.school_places import carry_places
from eyesup.tutor.school_tasks import tasks
from support.school import attempt, enrol, files_holding


class Lab:
    def __init__(self, computer, open_carrier, holds):
        self.teacher, self.one, self.two = self.stores = [
            computer(name) for name in ("instructor", "lab1", "lab2")
        ]
        self.open_carrier, self.holds = open_carrier, holds
        self.school_class = enrol(self.teacher, "Ada Lovelace\nBob Noyce")
        self.ada, self.bob = classes.pupils(self.teacher, self.school_class.id)
        self.sync(*self.stores)

    def sync(self, *stores, seated=None):
        for store in stores:
            with closing(self.open_carrier(store.path.parent.name)) as carrier:
                done = exchange(store, carrier)
                done.place_arrived = carry_places(store, carrier, seated)
        return done


@pytest.fixture
def share(tmp_path):
    (tmp_path / "share").mkdir()
    return tmp_path / "share"


@pytest.fixture
def folder_lab(computer, share):
    def holds(text):
        return bool(files_holding(share, text) or list(share.rglob(f"*{text}*")))

    return Lab(computer, lambda name: ClassFolder(share, name), holds)


@pytest.fixture(params=["folder", "server"])
def lab(request, computer):
    if request.param == "folder":
        return request.getfixturevalue("folder_lab")
    school = request.getfixturevalue("school")
    tables = " UNION ALL ".join(f"SELECT t::text FROM eyesup.{t} t" for t in ("work", "places", "bulletins"))
    return Lab(computer, school.carrier, lambda text: text in str(school.query(tables)))


def test_work_goes_up_once_and_never_sideways(lab):
    lab.one.attempts.add(lab.ada.id, typed := attempt())
    lab.one.attempts.add(lab.one.learners.add("Guest").id, attempt("private"))
    assert [lab.sync(lab.one).sent, lab.sync(lab.one).sent] == [1, 0]
    assert [lab.sync(lab.teacher).received, lab.sync(lab.teacher).received] == [1, 0]
    assert lab.teacher.attempts.get(typed.id) == lab.one.attempts.get(typed.id)
    lab.sync(lab.two)
    assert lab.two.attempts.count(lab.ada.id) == 0 and not lab.holds("private")


def test_a_later_dispute_follows_its_attempt(lab):
    lab.one.attempts.add(lab.ada.id, typed := attempt(looked=True))
    lab.sync(lab.one, lab.teacher)
    lab.one.attempts.dispute(typed.id, [2, 3])
    lab.sync(lab.one, lab.teacher)
    assert [one.disputed for one in lab.teacher.attempts.logs(lab.ada.id)] == [(2, 3)]


def test_rosters_assignments_rules_and_the_lock_go_down(lab):
    put_assignment(lab.teacher, work := Assignment(new_id(), lab.school_class.id, "Week 1", text="abc"))
    classes.allow_camera(lab.teacher, lab.school_class.id, lab.ada.id, False)
    set_passphrase(lab.teacher, "three green apples")
    enrol(lab.teacher, "Ada Lovelace\nCy Young")
    lab.sync(lab.teacher, lab.one)
    assert [pupil.name for pupil in lab.one.learners.all()] == ["Ada Lovelace", "Cy Young"]
    assert assignments_of(lab.one, lab.school_class.id) == [work]
    assert not classes.camera_allowed(lab.one, lab.ada.id)
    assert passphrases(lab.one).accept("three green apples")
    remove_assignment(lab.teacher, work.id)
    lab.sync(lab.teacher, lab.one)
    assert tasks(lab.one, lab.ada.id) == []


def test_a_place_follows_its_pupil_and_loses_no_unlock(lab):
    lab.one.documents.write(lab.ada.id, Place(unlocked="ei", goal_wpm=18), "us")
    lab.one.documents.write(lab.ada.id, Settings(theme="dark"))
    lab.two.documents.write(lab.ada.id, Place(unlocked="r"), "us")
    lab.sync(lab.one)
    assert lab.sync(lab.two, seated=lab.ada.id).place_arrived
    assert lab.two.documents.read(lab.ada.id, Place, "us") == Place(unlocked="eir", goal_wpm=18)
    assert lab.two.documents.read(lab.ada.id, Settings).theme == "dark"
    lab.two.documents.write(lab.ada.id, Settings(theme="light"))
    lab.sync(lab.two, lab.one, seated=lab.ada.id)
    assert lab.one.documents.read(lab.ada.id, Settings).theme == "light"
    assert not lab.sync(lab.one, seated=lab.ada.id).place_arrived


def test_changing_seats_gives_no_extra_try_at_a_test(lab):
    put_assignment(
        lab.teacher, test := Assignment(new_id(), lab.school_class.id, "Test", text="abc", test=True)
    )
    lab.sync(lab.teacher, lab.one)
    lab.one.attempts.add(lab.ada.id, attempt("ab", assignment=test.id, unfinished=True))
    lab.sync(lab.one, lab.two, seated=lab.ada.id)
    assert [task.tries_left for task in tasks(lab.two, lab.ada.id)] == [0]


def test_an_erasure_reaches_the_carrier_and_every_computer(lab):
    lab.one.attempts.add(lab.ada.id, attempt("zebra crossing"))
    lab.one.documents.write(lab.ada.id, Place(unlocked="qzx"), "us")
    lab.sync(lab.one, lab.teacher)
    lab.two.attempts.add(lab.ada.id, attempt("zebra, not yet sent"))
    erase(lab.teacher, [lab.ada.id])
    lab.sync(lab.teacher, lab.two, lab.one, lab.teacher)
    for trace in ("zebra", "Lovelace", "qzx"):
        assert not lab.holds(trace)
        assert not any(files_holding(store.path.parent, trace) for store in lab.stores)


def test_a_moved_sitting_stays_moved_and_is_erased_with_its_new_owner(lab):
    lab.one.attempts.add(lab.ada.id, typed := attempt("zebra crossing"))
    lab.sync(lab.one, lab.teacher)
    corrections.move_attempts(lab.teacher, [typed.id], lab.bob.id)
    lab.sync(lab.one, lab.teacher)
    assert [lab.teacher.attempts.count(pupil.id) for pupil in (lab.ada, lab.bob)] == [0, 1]
    erase(lab.teacher, [lab.bob.id])
    lab.sync(lab.teacher, lab.one, lab.teacher)
    assert not lab.holds("zebra") and not any(store.attempts.has(typed.id) for store in lab.stores)


def test_work_of_a_merged_pupil_reaches_the_one_who_is_kept(lab):
    lab.one.attempts.add(lab.bob.id, attempt())
    lab.sync(lab.one)
    lab.two.attempts.add(lab.bob.id, attempt())
    corrections.merge(lab.teacher, lab.bob, lab.ada)
    lab.sync(lab.teacher, lab.two, lab.teacher)
    assert lab.teacher.attempts.count(lab.ada.id) == 2


def test_a_folder_that_is_away_is_not_made_and_sending_resumes(folder_lab, share):
    folder_lab.one.attempts.add(folder_lab.ada.id, attempt())
    away = share.rename(share.with_name("away"))
    with pytest.raises(UserError, match="class folder cannot be used"):
        folder_lab.sync(folder_lab.one)
    away.rename(share)
    assert folder_lab.sync(folder_lab.one, folder_lab.teacher).received == 1


def test_an_inbox_gives_only_sound_work_of_rostered_pupils(folder_lab, share):
    lab, inbox = folder_lab, share / "inbox" / "lab1"
    lab.one.attempts.add(lab.ada.id, attempt())
    lab.sync(lab.one)
    [sent] = inbox.iterdir()
    [bulletin] = (share / "outbox").iterdir()
    (inbox / f"{new_id()}.{'a' * 32}.json").write_bytes(sent.read_bytes())
    (inbox / f"{lab.bob.id}.{'b' * 32}.json").write_bytes(sent.read_bytes()[:40])
    (inbox / f"{lab.bob.id}.{'c' * 32}.json").write_text(
        bulletin.read_text().replace("[]", f'["{lab.ada.id}"]')
    )
    (share / "places" / f"{lab.bob.id}.json").write_text('{"settings:": {"theme": 7}}')
    done = lab.sync(lab.teacher, seated=lab.bob.id)
    assert (done.received, len(done.problems)) == (1, 2)
    assert lab.teacher.learners.all() == [lab.ada, lab.bob]
