"""The columns of each table in a report."""

from collections.abc import Sequence

from eyesup.records.attempts import Summary
from eyesup.records.classes import distinct_names
from eyesup.reports.classes import ClassReport
from eyesup.reports.learner import LearnerReport
from eyesup.reports.table import (
    HEAD_DOWN_ONLY,
    NOT_MEASURED,
    Column,
    Style,
    Table,
    key_name,
    key_names,
    tabulate,
)
from eyesup.reports.work import local_time

TREND = "The speed of the later half of the attempts, less that of the earlier half"
DISPUTED = "Looks ever withdrawn with “That was not a look”"
_INTERVAL = "The share of tries, and in brackets its 95% interval"
_LINE = (
    Column("Samples", lambda line: line.samples, Style.WHOLE, meaning="First tries"),
    Column("Missed", lambda line: line.miss_rate, Style.RATE, meaning=_INTERVAL),
    Column("Looked", lambda line: line.look_rate, Style.RATE, NOT_MEASURED, _INTERVAL),
    Column("Median ms", lambda line: line.median_ms, Style.WHOLE),
    Column("Hit instead", lambda line: line.instead and key_name(line.instead), Style.KEYS),
    Column("Trend", lambda line: line.trend, meaning="The later half of the tries against the earlier"),
)


def keys_table(report: LearnerReport) -> Table:
    columns = (
        Column("Key", lambda line: key_name(line.key), Style.KEYS),
        Column("Verdict", lambda line: report.judgements[line.key].verdict),
        *_LINE,
        Column("Covered typos", lambda line: report.covered.get(line.key), Style.WHOLE),
        Column("Advice", lambda line: report.judgements[line.key].advice),
        Column("Looks seen", lambda _: report.looks_seen),
        Column("Source", lambda _: report.source),
    )
    return tabulate("Keys", columns, report.keys_by_verdict)


def brief_keys_table(report: LearnerReport) -> Table:
    """For a page or the window, which give the rest in words."""
    return keys_table(report).without(
        "Advice", "Looks seen", "Source", "" if report.covered else "Covered typos"
    )


def fingers_table(report: LearnerReport) -> Table:
    columns = (Column("Finger", lambda line: line.key.capitalize()), *_LINE)
    return tabulate("Fingers", columns, report.fingers).without("Hit instead")


def pairs_table(report: LearnerReport) -> Table:
    return tabulate("Slow pairs", (Column("Pair", lambda line: line.key, Style.KEYS), *_LINE), report.pairs)


def sources_table(report: LearnerReport) -> Table:
    columns = (
        Column("Practice", lambda one: one.label),
        Column("Attempts", lambda one: one.attempts, Style.WHOLE),
        Column("Minutes", lambda one: one.minutes, Style.WHOLE),
        Column("WPM", lambda one: one.wpm, Style.TENTHS),
        Column("Best WPM", lambda one: one.best_wpm, Style.TENTHS),
        Column("Accuracy", lambda one: one.accuracy, Style.SHARE),
    )
    return tabulate("Practice", columns, report.sources)


def learners_table(reports: Sequence[LearnerReport]) -> Table:
    names = distinct_names([one.learner for one in reports])
    columns = (
        Column("Learner", lambda one: names[one.learner.id]),
        Column("WPM", lambda one: one.headline.wpm, Style.TENTHS),
        Column("Accuracy", lambda one: one.headline.accuracy, Style.SHARE),
        Column("Eyes up", lambda one: one.headline.eyes_up, Style.SHARE, NOT_MEASURED),
        Column("Minutes", lambda one: one.headline.minutes, Style.WHOLE),
        Column("Last seen", lambda one: one.last_seen, Style.DATE, "never"),
        Column("Trend WPM", lambda one: one.trend_wpm, Style.CHANGE, meaning=TREND),
        Column("Calibration", _calibration),
        Column("Disputed", lambda one: one.disputed_looks, Style.WHOLE, meaning=DISPUTED),
        Column("Keys to drill", lambda one: key_names(one.drill_keys) or None, Style.KEYS),
    )
    return tabulate("Learners", columns, reports)


def attention_table(report: ClassReport) -> Table:
    columns = (
        Column("Learner", lambda one: report.names[one.report.learner.id]),
        Column("Why", lambda one: one.why),
        Column("Keys", lambda one: key_names(one.report.drill_keys) or None, Style.KEYS),
        Column("What to do", lambda one: one.reasons[0].advice),
    )
    return tabulate("Needs attention", columns, report.attention)


def attempts_table(attempts: Sequence[Summary]) -> Table:
    columns = (
        Column("When", lambda one: local_time(one).replace(tzinfo=None), Style.TIME),
        Column("Lesson", _lesson),
        Column("WPM", lambda one: one.measures.wpm, Style.TENTHS),
        Column("Accuracy", lambda one: one.measures.accuracy, Style.SHARE),
        Column("Looks", lambda one: one.measures.looks, Style.WHOLE, NOT_MEASURED),
        Column("Seconds", lambda one: one.measures.seconds, Style.WHOLE),
        Column("Score", lambda one: one.measures.score, Style.WHOLE),
    )
    return tabulate("Attempts", columns, attempts)


def _lesson(attempt: Summary) -> str:
    kind = "assignment" if attempt.assignment else attempt.kind or "practice"
    how = "" if attempt.input == "keys" or attempt.input == kind else f", {attempt.input}"
    return kind.capitalize() + how + ", unfinished" * attempt.unfinished


def _calibration(report: LearnerReport) -> str:
    if not report.head_down_only:
        return report.calibration
    return f"failed; {HEAD_DOWN_ONLY}" if report.calibration == "failed" else HEAD_DOWN_ONLY
