import itertools
from collections import Counter

import pytest

from eyesup.keyboard.layout import load_layout
from eyesup.lessons import emphasis, remarks
from eyesup.lessons.course import Course
from eyesup.lessons.history import Result
from eyesup.lessons.place import Place, merged, sittings
from eyesup.lessons.placement import place_by
from eyesup.lessons.planner import Planner
from eyesup.lessons.steps import Stage
from eyesup.practice.log import Attempt, Event
from eyesup.practice.measures import measure
from eyesup.practice.strokes import strokes
from support.transcripts import typed

FIRST = "fjdka " * 22
GOAL_MS = 343  # 35 WPM
clock = itertools.count(1)


def result(attempt, kind="course"):
    return Result(kind, next(clock), measure(attempt), strokes(attempt))


def course_at(key, layout="us", goal_wpm=35.0):
    """A course whose newest step holds the key, with all before it passed."""
    course = Course(load_layout(layout), Place(goal_wpm=goal_wpm))
    while key not in course.unlocked:
        course.award(course.unlocked, 0)
        course.unlock_next()
    return course


def beginner():
    return Course(load_layout("us"), Place())


def test_the_course_runs_from_the_home_row_to_symbols():
    steps = beginner().steps
    assert [step.keys for step in steps[:4]] == ["fjdka", "s", "l", "e"]
    assert list(dict.fromkeys(step.stage for step in steps)) == list(Stage)
    assert sorted("".join(step.keys for step in steps)) == [chr(code) for code in range(33, 127)]


def test_a_clean_exercise_sets_the_goal_from_the_learners_speed_and_unlocks():
    course = beginner()
    assert course.goal_wpm == 8
    course.take(result(typed(FIRST, gap_ms=1500)))
    assert course.unlocked == "fjdkas"
    assert course.goal_wpm == pytest.approx(7.2)


def test_the_goal_rises_with_the_learner():
    course = course_at("s", goal_wpm=10)
    course.take(result(typed("sad " * 25, gap_ms=600)))
    assert course.goal_wpm == 11


def test_too_few_strokes_unlock_nothing():
    course = beginner()
    course.take(result(typed("fjdka " * 19)))
    assert course.unlocked == "fjdka"
    assert remarks.missing(course, course.standing("j")) == "1 more stroke"


def test_strokes_made_while_looking_do_not_count():
    course = beginner()
    course.take(result(typed(FIRST, looked=".L...." * 22)))
    assert course.focus == ["j"]
    assert remarks.missing(course, course.standing("j")) == "20 more strokes without looking"


def test_fault_10_mashing_and_easy_own_text_unlock_nothing():
    course = beginner()
    course.take(result(typed(FIRST, gap_ms=30)))
    course.take(result(typed(FIRST), kind="text"))
    course.take(result(typed(FIRST + "z" * 30, FIRST + "x" * 30)))
    assert course.unlocked == "fjdka"
    assert course.place.passed == {}


def test_fault_10_mashing_and_false_starts_neither_make_keys_weak_nor_ease_the_gate():
    course = course_at("s")
    course.take(result(typed(FIRST)))
    before = course.place.goal_wpm, course.history.needs()
    course.take(result(typed("sad " * 25, "xcv." * 25), kind="words"))
    assert course.history.needs() == before[1]
    for _ in range(5):
        course.take(result(typed("sad", gap_ms=2000)))
    assert (course.place.goal_wpm, course.standing("s").needed_accuracy) == (before[0], 0.95)


def test_fault_14_wrong_presses_do_not_make_a_key_fast():
    course, events = course_at("e"), []
    for start in range(0, 60_000, 2000):
        events += [Event(start, "d"), Event(start + 400, "x"), Event(start + 500, delete=1)]
        events += [Event(start + 850, "e"), *(Event(start + 900 + 50 * i, "d") for i in range(20))]
    course.take(result(Attempt(("de" + "d" * 20) * 30, tuple(events))))
    standing = course.standing("e")
    assert (standing.accuracy, standing.wpm, course.focus) == (0, None, ["e"])


@pytest.mark.parametrize(
    ("layout", "key", "passes"), [("es", "ó", True), ("pl", "ł", True), ("es", "ñ", False)]
)
def test_fault_18_the_goal_scales_with_the_presses(layout, key, passes):
    course = course_at(key, layout)
    course.take(result(typed(f"a{key} " * 25, gap_ms=500)))
    assert (key in course.place.passed) is passes


def test_fault_19_nothing_locks_again_and_a_key_that_slips_is_practised():
    course = course_at("i")
    before = course.unlocked
    for _ in range(3):
        course.take(result(typed("seek fall dad jaff " * 12, "sx<eek fall dad jaff " * 12, gap_ms=900)))
    stricter = Course(course.layout, course.place, fixed_goal_wpm=100)
    assert course.unlocked == stricter.unlocked == before
    assert list(emphasis.weak_keys(course)) == ["e"]


def test_fault_20_a_bad_start_is_explained_and_soon_forgotten():
    course = course_at("s")
    planner, words = Planner(course, seed=1), Counter()
    course.take(result(typed(planner.exercise("course").text, gap_ms=GOAL_MS / 0.75)))
    assert "35 WPM (now 26.2)" in remarks.missing(course, course.standing("s"))
    for _ in range(2):
        words.update((text := planner.exercise("course").text).split())
        course.take(result(typed(text, gap_ms=GOAL_MS / 1.05)))
    assert "s" in course.place.passed
    assert len(words) > 0.8 * words.total()


def test_the_goal_eases_for_a_stuck_learner_unless_an_instructor_fixed_it():
    free, held = course_at("s"), course_at("s")
    held.fixed_goal_wpm = 35
    for course in (free, held) * 12:
        course.take(result(typed("sad " * 25, gap_ms=600)))
    assert "s" in free.place.passed
    assert held.focus == ["s"]


def test_a_skipped_key_stays_in_practice_and_can_pass_later():
    course = course_at("s")
    course.unlock_next()
    assert course.focus == ["l"]
    assert "s" in emphasis.wants(course)
    course.take(result(typed("sad " * 25)))
    assert "s" in course.place.passed


def test_help_fades_from_watching_to_hints_to_penalties():
    first = Planner(beginner()).exercise("course")
    assert (first.watched, first.unlit) == (set("fjdka "), set())
    later = Planner(course_at("r")).exercise("course")
    assert (later.watched, later.hinted, later.unlit) == ({"r"}, {"l", "e"}, set("fjdkasle"))


def test_slow_pairs_and_looked_at_keys_are_wanted():
    course, text = course_at("r"), "fled safe lake jade " * 10
    times = itertools.accumulate(
        900 if pair == ("l", "e") else 200 for pair in zip(" " + text, text, strict=False)
    )
    events = tuple(Event(t, key, looked=key == "k") for t, key in zip(times, text, strict=True))
    for _ in range(3):
        course.history.add(result(Attempt(text, events)))
    assert "le" in emphasis.wants(course)
    assert "k" in emphasis.weak_keys(course)


@pytest.mark.parametrize(
    ("gap_ms", "looked_at", "letters"),
    [(200, "", 26), (700, "", 15), (1500, "", 5), (150, "qwertyuiopzxcvbnm", 8)],
)
def test_placement_goes_by_eyes_up_speed(gap_ms, looked_at, letters):
    course = beginner()
    text = Planner(course, seed=1).exercise("placement").text
    looked = "".join("L" if key in looked_at else "." for key in text)
    place_by(course, [result(typed(text, gap_ms=gap_ms, looked=looked), "placement")])
    assert len(list(filter(str.islower, course.unlocked))) == pytest.approx(letters, abs=1)


def test_a_letter_that_the_history_lacks_does_not_hold_a_typist_back():
    course, text = beginner(), "the quick brown fox leaps over the lazy dog and me " * 4
    place_by(course, [result(typed(text), "words")])
    assert set(course.layout.letters) <= set(course.unlocked)
    assert course.pending(course.steps)[0] == "j"


def test_merging_places_keeps_all_that_either_earned():
    one = Place("adfjks", {"f": 5, "j": 9}, 12, 3, seen_s=100)
    other = Place("adfjkl", {"j": 7, "d": 9000}, 9, 0, seen_s=200)
    both = merged(one, other)
    assert both == merged(other, one) == Place("adfjkls", {"f": 5, "j": 7, "d": 9000}, 9, 0, 200)
    assert sittings(both) == [(9000, "d"), (5, "fj")]
