"""An instructor and pupils at the real window."""

from contextlib import closing

import pytest
from PySide6.QtTest import QTest

from eyesup.exchange.folder import ClassFolder
from eyesup.exchange.link import Link, write_link
from eyesup.exchange.sync import exchange
from eyesup.lessons.place import Place, Rules
from eyesup.records import classes
from eyesup.records.assignments import Assignment, assignments_of, put_assignment, standings
from eyesup.records.history import history_of
from eyesup.records.learners import new_id
from eyesup.records.passphrase import set_passphrase
from eyesup.records.store import Store
from eyesup.tutor.school_places import carry_places
from eyesup.ui.school import actions
from eyesup.ui.school.office import office
from eyesup.ui.school.seat import IDLE_S, Doorman, attach
from support.school import attempt, enrol, files_holding, names
from support.user import User

PHRASE = "three green apples"
ROSTER = "id,name\n101,Ada Lovelace\n102,Bob Noyce\n103,<b>Cy</b> & Co"


@pytest.fixture
def user(window, qtbot, monkeypatch):
    return User(window, qtbot, monkeypatch)


@pytest.fixture
def five_b(store, window):
    return enrol(store, ROSTER)


def test_the_first_roster_is_previewed_and_brings_a_passphrase(user, window, store, tmp_path):
    window.show_screen("class")
    actions.import_files(window)
    (path := tmp_path / "5B.csv").write_text(ROSTER + "\n101,Eve")
    user.will_choose(path)
    user.press("Choose files…")
    user.sees("line 5: the id 101 already belongs to Ada Lovelace")
    path.write_text(ROSTER)
    user.press("Choose files…")
    assert user.rows("Preview")[0] == ["<b>Cy</b> & Co", "5B", "new"] and not classes.all_classes(store)
    user.press(
        "Import",
        ({"New passphrase": PHRASE, "Once more": "another"}, "Set it"),
        ({"New passphrase": PHRASE, "Once more": PHRASE}, "Set it"),
    )
    user.wait(lambda: office(window).has_passphrase)
    assert len(names(store)) == 3 and office(window).is_open

    window.show_screen("practice")
    window.show_screen("class")
    user.keys("a guess\n")
    user.sees("That is not the passphrase.")
    user.keys(PHRASE + "\n")
    user.find("Manage")


def test_a_class_is_typed_in_and_looked_after(user, window, store):
    window.show_screen("class")
    actions.new_class(window)
    user.fill({"Name of the class": "5B", "Pupils": "Bob Noyce\nCy Young"})
    user.press("Make the class", ({}, "Not now"))
    user.press("Manage")
    user.press("Camera")
    user.wait(lambda: not classes.camera_allowed(store, store.learners.require("Bob Noyce").id))
    user.press("Take out")
    user.press("Add…", ({"Learner": "Ada"}, "Add"))
    user.wait(lambda: names(store) == ["Ada", "Cy Young"])
    user.press("Allow cameras")
    user.fill({"Blocked words": "Dog, cat"})
    window.pop()
    user.wait(lambda: window.desk.read(Rules).blocked_words)
    assert window.desk.read(Rules).blocked_words == ("cat", "dog") and not window.desk.sensing.camera_allowed


def test_a_test_is_set_and_adjusted(user, window, store, five_b):
    window.show_screen("class")
    actions.assign_drill(window, five_b.id, "qz", [store.learners.require("101").id])
    user.press("Assign")
    window.view("class").view.tabs.go("Assignments")
    user.press("New assignment")
    user.press("Assign")
    user.sees("Give the assignment a title.")
    user.press("A test")
    user.press("Due on")
    user.fill({"Title": "Friday", "Lesson": "Common words", "Speed goal": 25, "Time limit": 60, "Tries": 2})
    user.press("Assign")
    user.wait(lambda: len(user.rows("Assignments")) == 2)
    drill, test = assignments_of(store, five_b.id)
    assert (drill.keys, len(drill.only), test.tries, len(test.text) >= 720) == ("qz", 1, 2, True)

    store.attempts.add(store.learners.require("101").id, attempt(wpm=20, assignment=test.id))
    user.find("Assignments").choose(test.id)
    user.find("Who has finished").choose(store.learners.require("101").id)
    user.press("Adjust for this pupil…", ({"Speed goal": 15}, "Save"))
    user.wait(lambda: user.rows("Assignments")[0][2] == "1 of 3")
    assert user.rows("Who has finished")[1][:4] == ["Ada Lovelace", "finished (adjusted)", "1", "20"]
    user.press("Edit…")
    user.press("Save")
    window.desk.writer.flush()
    assert assignments_of(store, five_b.id)[1].text == test.text


def test_a_sitting_is_moved_and_a_seated_pupil_is_merged_and_erased(user, window, store, five_b, home):
    ada, bob = map(store.learners.require, ("101", "102"))
    store.attempts.add(ada.id, attempt("zebra crossing"))
    window.desk.seat(bob)
    window.show_screen("class")
    actions.manage_learner(window, ada.id)
    user.press("Move to another pupil…", ({"Learner": "Bob Noyce"}, "Move"))
    user.wait(lambda: store.attempts.count(bob.id) == 1)
    user.press("Merge into…", ({"Learner": "Bob Noyce"}, "Merge"))
    user.wait(lambda: not window.pages)
    actions.manage_learner(window, bob.id)
    user.press("Erase…", ({}, "Erase"))
    user.sees("Bob Noyce is erased.")
    assert not files_holding(home, "zebra") and len(names(store)) == 1
    window.show_screen("practice")
    assert window.top_bar.title.text() == "Who is typing?"


def test_a_wiped_lab_computer_needs_only_its_settings_file(user, window, tmp_path):
    (share := tmp_path / "share").mkdir()
    with closing(Store(tmp_path / "teacher" / "eyesup.sqlite")) as teacher:
        school_class, bob = enrol(teacher, ROSTER), teacher.learners.require("102")
        test = Assignment(new_id(), school_class.id, "Friday", text="a red fox", test=True, goal_accuracy=0.9)
        put_assignment(teacher, test)
        set_passphrase(teacher, PHRASE)
        teacher.documents.write(bob.id, Place(unlocked="eirtq"), "us")
        exchange(teacher, ClassFolder(share, "teacher"))
        carry_places(teacher, ClassFolder(share, "teacher"), None)

        write_link(Link.to(str(share)))
        attach(window, ask=True)
        user.wait(lambda: user.find("Your name").count() == 3)
        user.keys("\nbo\n")
        assert window.top_bar.learner.text() == "Bob Noyce" and not office(window).is_open
        user.wait(lambda: "q" in window.desk.read(Place, "us").unlocked)
        user.press("Start: Friday")
        for key in "a red fox":
            user.keys(key)
            QTest.qWait(70)  # a faster typist would not be believed
        user.sees("Friday: finished.")
        user.wait(lambda: office(window).seat.last.sent)
        exchange(teacher, ClassFolder(share, "teacher"))
        assert standings(teacher, test)[bob.id].finished
    user.press("Assignments")
    user.sees("Tries left: 0")

    window.desk.active_s -= IDLE_S + 1
    window.findChild(Doorman).check_idleness()
    assert [page.windowTitle() for page in window.pages] == ["Who is typing?"] and not window.rail.isEnabled()
    user.press("I am the instructor")
    user.find("Passphrase")
    window.show_screen("progress")
    assert window.top_bar.title.text() == "Who is typing?"


def test_a_folder_is_connected_and_an_outage_is_told(user, window, five_b, tmp_path):
    (share := tmp_path / "share").mkdir()
    window.show_screen("class")
    user.press("Computers")
    user.will_choose(share)
    user.press("Use a folder…")
    user.sees("Up to date.")
    assert files_holding(share / "outbox", "Bob Noyce")
    share.rename(tmp_path / "away")
    user.press("Exchange now")
    user.sees("the class folder cannot be used")


def test_own_data_goes_out_and_comes_back_behind_the_passphrase(user, window, store, tmp_path):
    set_passphrase(store, PHRASE)
    ada = window.desk.learner
    store.attempts.add(ada.id, attempt("zebra crossing"))
    window.show_screen("settings")
    user.will_choose(backup := tmp_path / "all.zip")
    asked = "Instructor's passphrase"
    user.press("Back up…", ({asked: "a guess"}, "Unlock"), ({asked: PHRASE}, "Unlock"))
    user.sees(f"Saved {backup}")
    user.will_choose(exported := tmp_path / "Ada.jsonl")
    user.press("Export…")
    user.sees(f"Saved {exported}")
    assert "zebra crossing" in exported.read_text()

    (results := tmp_path / "results.csv").write_text("wpm,acc,testDuration,timestamp\n40,95,30,1766798294242")
    user.will_choose(results)
    user.press("Import…")
    user.press("Choose files…")
    user.press("Import")
    user.sees("1 new Monkeytype lesson for Ada")
    user.press("Rename…", ({"New name": "Augusta"}, "Rename"))
    user.wait(lambda: window.top_bar.learner.text() == "Augusta")
    user.will_choose(backup)
    user.press("Restore…", ({}, "Restore"))
    user.sees("Restored.")
    assert (window.top_bar.learner.text(), history_of(store, ada.id)) == ("Ada", [])
