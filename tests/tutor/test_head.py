"""Head typing as transcripts: these movements in, this text out."""

import numpy as np
import pytest

from eyesup.devices.device import State, Status
from eyesup.recognition.head.pointer import Reach
from eyesup.tutor.desk import Command, Desk
from eyesup.tutor.head import TRIAL_S, HeadTyping
from eyesup.tutor.head_board import on_board
from eyesup.tutor.head_practice import STEPS
from eyesup.tutor.head_settings import SIZES, HeadSettings, Phrases
from eyesup.tutor.writing import OwnWords
from support.head import READING, Person
from support.loop import ManualLoop


def sit(desk):
    person = Person(desk)
    person.head = HeadTyping(desk)
    person.head.start()
    person.follow_cues()
    return person


@pytest.fixture
def ada(desk):
    desk.write(HeadSettings(source="camera"))
    return sit(desk)


def text(person):
    return person.head.composer.writing.text


def test_calibration_measures_each_direction_apart(ada):
    reach = ada.head.settings.reach
    assert (reach.left, reach.right, reach.up, reach.down) == pytest.approx((-12, 18, 10, -7), abs=0.4)


def test_a_turn_too_small_to_measure_keeps_the_range(ada):
    before = ada.head.settings.reach
    ada.choose("Menu", "Settings", "Calibrate again")
    ada.turn_to((0, 0))
    ada.stay(26)
    assert (ada.head.finder, ada.head.settings.reach, ada.head.message.ok) == (None, before, False)


def test_words_that_repeat_a_cluster_are_swept(ada):
    ada.sweep("hello", "we", "were", "pretty", "good")
    assert text(ada) == "Hello we were pretty good "


def test_time_to_think_in_mid_word_costs_nothing(ada):
    ada.begin("f")
    ada.glide("am")
    ada.stay(20)
    ada.glide("ily")
    ada.finish("y")
    assert text(ada) == "Family "


def test_a_word_goes_on_after_nearly_ending(ada):
    ada.begin("s")
    ada.glide("un")
    ada.look_at(on_board((6, 3)))
    while ada.head.dwell.share < 0.65:
        ada.stay(0.04)
    ada.look_at(on_board((2.5, 1)), 0.1)
    ada.glide("day")
    ada.finish("y")
    assert text(ada) == "Sunday "


def test_a_word_can_be_cancelled(ada):
    ada.begin("f")
    ada.glide("am")
    ada.hold((0.7, 0.1))
    assert (text(ada), ada.head.composer.trail) == ("", None)


def test_dwelling_on_clusters_is_a_full_alternative(ada):
    ada.choose("Menu", "Settings", "Way of writing", "One cluster at a time", "Keyboard")
    ada.dwell_on("helo")  # the repeat may be left out
    ada.choose("hello")
    ada.dwell_on("worlz")
    ada.choose("Delete")
    ada.dwell_on("d")
    ada.choose("Space")
    assert text(ada) == "Hello world "


def test_a_spelt_word_is_swept_from_then_on(ada, desk):
    ada.choose("Spell", "Shift")
    ada.spell("zuvx")
    ada.choose("Delete")
    ada.spell("el")
    ada.choose("Space")
    ada.sweep("zuvel")
    assert (text(ada), desk.read(OwnWords).words) == ("Zuvel Zuvel ", ("Zuvel",))


def test_a_sweep_after_unfinished_spelling_is_kept(ada):
    ada.choose("Spell")
    ada.spell("zq")
    ada.choose("Menu", "Back")
    ada.sweep("world")
    assert text(ada) == "Zq world "


def test_capitals_digits_marks_and_lines(ada):
    ada.choose("Shift", "Abc")
    ada.sweep("room")
    ada.choose("ABC", ".?123", "4", "3", "Backspace", "2", "New line")
    ada.sweep("thanks")
    ada.choose(".?123", "!")
    assert text(ada) == "ROOM 42\nThanks! "


def test_deleting_and_clearing_can_be_undone(ada):
    ada.sweep("good", "morning")
    ada.choose("Delete")
    assert text(ada) == "Good "
    ada.choose("Undo", "Menu", "Clear the text", "Clear it all")
    assert text(ada) == ""
    ada.choose("Undo")
    assert text(ada) == "Good morning "


def test_a_head_left_on_a_target_chooses_it_once(ada):
    ada.sweep("good", "morning")
    ada.choose("Delete")
    ada.stay(10)
    assert text(ada) == "Good "


def test_a_head_that_ends_a_word_near_a_border_does_not_drift_into_undo(ada):
    ada.begin("g")
    ada.glide("o")
    ada.hold((0.825, 0.9))
    ada.look_at((0.862, 0.9), 2)
    ada.stay(3)
    assert text(ada) == "Go "


def test_looking_around_while_resting_writes_nothing(ada, desk):
    ada.sweep("hello")
    ada.choose("Rest")
    random = np.random.default_rng(1)
    for _ in range(150):
        ada.turn_to(random.normal(0, 1.2, 2))
        ada.stay(stay_s := random.uniform(0.2, 2.5))
        desk.loop.advance(stay_s + 0.4)
        assert not ada.head.is_awake
    ada.choose("Wake", "Yes, wake") if "Wake" in ada.labels else ada.choose("Yes, wake")
    ada.sweep("there")
    assert text(ada) == "Hello there "


def test_a_spasm_destroys_nothing(ada):
    ada.sweep("good", "morning")
    random = np.random.default_rng(2)
    for _ in range(100):
        ada.turn_to(random.uniform(-1.6, 1.6, 2), random.uniform(0.07, 0.3))
    assert text(ada) == "Good morning "


@pytest.mark.parametrize("in_mid_word", [False, True])
def test_a_shake_recentres_a_pointer_that_is_off_the_board(ada, in_mid_word):
    if in_mid_word:
        ada.begin("h")
    ada.centre += (9, 25)
    ada.shake()
    ada.follow_cues()
    if in_mid_word:
        ada.choose("Cancel this word")
    ada.sweep("water")
    assert text(ada) == "Water "


def test_a_second_shake_measures_the_range_again(ada):
    ada.shake()
    assert not ada.head.finder.whole
    ada.follow_cues()
    ada.shake()
    assert ada.head.finder.whole


def test_shaking_can_be_turned_off(ada):
    ada.choose("Menu", "Settings", "Shake to recentre", "Off", "Keyboard")
    ada.shake()
    assert ada.head.finder is None


def test_a_lost_device_pauses_a_hold(ada):
    ada.look_at(on_board((4, 0)))
    ada.stay(0.6)
    ada.on_status(Status(State.DISCONNECTED))
    assert (ada.head.lost, ada.head.pointer, ada.head.dwell.share) == (True, None, 0)


def test_the_text_is_there_for_a_tutor_that_opens_before_this_one_has_closed(ada, desk):
    ada.sweep("keep", "this")
    desk.writer.flush()
    again = Desk(ManualLoop(), "Ada")
    try:
        person = sit(again)
        assert (text(person), person.labels) == ("Keep this ", ["Wake"])
    finally:
        again.close()


def test_phrases_are_kept_written_and_removed(ada, desk):
    ada.sweep("good", "night")
    ada.choose("Menu", "Phrases", "Keep my last sentence", "Thank you.")
    assert text(ada) == "Good night Thank you. "
    ada.choose("Menu", "Phrases", "Remove a phrase", "Yes.", "Remove it for good")
    assert desk.read(Phrases).phrases == (*Phrases().phrases[1:], "Good night")


def test_the_text_is_saved_and_spoken(ada, home):
    spoken = []
    ada.head.speaking.connect(spoken.append)
    ada.sweep("hello")
    ada.choose("Menu", "Speak", "Menu", "Save")
    assert (spoken, [path.read_text() for path in (home / "writing").iterdir()]) == (["Hello"], ["Hello\n"])


def test_a_save_that_fails_says_so_on_the_board(ada, home):
    (home / "writing").write_text("in the way")
    ada.sweep("hello")
    ada.choose("Menu", "Save")
    assert ada.head.message.text.startswith("Not saved")


def test_practice_leaves_the_text_alone(ada):
    ada.sweep("mine")
    ada.choose("Menu", "Practice")
    ada.sweep(*(word for word, _ in STEPS))
    assert (ada.head.practice, text(ada)) == (None, "Mine ")


@pytest.mark.parametrize("size", SIZES)
def test_every_command_is_in_reach_at_every_target_size(ada, size):
    ada.choose("Menu", "Settings", "Target size", size.title(), "Keyboard")
    offered = set(ada.labels)
    ada.choose("Menu")
    for _ in range(3):
        offered |= set(ada.labels)
        ada.choose(*{"More"} & set(ada.labels))
    assert {"Shift", "Spell", ".?123", "Rest", "Undo", "Delete", "Space", "Copy", "Settings"} <= offered


def test_a_longer_dwell_time_takes_longer(ada):
    ada.choose("Menu", "Settings", "Dwell time", "2.5 s", "Keyboard")
    ada.look_at(READING)
    began_s = ada.time_s
    ada.hold(on_board((4, 0)))
    assert 2.5 < ada.time_s - began_s < 3.3


def test_a_source_that_cannot_point_is_given_up(ada, desk):
    reach = ada.head.settings.reach
    ada.choose("Menu", "Settings", "Point with", "Glasses")
    assert ada.watching == ["meme"]
    desk.loop.advance(TRIAL_S)
    assert (ada.watching, ada.head.settings.reach) == (["camera"], reach)


def test_a_source_that_works_is_kept(ada, desk):
    ada.choose("Menu", "Settings", "Point with", "Glasses")
    ada.follow_cues()
    ada.choose("Menu")
    desk.loop.advance(TRIAL_S)
    assert ada.watching == ["meme"]


def test_a_trial_cut_short_by_a_crash_locks_nobody_out(desk):
    desk.write(HeadSettings(source="meme", fallback=("camera", Reach())))
    assert sit(desk).watching == ["camera"]


def test_commands_from_taps_correct_rest_and_recentre(ada, desk):
    ada.sweep("there")
    second = ada.head.composer.candidates[1]
    desk.command.emit(Command.NEXT_CANDIDATE)
    desk.command.emit(Command.PAUSE)
    desk.command.emit(Command.RECENTRE)
    assert (text(ada).lower(), ada.head.is_awake, bool(ada.head.finder)) == (f"{second} ", False, True)
