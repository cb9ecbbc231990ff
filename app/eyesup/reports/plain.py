"""A report as plain data, for JSON."""

from msgspec.structs import asdict

from eyesup.reports.classes import ClassReport
from eyesup.reports.learner import LearnerReport


def as_data(report: LearnerReport | ClassReport) -> dict[str, object]:
    if isinstance(report, LearnerReport):
        return _learner(report)
    return {
        "name": report.school_class.name,
        **report.period._asdict(),
        "wpm": report.wpm,
        "accuracy": report.accuracy,
        "eyes_up": report.eyes_up,
        "common_keys": report.common_keys,
        "attention": [
            {
                "id": one.report.learner.id,
                "name": one.report.learner.name,
                "reasons": [reason._asdict() for reason in one.reasons],
                "keys": one.report.drill_keys,
            }
            for one in report.attention
        ],
        "learners": [_learner(one) for one in report.learners],
    }


def _learner(report: LearnerReport) -> dict[str, object]:
    return {
        "id": report.learner.id,
        "roster_id": report.learner.roster_id,
        "name": report.learner.name,
        **report.period._asdict(),
        "source": report.source,
        "layout": report.work.layout,
        **report.headline._asdict(),
        "trend_wpm": report.trend_wpm,
        "last_seen": report.last_seen,
        "calibration": report.calibration,
        "looks_seen": report.looks_seen,
        "disputed_looks": report.disputed_looks,
        "difficult_keys": report.difficult_keys,
        "keys": [
            asdict(line)
            | report.judgements[line.key]._asdict()
            | {"covered_typos": report.covered.get(line.key)}
            for line in report.keys
        ],
        "fingers": report.fingers,
        "pairs": report.pairs,
        "practice": [source._asdict() for source in report.sources],
    }
