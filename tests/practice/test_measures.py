import pytest
from msgspec.structs import replace

from eyesup.practice.log import Attempt, Event
from eyesup.practice.measures import measure
from eyesup.practice.result import looks_in, trouble_keys
from eyesup.practice.strokes import pack, strokes, unpack
from support.transcripts import typed


def counts(attempt):
    found = measure(attempt)
    return found.c, found.inf, found.fixed


def test_speed_leaves_out_the_first_character():
    assert measure(typed("the quick brown fox", gap_ms=200)).wpm == pytest.approx(60)


def test_fault_10_mashing_earns_nothing():
    assert not measure(typed("the quick brown fox", "asdlkjasdlkjasdlkja", gap_ms=100)).can_earn
    assert not measure(typed("the quick brown fox", gap_ms=5)).can_earn
    assert measure(typed("the quick brown fox")).can_earn


@pytest.mark.parametrize("attempt", [typed("a"), typed("ab", "x"), typed("ab", gap_ms=0), typed("ab", "")])
def test_fault_11_speed_is_none_where_undefined(attempt):
    assert measure(attempt).wpm is None


def test_fault_12_a_corrected_mistake_still_counts():
    found = measure(typed("cat", "cx<at"))
    assert (found.c, found.inf, found.fixed) == (3, 0, 1)
    assert (found.total_error_rate, found.uncorrected_error_rate) == (0.25, 0)


def test_fault_13_a_skipped_letter_is_one_error():
    attempt = typed("we like tea", "we lke tea")
    assert counts(attempt) == (10, 1, 0)
    assert [stroke.key for stroke in strokes(attempt) if stroke.missed] == ["i"]


def test_fault_14_wrong_presses_do_not_make_a_key_look_fast():
    events = [Event(0, "h"), Event(400, "x"), Event(400, delete=1), Event(800, "c"), Event(800, delete=1)]
    last = strokes(Attempt("he", (*events, Event(850, "e"))))[-1]
    assert (last.key, last.missed, last.instead, last.time_ms) == ("e", True, "x", None)


def test_fault_15_a_long_gap_is_no_practice_no_key_time_and_no_look():
    later = 48 * 3600_000
    events = (
        Event(0, "a"),
        Event(200, "b"),
        Event(later, "c", looked=True),
        Event(later + 200, "d", looked=False),
    )
    found = measure(Attempt("abcd", events))
    assert (found.seconds, found.wpm, found.looks) == (0.4, pytest.approx(60), 0)
    assert strokes(Attempt("abcd", events))[2].time_ms is None


@pytest.mark.parametrize(("target", "keys"), [("cafe\u0301", "caf\u00e9"), ("caf\u00e9", "cafe\u0301")])
def test_fault_17_an_accent_matches_however_it_is_stored(target, keys):
    assert counts(typed(target, keys)) == (4, 0, 0)
    assert counts(typed(target, keys + "<")) == (3, 1, 1)


def test_fault_08_caps_lock_blames_no_key():
    assert trouble_keys(typed("the", "THE")) == []


def test_one_look_costs_five_points_however_many_keys_it_spans():
    found = measure(typed("the quick fox", looked="..LLL?L..L..."))
    assert (found.looks, found.score, found.looked, found.measured) == (2, 3, 5, 12)


def test_looks_are_none_unless_measured_and_the_score_never_goes_below_zero():
    assert measure(typed("the")).looks is None
    assert measure(typed("the", looked=".L.")).score == 0


def test_placing_the_hands_is_free():
    assert measure(typed("the fox", looked="L......")).score == 7


def test_a_dispute_withdraws_the_look():
    attempt = typed("the quick", looked="....LL...")
    (look,) = looks_in(attempt)
    assert look.text == "qu"
    assert measure(replace(attempt, disputed=tuple(look.events))).score == 9


def test_strokes_survive_packing():
    found = strokes(typed("żal ok", "żx<al k", looked="..L?..."))
    assert unpack(pack(found)) == found
