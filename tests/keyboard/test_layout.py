import itertools
import string

import pytest

from eyesup.errors import UserError
from eyesup.keyboard.fingers import Finger
from eyesup.keyboard.layout import layout_names, load_layout


def chords(layout, character):
    presses = load_layout(layout).presses(character)
    return ["+".join(key.position for key in (*press.modifiers, press.key)) for press in presses]


@pytest.mark.parametrize(
    ("layout", "character", "expected"),
    [
        ("us", "q", ["AD01"]),
        ("fr", "a", ["AD01"]),
        ("de", "z", ["AD06"]),
        ("jp", "@", ["AD11"]),
        ("gb", "£", ["RTSH+AE03"]),
        ("us(dvorak)", "o", ["AC02"]),
        ("us", "A", ["RTSH+AC01"]),
        ("us", "J", ["LFSH+AC07"]),
        ("us", "\n", ["RTRN"]),
        ("us", "é", []),
        ("fr", "ê", ["AD11", "AD03"]),
        ("de", "É", ["AE12", "RTSH+AD03"]),
        ("us(intl)", "'", ["AC11", "SPCE"]),
    ],
)
def test_presses(layout, character, expected):
    assert chords(layout, character) == expected


def test_fault_07_altgr_is_the_right_alt_for_either_hand():
    assert chords("pl", "ł") == ["RALT+AC09"]
    assert chords("pl", "ą") == ["RALT+AC01"]
    assert chords("pl", "Ł") == ["LFSH+RALT+AC09"]
    assert chords("de", "{") == ["RALT+AE07"]


def test_fingers_follow_positions():
    assert [load_layout("us").finger(letter) for letter in "the "] == [4, 7, 3, 6]
    assert load_layout("fr").finger("m") is Finger.RIGHT_PINKY
    assert load_layout("us").finger("ß") is None


@pytest.mark.parametrize("name", layout_names())
def test_a_layout_types_its_alphabet_on_keys_that_do_not_overlap(name):
    layout = load_layout(name)
    assert layout.can_type(layout.letters + string.digits + " .,?!")
    for a, b in itertools.combinations(layout.keys, 2):
        across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
        down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
        assert across <= 0 or down <= 0
    assert max(key.x + key.width for key in layout.keys) == 15


def test_an_unknown_layout_lists_the_known_ones():
    with pytest.raises(UserError, match=r"no layout 'qwerty'.*us\(colemak\)"):
        load_layout("qwerty")
