import pytest
from hypothesis import given
from hypothesis import strategies as st

from eyesup.practice.attempt import LiveAttempt
from eyesup.practice.exercise import Exercise
from eyesup.practice.log import check
from eyesup.practice.measures import measure
from eyesup.practice.sheet import Mark, Sheet, line_starts


def begin(text, *, penalty="points", stop=False, can_type=lambda _: True, **rules):
    return LiveAttempt(
        Exercise(text, "words", "", **rules), stop_on_mistake=stop, penalty=penalty, can_type=can_type
    )


def play(live, keys, looked=""):
    """`<` is Backspace and `^` erases a word. An `L` in `looked` marks a key typed during a look."""
    for key, mark in zip(keys, looked.ljust(len(keys), "."), strict=True):
        number = len(live.events)
        if key in "<^":
            live.erase(number * 200, number, word=key == "^")
        else:
            live.type(number * 200, key, number)
        live.judge(number, mark == "L")
    return live


def marked(live, mark):
    return "".join(key for index, key in enumerate(live.sheet.target) if live.sheet.has(index, mark))


def target(live):
    return "".join(live.sheet.target)


def test_the_caret_catches_up_with_a_skipped_letter():
    live = play(begin("we like tea"), "we lke tea")
    assert (live.done, marked(live, Mark.WRONG)) == (True, "i")


def test_the_caret_waits_for_an_extra_letter():
    live = play(begin("we like tea"), "we liike tea")
    assert (live.done, measure(live.record()).inf) == (True, 1)


def test_a_corrected_letter_is_marked_as_mended():
    live = play(begin("cat"), "cx<at")
    assert (live.done, marked(live, Mark.WRONG), marked(live, Mark.MENDED)) == (True, "", "a")


def test_word_backspace_erases_the_word_and_the_space_after_it():
    assert play(begin("one two three"), "one twx ^").sheet.place == 4


def test_a_wrong_last_letter_can_be_mended_or_left():
    assert not play(begin("cat"), "cax").done
    assert measure(play(begin("cat"), "cax<t").record()).inf == 0
    left = play(begin("cat"), "cax\n")
    assert (left.done, measure(left.record()).inf) == (True, 1)


def test_stopping_on_a_mistake_holds_the_caret_and_counts_the_error():
    live = play(begin("cat", stop=True), "cxy")
    assert (live.due, marked(live, Mark.WRONG)) == ("a", "a")
    found = measure(play(live, "<at").record())
    assert (live.done, found.c, found.inf, found.fixed) == (True, 3, 0, 2)


def test_single_letters_need_no_spaces():
    assert play(begin("a b c", one_at_a_time=True), "a bc").done


def test_code_keeps_its_lines_and_its_indentation_is_not_typed():
    assert measure(play(begin("if a:\n    b"), "if a:\nb").record()).accuracy == 1


def test_a_plain_letter_stands_for_one_that_the_layout_lacks():
    assert play(begin("café", can_type=str.isascii), "cafe").done
    assert not play(begin("café"), "cafe").done


def test_fault_17_a_mark_that_is_typed_after_its_letter_joins_it():
    live = play(begin("café!"), "cafe\u0301!")
    assert (live.done, measure(live.record()).accuracy, marked(live, Mark.WRONG | Mark.MENDED)) == (
        True,
        1,
        "",
    )


def kana(reading, text, **rules):
    return begin(text, kana=reading, **rules)


@pytest.mark.parametrize("keys", ["sushi konnna", "susi connna", "すし こんな"])
def test_any_valid_spelling_of_kana_is_right(keys):
    live = play(kana("すし こんな", "sushi konnna"), keys)
    assert (live.done, measure(live.record()).accuracy) == (True, 1)


def test_an_invalid_spelling_stops_at_the_wrong_key():
    live = play(kana("こんな", "konnna"), "konna")
    assert (live.done, live.due, measure(live.record()).fixed) == (False, "n", 1)


def test_a_look_brings_its_word_back_after_the_word_in_hand():
    live = play(begin("one two six", penalty="repeat"), "one t", "....L")
    assert (target(live), marked(live, Mark.AGAIN)) == ("one two two six", "two")
    assert measure(play(live, "wo two six").record()).score == 15


def test_a_word_comes_back_at_most_twice_and_no_key_is_blocked():
    live = play(begin("go on", penalty="repeat"), "go go go on", ".L..L..L")
    assert (target(live), live.done) == ("go go go on", True)


def test_a_late_verdict_reopens_the_end():
    live = begin("ab", penalty="repeat", one_at_a_time=True)
    live.type(0, "a", 0)
    live.type(200, "b", 1)
    assert live.done
    live.judge(1, True)
    assert (live.done, live.due) == (False, "b")


def test_a_kana_word_that_comes_back_takes_any_spelling():
    assert play(kana("すし ねこ", "sushi neko", penalty="repeat"), "sushi susi neko", ".L").done


def test_a_key_that_is_still_being_learnt_costs_nothing():
    live = play(begin("abcde", watched=frozenset("b"), hinted=frozenset("d")), "abcde", ".L.L")
    found = measure(live.record())
    assert (found.looks, found.score, marked(live, Mark.LOOKED)) == (2, 5, "d")


def test_an_attempt_that_is_given_up_is_judged_on_what_was_reached():
    attempt = play(begin("one two"), "one").record()
    assert (attempt.target, attempt.unfinished, measure(attempt).accuracy) == ("one", True, 1)


def test_lines_break_after_spaces_and_split_only_a_word_that_cannot_fit():
    assert line_starts(Sheet.of("one two abcdefghijk"), 8) == [0, 8, 16]


@given(st.text("ab \n<^é\u0301", max_size=40), st.text("L.", max_size=40), st.booleans(), st.booleans())
def test_any_keys_give_a_valid_log_and_keep_the_caret_on_the_page(keys, looked, stop, single):
    live = play(
        begin("ab é\n  ba", penalty="repeat", stop=stop, one_at_a_time=single), keys, looked[: len(keys)]
    )
    check(live.record())
    assert 0 <= live.sheet.place <= len(live.sheet.target)
    assert measure(live.record()).score >= 0
