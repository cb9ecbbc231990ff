import numpy as np
import pytest

from eyesup.recognition.air.fingering import air_candidates, certain, default_confusion, english_layout
from eyesup.recognition.decoder import Decoder
from support.leap import fingers


def candidates(strokes, context="", layout="us", own=(), confusion=None):
    confusion = default_confusion() if confusion is None else confusion
    strokes = certain(strokes) if isinstance(strokes, list) else strokes
    return air_candidates(Decoder(own), strokes, context, english_layout(layout), confusion, 6)


@pytest.mark.parametrize("struck", ["keyboard", "keybord", "keyboaard", "kwyboard", "kkeyboad"])
def test_a_word_survives_missed_extra_and_neighbouring_strokes(struck):
    assert candidates(fingers(struck), "on the")[0] == "keyboard"


def test_an_unfinished_word_is_completed():
    assert "information" in candidates(fingers("inform"), "for more")


@pytest.mark.parametrize("struck", ["dont", "don't"])
def test_an_apostrophe_may_be_left_out(struck):
    assert candidates(fingers(struck), "I")[0] == "don't"


def test_fingers_follow_the_layout():
    assert candidates(fingers("people", "us(colemak)"), layout="us(colemak)")[0] == "people"
    assert candidates(fingers("people", "us(colemak)"))[0] != "people"


def test_a_layout_without_latin_letters_types_as_the_us_one():
    assert candidates(fingers("people"), layout="ru")[0] == "people"


def test_own_words_may_hold_the_layouts_letters():
    assert candidates(fingers("müsli", "de"), layout="de", own=["Müsli", "да"])[0] == "müsli"


def test_a_doubtful_stroke_leaves_the_choice_to_the_context():
    doubtful = (certain(fingers("dog")) + certain(fingers("log"))) / 2
    assert candidates(doubtful, "walk the")[0] == "dog"


def test_a_learners_confusions_are_undone():
    swapped = default_confusion()[:, [0, 1, 2, 3, 4, 5, 6, 7, 9, 8]]
    assert candidates(fingers("pppk"), "take a", confusion=swapped)[0] == "look"


def test_the_default_confusions_are_distributions():
    np.testing.assert_allclose(default_confusion().sum(axis=1), 1)
