from datetime import date, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eyesup.practice.log import Attempt, Event
from eyesup.practice.sheet import Mark
from eyesup.reports.goal import Goal, streak
from eyesup.reports.learner import learner_report
from eyesup.reports.progress import MOST_POINTS, charts, key_history, minutes_by_day
from eyesup.reports.replay import Replay
from eyesup.reports.work import Period, read_work
from support.pupils import attempt, practise
from support.transcripts import typed

MONDAY = date(2026, 3, 2)


def days(*offsets, minutes=10):
    return {MONDAY + timedelta(offset): minutes for offset in offsets}


@pytest.mark.parametrize("hours", [-6, 13, 5.5])
def test_fault_21_days_turn_at_local_midnight(store, hours):
    learner, zone = store.learners.add("Ada"), timezone(timedelta(hours=hours))
    for moment in ((2, 17, 50), (2, 18, 10), (3, 0, 10)):
        store.attempts.add(learner.id, attempt("a" * 201, started=datetime(2026, 3, *moment, tzinfo=zone)))
    assert minutes_by_day(read_work(store, learner.id, Period()).attempts) == days(0, minutes=2) | days(
        1, minutes=1
    )
    assert len(read_work(store, learner.id, Period(MONDAY, MONDAY)).attempts) == 2


def test_today_cannot_break_a_streak_but_yesterday_can():
    done = days(0, 1, 2, 4, 5)
    assert streak(done, Goal(), MONDAY + timedelta(6)) == (0, 2, 3)
    assert streak(done, Goal(), MONDAY + timedelta(7)) == (0, 0, 3)


def test_a_weekly_goal_adds_up_from_monday():
    assert streak(days(-1, -3, 0, 6, 7), Goal(20, "week"), MONDAY + timedelta(8)) == (10, 2, 2)


@pytest.mark.parametrize(("count", "points"), [(1, 1), (5, 5), (MOST_POINTS + 10, 50)])
def test_a_chart_keeps_the_first_day_however_long_the_history(store, count, points):
    learner = practise(store, "Ada", 1, gap_ms=600)
    practise(store, "Ada", count - 1, first_day=1)
    chart = charts(learner_report(store, learner, Period()))["Lessons"]
    assert (len(chart.points), chart.by_day[0].wpm) == (points, pytest.approx(20))


def test_one_keys_history_is_in_equal_runs(store):
    learner = practise(store, "Ada", 10, misses="q")
    practise(store, "Ada", 10, first_day=10)
    work = read_work(store, learner.id, Period())
    assert [(day.day, tally.misses) for day, tally in key_history(work, "q")] == [(11, 10), (21, 0)]
    assert key_history(work, "é") == []


def test_a_replay_marks_mistakes_mendings_and_looks_and_can_go_back():
    replay = Replay(typed("cats", "cx<ats", looked="....L."))
    assert not replay.seek(200).looking
    assert replay.sheet.marks == {1: Mark.WRONG}
    assert replay.seek(700).looking
    assert (replay.seek(1000).pressed, replay.sheet.marks) == ("s", {1: Mark.MENDED, 2: Mark.LOOKED})
    replay.sheet.touched.clear()
    replay.seek(0)
    assert (replay.sheet.marks, replay.sheet.touched, replay.sheet.place) == ({}, {1, 2}, 1)


@given(
    st.text("ab é", max_size=12),
    st.lists(
        st.tuples(st.text("ab e\u0301", max_size=3), st.integers(0, 3), st.none() | st.booleans()),
        max_size=15,
    ),
    st.lists(st.integers(0, 1500), max_size=4),
)
def test_a_replay_ends_alike_by_any_route(target, edits, stops):
    events = tuple(
        Event(100 * n, text, delete, looked=looked) for n, (text, delete, looked) in enumerate(edits)
    )
    straight, wandering = Replay(Attempt(target, events)), Replay(Attempt(target, events))
    for stop in (*stops, 1500):
        wandering.seek(stop)
    straight.seek(1500)
    assert (wandering.sheet.marks, wandering.sheet.place) == (straight.sheet.marks, straight.sheet.place)
