import pytest

from eyesup.evaluation import ranking
from eyesup.practice.skill import Totals, shipped_prior
from eyesup.practice.strokes import strokes
from support import class_logs


@pytest.fixture(scope="module")
def people(data):
    return [ranking.halves([*map(strokes, attempts)]) for attempts in class_logs.people(data).values()]


def test_lift_is_later_misses_over_what_the_overall_rate_predicts():
    later = {key: Totals(100, 10 if key in "abcde" else 0) for key in "abcdefghij"}
    person = ranking.Person({}, later, later)
    assert ranking.lift([person], ["abcdefghij"]).pooled == 2
    assert ranking.lift([person], ["jihgfedcba"]).pooled == 0


def test_the_five_worst_letters_of_real_people_are_missed_later(people):
    ours = ranking.lift(people, ranking.held_out_rankings(people))
    raw = ranking.lift(people, [ranking.by_miss_rate(person.earlier) for person in people])
    assert ours.pooled >= 1.65 > raw.pooled


def test_the_shipped_prior_is_what_the_tool_builds(people):
    built, shipped = ranking.fit_prior([person.whole for person in people]), shipped_prior()
    assert built.difficulty == pytest.approx(shipped.difficulty, abs=0.01)
    assert built.slowness == pytest.approx(shipped.slowness, abs=0.01)
