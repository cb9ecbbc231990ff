import string
from random import Random

import pytest

from eyesup.errors import UserError
from eyesup.keyboard.layout import layout_names, load_layout
from eyesup.language import lists
from eyesup.language.blocked import blocked_in, looks_blocked, words_in
from eyesup.lessons.composer import Composer
from eyesup.lessons.course import Course
from eyesup.lessons.place import Place
from eyesup.lessons.planner import Planner

KINDS = ["letters", "pangrams", "words", "sentences", "difficult", "covered", "placement", "timed:15"]


def planner(layout="us", blocked=(), seed=1):
    return Planner(Course(load_layout(layout), Place()), blocked, seed)


def walk(planner, exercises):
    """Course exercises at every step in turn."""
    course = planner.course
    for _ in course.steps:
        yield from (planner.exercise("course").text for _ in range(exercises))
        course.award(course.unlocked, 0)
        course.unlock_next()


@pytest.mark.parametrize(("language", "layout", "fewest"), [("en", "us", 30), ("ru", "ru", 3)])
def test_each_pangram_is_one(language, layout, fewest):
    pangrams = set(lists.lines(f"{language}-pangrams"))
    assert len(pangrams) >= fewest
    assert [text for text in pangrams if not set(load_layout(layout).letters) <= set(text.lower())] == []


def test_single_letters_are_three_shuffled_alphabets():
    rounds = [line.split() for line in planner("de").exercise("letters").text.split("\n")]
    assert [sorted(letters) for letters in rounds] == [list(string.ascii_lowercase)] * 3
    assert rounds[0] != rounds[1]


def test_the_covered_test_gives_no_help_and_no_penalty():
    exercise = planner().exercise("covered")
    assert (exercise.hide_keyboard, exercise.one_at_a_time, exercise.penalty) == (True, True, "off")


def test_no_pangram_comes_twice_before_all_have_come():
    one = planner()
    assert len({one.exercise("pangrams").text for _ in range(30)}) == 30


@pytest.mark.parametrize("name", layout_names())
def test_every_layout_can_type_every_lesson_and_each_step_uses_its_own_keys(name):
    one = planner(name)
    for kind in KINDS:
        text = one.exercise(kind).text
        assert text.strip() and one.course.layout.can_type(text), kind
    for text in walk(one, 1):
        assert set(text) <= {" ", *one.course.unlocked}
        assert set(text) & set(one.course.open_steps[-1].keys)


def test_a_drill_dwells_on_its_keys():
    words = planner().exercise("drill:q(7").text.split()
    assert all(set(word) & set("q(7") for word in words)
    assert all(word.count("(") == word.count(")") for word in words)


@pytest.mark.parametrize("kind", ["", "timed:7", "drill:", "drill:é", "text:0"])
def test_an_unknown_kind_is_refused(kind):
    with pytest.raises(UserError):
        planner().exercise(kind)


def test_fault_22_nothing_blocked_comes_when_a_rare_letter_shrinks_the_pool():
    composer = Composer(load_layout("us"), "sex", (), Random(1))
    words = {word for _ in range(1000) for word in composer.text({"x": 1}, 12).split()}
    made_up = words - set(lists.words("en"))
    assert len(made_up) > 3
    assert [word for word in made_up if "sex" in word or looks_blocked(word)] == []


def test_fault_22_an_instructor_can_block_more():
    one = planner(blocked=("Dad", "the", "aj"))
    text = " ".join([*walk(one, 2), *(one.exercise(kind).text for kind in KINDS[1:4] * 20)])
    assert {"dad", "dads", "the"}.isdisjoint(words_in(text))


@pytest.mark.parametrize("name", ["us", "us(colemak)", "us(dvorak)", "de", "fr", "es"])
def test_fault_22_no_generated_text_holds_a_word_of_an_independent_list(data, name):
    entries = (data / "bad-words" / "en.txt").read_text(encoding="utf-8").splitlines()
    text = f" {' '.join(words_in(' '.join(walk(planner(name), 8))))} "
    assert [entry for entry in entries if f" {entry} " in text] == []
    assert blocked_in(text) == []
