"""Turns a request for a report into the bytes of a file."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from eyesup.errors import UserError
from eyesup.files.atomic import write_bytes
from eyesup.records.classes import SchoolClass, distinct_names
from eyesup.records.learners import Learner
from eyesup.records.store import Store, open_store
from eyesup.reports import columns, pages, sheets
from eyesup.reports.classes import ClassReport, class_report
from eyesup.reports.gradebook import gradebook
from eyesup.reports.learner import LearnerReport, learner_report
from eyesup.reports.plain import as_data
from eyesup.reports.table import Column, Table
from eyesup.reports.work import Period

Progress = Callable[[float], object]


class Request(NamedTuple):
    subject: Learner | SchoolClass
    format: str
    period: Period = Period()
    layout: str | None = None
    paper: str | None = None
    gradebook: bool = False
    source: str | None = None  # another tutor, whose imported history the report is to be on


def save(request: Request, path: Path, progress: Progress) -> Path:
    """What the window runs in another process."""
    with open_store() as store:
        write_bytes(path, render(store, request, progress))
    return path


def render(store: Store, request: Request, progress: Progress = lambda _: None) -> bytes:
    subject = request.subject
    if request.gradebook:
        if isinstance(subject, Learner) or request.format not in ("csv", "xlsx"):
            raise UserError("a gradebook is for a class, as csv or xlsx")
        grades = gradebook(store, subject.id)
        return sheets.as_csv(grades[0]) if request.format == "csv" else sheets.as_xlsx(grades)
    report: LearnerReport | ClassReport
    if isinstance(subject, Learner):
        report = learner_report(store, subject, request.period, request.layout).of_source(request.source)
    else:
        report = class_report(store, subject, request.period, request.layout)
    match request.format:
        case "json":
            return msgspec.json.encode(as_data(report)) + b"\n"
        case "csv" if isinstance(report, LearnerReport):
            return sheets.as_csv(_stacked([report], columns.keys_table))
        case "csv":
            return sheets.as_csv(next(_tables(report)))
        case "xlsx":
            return sheets.as_xlsx(list(_tables(report)))
        case "html":
            return pages.document(subject.name, list(pages.pages(report)), browser=True).encode()
    from eyesup.reports.pdf import as_pdf

    return as_pdf(subject.name, _printed(report, progress), request.paper)


def _printed(report: LearnerReport | ClassReport, progress: Progress) -> Iterator[str]:
    bodies = list(pages.pages(report))
    for done, body in enumerate(bodies):
        progress(done / len(bodies))
        yield pages.document("", [body], browser=False)


def _tables(report: LearnerReport | ClassReport) -> Iterator[Table]:
    learners = [report] if isinstance(report, LearnerReport) else report.learners
    yield columns.learners_table(learners)
    if isinstance(report, ClassReport):
        yield columns.attention_table(report)
    if learners:
        for make in (columns.keys_table, columns.fingers_table, columns.pairs_table, columns.sources_table):
            yield _stacked(learners, make)


def _stacked(reports: list[LearnerReport], make: Callable[[LearnerReport], Table]) -> Table:
    """Every learner's table in one, with their name on each row."""
    names, tables = distinct_names([one.learner for one in reports]), [*map(make, reports)]
    rows = [
        [names[one.learner.id], *row]
        for one, table in zip(reports, tables, strict=True)
        for row in table.rows
    ]
    return Table(tables[0].title, [Column("Learner", str), *tables[0].columns], rows)
