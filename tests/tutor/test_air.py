import pytest

from eyesup.recognition.air.gestures import Gesture
from eyesup.tutor.air import AirTyping
from eyesup.tutor.desk import Command
from eyesup.tutor.writing import OwnWords
from support.leap import fingers


@pytest.fixture
def air(desk):
    typing = AirTyping(desk)
    typing.open()
    return typing


def strike(air, letters):
    keys = {key.finger: key.levels[0] for key in air.home_keys}
    for finger in fingers(letters, air.desk.settings.layout):
        assert air.press(keys[finger])


def take(air, candidate):
    air.pick([word.lower() for word in air.composer.candidates].index(candidate.lower()))


def write(air, sentence):
    for word in sentence.split():
        strike(air, word)
        take(air, word)


def saved(desk):
    desk.writer.flush()
    return list(desk.store.attempts.logs(desk.learner.id))


def test_home_row_keys_write_and_the_text_comes_back(air, desk):
    for key in "fjajk jlj.":
        assert air.press(key)
    assert not air.press("q")
    desk.seat(desk.learner)
    assert air.composer.writing.text == AirTyping(desk).composer.writing.text == "Thank you. "


def test_the_home_row_is_the_layouts(air, desk):
    desk.change_settings(layout="us(dvorak)")
    air.open()
    write(air, "good morning")
    assert air.composer.writing.text == "Good morning "


def test_a_stray_thumb_between_words_writes_nothing(air):
    air.press(" ")
    assert air.composer.writing.text == ""


def test_strokes_then_words_are_deleted_and_can_be_undone(air):
    write(air, "good morning")
    strike(air, "to")
    air.act(Gesture.DELETE_STROKE)
    assert air.composer.fingers == fingers("t")
    air.act(Gesture.DELETE_WORD)
    assert (air.composer.fingers, air.composer.writing.text) == ([], "Good morning ")
    air.act(Gesture.DELETE_WORD)
    assert air.composer.writing.text == "Good "
    air.act(Gesture.UNDO)
    assert air.composer.writing.text == "Good morning "


def test_a_spelt_word_becomes_a_candidate(air, desk):
    air.act(Gesture.SPELL)
    write(air, "z o r b l")
    air.pick(air.composer.candidates.index("Zorbl"))
    assert desk.read(OwnWords).words == ("Zorbl",)
    write(air, "and zorbl")
    assert air.composer.writing.text == "Zorbl and Zorbl "


def test_taps_choose_candidates_only_while_the_screen_is_open(air, desk):
    strike(air, "the")
    second = air.composer.candidates[1]
    desk.command.emit(Command.NEXT_CANDIDATE)
    air.close()
    desk.command.emit(Command.NEXT_CANDIDATE)
    air.open()
    desk.command.emit(Command.NEXT_CANDIDATE)
    desk.command.emit(Command.ACCEPT_CANDIDATE)
    assert air.composer.writing.text.lower() == f"{second.lower()} "


def test_each_learner_has_their_own_text(air, desk):
    write(air, "hello")
    desk.seat(desk.store.learners.add("Bo"))
    assert air.composer.writing.text == ""


def test_a_lesson_is_scored_and_stored_as_air_typing(air, desk):
    write(air, "hello")
    air.start("sentences")
    target = "".join(air.lesson.sheet.target)
    write(air, "yellow")
    air.act(Gesture.DELETE_WORD)
    for word in target.split():
        air.act(Gesture.SPELL)
        write(air, " ".join(word))
        air.act(Gesture.ACCEPT)
    assert (air.lesson.result.inf, air.lesson.result.fixed) == (0, len("yellow "))
    [attempt] = saved(desk)
    assert (attempt.input, attempt.target, attempt.unfinished) == ("air", target, False)
    air.start("write")
    assert air.composer.writing.text == "Hello "


def test_candidates_do_not_depend_on_the_lesson(air):
    strike(air, "the")
    free = air.composer.candidates
    for _ in range(5):
        air.start("sentences")
        strike(air, "the")
        assert air.composer.candidates == free


def test_the_drill_waits_for_the_right_finger_and_keeps_what_was_reached(air, desk):
    air.start("letters")
    letter = air.lesson.sheet.target[0]
    strike(air, "a" if fingers(letter) != fingers("a") else "p")
    assert air.lesson.missed_letter == letter
    strike(air, letter)
    air.start("write")
    [attempt] = saved(desk)
    assert (attempt.target, attempt.unfinished, len(attempt.events)) == (letter, True, 3)


def test_the_thumb_starts_the_next_lesson(air):
    air.start("letters")
    strike(air, air.lesson.sheet.target)
    assert air.lesson.result.accuracy == 1
    air.press(" ")
    assert air.lesson.result is None and air.lesson.sheet.place == 0
