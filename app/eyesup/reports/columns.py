"""The columns of each table in a report."""

from collections.abc import Sequence

from eyesup.records.classes import distinct_names
from eyesup.reports.classes import DRILL_KEYS, ClassReport
from eyesup.reports.learner import LearnerReport
from eyesup.reports.table import NOT_MEASURED, Column, Style, Table, key_name, key_names, tabulate

_LINE = (
    Column("Samples", lambda line: line.samples, Style.WHOLE),
    Column("Missed", lambda line: line.miss_rate, Style.RATE),
    Column("Looked", lambda line: line.look_rate, Style.RATE, NOT_MEASURED),
    Column("Median ms", lambda line: line.median_ms, Style.WHOLE),
    Column("Hit instead", lambda line: line.instead and key_name(line.instead)),
    Column("Trend", lambda line: line.trend),
)


def keys_table(report: LearnerReport) -> Table:
    columns = (
        Column("Key", lambda line: key_name(line.key)),
        Column("Verdict", lambda line: report.judgements[line.key].verdict),
        *_LINE,
        Column("Covered typos", lambda line: report.covered.get(line.key), Style.WHOLE),
        Column("Advice", lambda line: report.judgements[line.key].advice),
    )
    return tabulate("Keys", columns, report.keys)


def fingers_table(report: LearnerReport) -> Table:
    columns = (Column("Finger", lambda line: line.key.capitalize()), *_LINE)
    return tabulate("Fingers", columns, report.fingers).without("Hit instead")


def pairs_table(report: LearnerReport) -> Table:
    return tabulate("Slow pairs", (Column("Pair", lambda line: line.key), *_LINE), report.pairs)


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
        Column("Trend WPM", lambda one: one.trend_wpm, Style.CHANGE),
        Column("Calibration", lambda one: one.calibration + (", head-down only" * one.head_down_only)),
        Column("Disputed", lambda one: one.disputed_looks, Style.WHOLE),
        Column("Difficult keys", lambda one: key_names(one.difficult_keys[:DRILL_KEYS]) or None),
    )
    return tabulate("Learners", columns, reports)


def attention_table(report: ClassReport) -> Table:
    names = distinct_names([one.learner for one in report.learners])
    columns = (
        Column("Learner", lambda one: names[one.report.learner.id]),
        Column("Why", lambda one: "; ".join(reason.why for reason in one.reasons)),
        Column("Keys", lambda one: key_names(one.keys) or None),
        Column("What to do", lambda one: one.reasons[0].advice),
    )
    return tabulate("Needs attention", columns, report.attention)
