import pytest

from eyesup.practice import skill
from eyesup.practice.strokes import strokes
from support.pupils import attempt


def needs(*attempts):
    return skill.needs(skill.by_key(stroke for one in attempts for stroke in strokes(one)))


@pytest.mark.parametrize("manner", [{"misses": "f"}, {"slow": "f"}, {"looks": "f"}])
def test_misses_slowness_and_looks_each_put_an_easy_key_first(manner):
    assert next(iter(needs(*[attempt(**manner)] * 12))) == "f"


def test_one_miss_in_two_tries_weighs_less_than_many_in_many():
    found = needs(
        *[attempt("eat tea", misses="a")] * 10,
        *[attempt("eat tea")] * 20,
        attempt("ez", misses="z"),
        attempt("ez"),
    )
    assert found["a"] > found["z"]


def test_space_and_keys_never_met_are_not_ranked():
    assert set(needs(attempt("a b", misses=" "))) == {"a", "b"}
    assert needs() == {}


def test_slow_pairs_stay_within_words():
    found = skill.slow_pairs(skill.by_pair(strokes(attempt("the hat " * 9, slow="h"))))
    assert list(found) == ["th"]
