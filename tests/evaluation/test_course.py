import pytest

from eyesup.evaluation.course import emphasis_on, minutes_until, passed_all_letters, passed_everything

SIX_WEEKS_OF_MINUTES = 6 * 2 * 20


@pytest.mark.parametrize("seed", range(2))
def test_a_simulated_child_passes_all_letters_in_six_weeks(seed):
    assert minutes_until([passed_all_letters], "child", seed)[0] <= SIX_WEEKS_OF_MINUTES


@pytest.mark.parametrize(
    ("kind", "layout"),
    [
        ("child who looks, with a sensor", "us"),
        ("adult with three weak keys", "us"),
        ("adult beginner", "fr"),
    ],
)
def test_no_simulated_learner_gets_stuck(kind, layout):
    assert minutes_until([passed_everything], kind, 1, layout)[0] < float("inf")


@pytest.mark.parametrize("weak_keys", ["e", "q", "bek", "rnx"])
def test_planted_weak_keys_come_twice_as_often(weak_keys):
    assert min(emphasis_on(weak_keys, 1).values()) >= 2
