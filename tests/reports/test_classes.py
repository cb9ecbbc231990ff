from eyesup.records.assignments import Assignment, put_assignment
from eyesup.records.classes import enrol
from eyesup.records.learners import new_id
from eyesup.reports.classes import class_report
from eyesup.reports.gradebook import gradebook
from eyesup.reports.work import Period
from support.pupils import PANGRAM, practise, small_class


def test_who_needs_attention_and_why(store):
    report = class_report(store, small_class(store), Period())
    why = {one.report.learner.name: one.why for one in report.attention}
    assert why == {
        "Bo": "Accuracy 82.7%; 4 keys need work",
        "Cy": "Looks down for 35% of keys; 7 keys need work",
        "Di": "Slow at 13 WPM",
        "Ed": "No practice",
    }
    assert (report.active, set(report.common_keys)) == (5, set("oeqx"))


def test_absence_is_measured_against_the_class_and_not_the_calendar(store):
    school_class = small_class(store)
    enrol(store, school_class.id, practise(store, "Gus", 1).id)
    away = [one for one in class_report(store, school_class, Period()).attention if "seen" in one.why]
    assert [one.report.learner.name for one in away] == ["Gus"]


def test_the_gradebook_has_a_row_a_pupil_and_leaves_glances_out(store):
    school_class = small_class(store)
    work = Assignment(new_id(), school_class.id, "Fox", text=PANGRAM, goal_wpm=30)
    put_assignment(store, work)
    practise(store, "Al", 1, assignment=work.id, looks="")
    practise(store, "Cy", 1, assignment=work.id, looks="oeurhqx")
    practise(store, "Di", 1, assignment=work.id, gap_ms=900)
    table = gradebook(store, school_class.id)[0]
    grades = {row[0]: row[2] for row in table.rows}
    assert [column.title for column in table.columns] == ["Learner", "Id", "Fox"]
    assert grades["Al"] == grades["Cy"] == "finished: 40.0 WPM, 100.0%"
    assert (grades["Di"], grades["Ed"]) == ("started: 13.3 WPM, 100.0%", "not started")
