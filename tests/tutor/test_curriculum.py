from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace

from eyesup.errors import UserError
from eyesup.lessons.course_files import parse_course
from eyesup.lessons.place import Place, Rules
from eyesup.practice.log import SIMULATED
from eyesup.tutor.curriculum import Curriculum
from eyesup.tutor.desk import Desk
from support.loop import ManualLoop
from support.transcripts import typed


def finish(curriculum, as_=None, **fields):
    exercise = curriculum.next()
    attempt = typed(exercise.text, as_, kind=exercise.kind, started=datetime.now(UTC), **fields)
    return curriculum.finished(exercise, attempt)


def test_the_first_exercise_is_what_the_command_prints(desk, cli):
    assert cli("lesson", "course", "--seed", 7).out == Curriculum(desk, 7).next().text + "\n"


def test_fault_19_an_unlock_is_announced_and_outlives_a_restart_and_a_raised_goal(home):
    desk = Desk(ManualLoop(), "Ada")
    curriculum = Curriculum(desk, 1)
    assert finish(curriculum)[-1].startswith("To pass")
    assert "Unlocked: s" in [remark for _ in range(4) for remark in finish(curriculum)]
    unlocked = curriculum.course.unlocked
    desk.write(Rules(goal_wpm=200))
    desk.close()
    desk = Desk(ManualLoop(), "Ada")
    course = Curriculum(desk).course
    desk.close()
    assert (course.unlocked, course.goal_wpm) == (unlocked, 200)


def test_progress_is_kept_for_each_layout_and_learner(desk):
    curriculum = Curriculum(desk)
    curriculum.skip()
    desk.change_settings(layout="us(colemak)")
    assert curriculum.course.unlocked == "tnse"
    desk.change_settings(layout="us")
    assert curriculum.course.unlocked == "fjdkas"
    desk.writer.flush()
    desk.seat(desk.store.learners.add("Ben"))
    assert curriculum.course.unlocked == "fjdka"


def test_a_place_from_another_computer_is_taken_up(desk):
    curriculum = Curriculum(desk)
    curriculum.next()
    desk.write(Place(unlocked="l"), "us")
    assert curriculum.course.unlocked == "fjdkasl"


def test_the_placement_test_moves_a_typist_past_the_letters(desk):
    curriculum = Curriculum(desk)
    curriculum.choose("placement")
    assert finish(curriculum)[0] == "You start at step 23 of 39."
    assert curriculum.kind == "course"


def test_a_careless_placement_test_says_why_nothing_was_skipped(desk):
    curriculum = Curriculum(desk)
    curriculum.choose("placement")
    exercise = curriculum.next()
    attempt = typed(exercise.text, exercise.text.replace(" ", "x< "))
    assert "step 1 of 39. Skipping ahead takes 90% accuracy" in curriculum.finished(exercise, attempt)[0]


def test_the_covered_test_is_taken_once(desk):
    curriculum = Curriculum(desk)
    curriculum.choose("covered")
    assert "habit" in finish(curriculum)[0]
    assert curriculum.kind == "course"


def test_typing_on_one_layout_earns_nothing_on_another(desk):
    curriculum = Curriculum(desk)
    curriculum.finished(curriculum.next(), typed("fjdka " * 22, layout="de"))
    assert curriculum.course.place.passed == {}


def test_simulated_looks_hold_nothing_up(desk):
    curriculum, text = Curriculum(desk), "fjdka " * 22
    curriculum.finished(curriculum.next(), typed(text, looked="L" * len(text), sensor=SIMULATED))
    assert "s" in curriculum.course.unlocked


def test_imported_attempts_place_the_learner_and_show_their_difficult_keys(desk):
    text, start = (
        "the quick brown fox jumps over the lazy dog and then it naps",
        datetime(2026, 1, 1, tzinfo=UTC),
    )
    for number in range(30):
        attempt = typed(text, text.replace("w", "q<w") if number % 3 == 0 else text)
        desk.store.attempts.add(desk.learner.id, replace(attempt, started=start + timedelta(minutes=number)))
    curriculum = Curriculum(desk, 1)
    assert len(curriculum.course.unlocked) > 26
    assert curriculum.exercise("difficult").note == "Working on w"


def test_the_place_in_a_book_is_kept_and_a_bad_file_loses_nothing(desk, tmp_path, cli):
    path, curriculum = tmp_path / "book.txt", Curriculum(desk)
    path.write_text(" ".join(f"This is sentence {number}." for number in range(100)))
    curriculum.open_text(path)
    first = curriculum.next().text
    finish(curriculum, unfinished=True)
    assert curriculum.next().text == first
    finish(curriculum)
    second = curriculum.next().text
    with pytest.raises(UserError):
        curriculum.open_text(tmp_path / "missing.txt")
    curriculum.open_text(path)
    assert Curriculum(desk).next().text == second != first
    desk.writer.flush()
    assert cli("lesson", "--text", path, "--learner", "Ada").out.startswith(second)
    curriculum.forget(curriculum.kind)
    assert (curriculum.kind, curriculum.shelf()) == ("course", {})


def test_an_imported_lesson_comes_again_until_its_gate_is_met(desk):
    curriculum = Curriculum(desk)
    curriculum.open_book(parse_course("D:asdf\nD:jkl", Path("a.typ")), ())
    assert finish(curriculum, "asdx") == ["This lesson asks for at most 3% errors, so it comes again."]
    assert finish(curriculum) == []
    assert curriculum.next().text == "jkl"
    assert "the end" in finish(curriculum)[0]


def test_a_drill_that_a_new_layout_cannot_type_gives_way_to_the_course(desk):
    curriculum = Curriculum(desk)
    curriculum.choose("drill:q")
    desk.change_settings(layout="ru")
    exercise = curriculum.next()
    assert exercise.kind == "course"
    assert "cannot type q" in exercise.note
