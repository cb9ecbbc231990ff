from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from eyesup.practice import skill
from eyesup.practice.strokes import strokes
from eyesup.records import history
from eyesup.reports.learner import learner_report
from eyesup.reports.lines import Trend
from eyesup.reports.tally import Tally
from eyesup.reports.verdicts import Verdict, judge
from eyesup.reports.work import Period
from support.pupils import START, attempt, covered_test, practise


def report(store, period=None, **options):
    return learner_report(store, store.learners.require("Ada"), period or Period(), **options)


def line(found, key):
    return next(one for one in found.keys if one.key == key)


def verdicts(found, keys):
    return [found.judgements[key].verdict for key in keys]


def test_a_key_gets_its_counts_interval_time_and_slip(store):
    practise(store, "Ada", 5, misses="q", looks="z")
    practise(store, "Ada", 15, first_day=5, looks="")
    found = report(store)
    q, z = line(found, "q"), line(found, "z")
    assert (q.samples, q.errors, q.instead, q.median_ms) == (20, 5, "1", 300)
    assert (q.miss_rate.low, q.miss_rate.high) == pytest.approx((0.112, 0.469), abs=0.001)
    assert (z.looks, z.look_rate.value) == (5, 0.25)


def test_a_trend_needs_more_than_chance(store):
    practise(store, "Ada", 10, misses="q")
    practise(store, "Ada", 10, first_day=10, misses="z")
    assert [line(report(store), key).trend for key in "qza"] == [Trend.BETTER, Trend.WORSE, Trend.STEADY]


def test_the_report_sums_strokes_as_the_skill_model_does(store):
    manner = {"misses": "qe", "looks": "xo", "slow": "b"}
    practise(store, "Ada", 4, **manner)
    ours, lessons = report(store), skill.by_key(strokes(attempt(**manner)) * 4)
    assert skill.needs(ours.recent) == pytest.approx(skill.needs(lessons))


def test_the_covered_test_sorts_keys_into_the_papers_four_kinds(store):
    learner = practise(store, "Ada", looks="bc")
    store.attempts.add(learner.id, covered_test(misses="cd"))
    expected = [Verdict.MASTERED, Verdict.HABIT, Verdict.UNKNOWN, Verdict.ERROR_PRONE]
    assert verdicts(report(store), "abcd") == expected


@pytest.mark.parametrize(
    ("typos", "looks", "expected"),
    [(1, 1, Verdict.MASTERED), (1, 2, Verdict.HABIT), (2, 2, Verdict.UNKNOWN), (2, 1, Verdict.ERROR_PRONE)],
)
def test_one_typo_and_one_look_are_forgiven_and_two_are_not(typos, looks, expected):
    assert judge(Tally(samples=60, measured=60, looks=looks), 0, typos).verdict is expected


def test_false_alarms_over_long_practice_make_no_habit():
    assert judge(Tally(samples=300, measured=300, looks=3), 0, 0).verdict is Verdict.MASTERED
    assert judge(Tally(samples=300, measured=300, looks=6), 0, None).verdict is Verdict.MASTERED


def test_a_clean_covered_test_does_not_hide_many_misses():
    assert judge(Tally(samples=100, misses=30), 0, 0).verdict is Verdict.ERROR_PRONE


def test_with_no_covered_test_the_strokes_made_without_looking_decide(store):
    practise(store, "Ada", 8, looks="bcf", misses="d")
    practise(store, "Ada", 8, first_day=8, looks="f", misses="cd")
    expected = [Verdict.MASTERED, Verdict.HABIT, Verdict.UNKNOWN, Verdict.ERROR_PRONE, Verdict.UNKNOWN]
    assert verdicts(report(store), "abcdf") == expected


def test_few_samples_get_no_verdict(store):
    practise(store, "Ada", 9, misses="q")
    assert verdicts(report(store), "qo") == [Verdict.TOO_FEW, Verdict.MASTERED]


@pytest.mark.parametrize("manner", [{}, {"looks": "a", "sensor": "simulated"}])
def test_with_no_real_sensor_keys_are_ranked_and_looks_are_not_measured(store, manner):
    practise(store, "Ada", misses="k", slow="j", **manner)
    found = report(store)
    assert set(found.difficult_keys[:2]) == {"j", "k"}
    assert {one.looks for one in found.keys} == {None}
    assert found.looks_seen == "not measured"


def test_fingers_and_pairs(store):
    practise(store, "Ada", misses="qaz", slow="k")
    found = report(store)
    assert (found.fingers[0].key, found.fingers[0].errors) == ("left pinky", 36)
    assert (found.pairs[0].key, found.pairs[0].median_ms) == ("ck", 1500)


def test_dates_include_both_ends(store):
    practise(store, "Ada")
    assert report(store, Period(date(2026, 3, 3), date(2026, 3, 5))).headline.attempts == 3
    assert report(store, Period(until=date(2026, 3, 1))).keys == []


def test_other_layouts_and_ways_of_typing_stay_out_of_the_keys(store):
    practise(store, "Ada", layout="de", misses="z", gap_ms=100)
    practise(store, "Ada", first_day=12, layout="us")
    practise(store, "Ada", first_day=24, input="air", misses="z", gap_ms=900)
    assert (line(report(store), "z").errors, report(store).headline.wpm) == (0, pytest.approx(40))
    assert line(report(store, layout="de"), "z").errors == 12


def test_mashing_sets_no_speed(store):
    practise(store, "Ada", 2)
    practise(store, "Ada", 5, first_day=2, gap_ms=5)
    assert (report(store).headline.wpm, line(report(store), "q").median_ms) == (pytest.approx(40), 300)


def test_a_withdrawn_look_is_counted_apart(store):
    learner = store.learners.add("Ada")
    store.attempts.add(learner.id, replace(attempt(looks="qz"), disputed=(4,)))
    found = report(store)
    assert (found.disputed_looks, line(found, "q").looks, line(found, "z").looks) == (1, 0, 1)


def test_imported_history_stands_in_under_its_own_name_and_never_mixes(store):
    keys = (history.KeyTotal("q", 20, 9, 400), history.KeyTotal("e", 90, 1, 200))
    lessons = [history.Summary("keybr", START + timedelta(day), 60, 110, 22, 0.9, keys) for day in range(3)]
    history.add_history(store, store.learners.add("Ada").id, lessons)
    alone = report(store).of_source(None)
    assert (alone.source, alone.headline.wpm, alone.difficult_keys) == ("keybr (imported)", 22, ["q", "e"])
    practise(store, "Ada", 1)
    assert report(store).of_source(None).headline.wpm == pytest.approx(40)
    assert report(store).of_source("KEYBR").headline.attempts == 3


def test_a_calibration_of_simulated_glasses_is_none(store, cli):
    ada = practise(store, "Ada")
    store.calibrations.add(ada.id, "glances", "simulated", passed=True, summary=b"", model=b"", recording=b"")
    assert cli("report", "--learner", "Ada").json["calibration"] == "none"
