"""Lays a report out as HTML pages, in the subset that both browsers and Qt's PDF writer draw."""

from collections.abc import Iterator
from datetime import date
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from eyesup.files.folders import RESOURCES
from eyesup.reports import columns
from eyesup.reports.classes import ClassReport
from eyesup.reports.heat import Heat, Measure, heat_by_key
from eyesup.reports.learner import DIFFICULT_KEYS, LearnerReport
from eyesup.reports.table import NOT_MEASURED, Style, key_name

if TYPE_CHECKING:
    from jinja2 import Environment

COLD, HOT = (255, 255, 255), (240, 138, 75)  # black text reads on both, in colour and in grey


class KeyCap(NamedTuple):
    character: str
    start: float  # in key widths
    heat: Heat | None


def pages(report: LearnerReport | ClassReport) -> Iterator[str]:
    """The body of each part that starts on a new sheet."""
    if isinstance(report, LearnerReport):
        yield _learner_page(report, report.learner.name, report.period.title)
        if len(report.keys) > DIFFICULT_KEYS:
            yield _render("keys.html", report=report)
        return
    names = report.names
    yield _render("class.html", report=report)
    if report.map_keys:
        rows = [
            (names[one.learner.id], one, heat_by_key(one.recent, Measure.ERRORS)) for one in report.learners
        ]
        yield _render("map.html", report=report, rows=rows)
    for one in report.learners:
        yield _learner_page(one, names[one.learner.id], f"{report.school_class.name} · {report.period.title}")


def document(title: str, bodies: list[str], *, browser: bool) -> str:
    return _render("document.html", title=title, bodies=bodies, browser=browser)


def _learner_page(report: LearnerReport, name: str, subtitle: str) -> str:
    heat = heat_by_key(report.recent, Measure.ERRORS)
    printing = [key for key in report.layout.keys if key.levels[0].strip()]
    rows = [
        [KeyCap(key.levels[0], key.x, heat.get(key.levels[0])) for key in row]
        for _, row in groupby(sorted(printing, key=lambda key: (key.y, key.x)), lambda key: key.y)
    ]
    return _render("learner.html", report=report, name=name, subtitle=subtitle, keyboard=rows)


def _shade(heat: Heat | None) -> str:
    level = heat.level if heat else 0
    return "#" + bytes(round(cold + (hot - cold) * level) for cold, hot in zip(COLD, HOT, strict=True)).hex()


def _render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values, today=date.today())


@cache
def _environment() -> "Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(RESOURCES / "reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"key_name": key_name, "shade": _shade}
    environment.globals |= {
        "columns": columns,
        "Style": Style,
        "NOT_MEASURED": NOT_MEASURED,
        "DIFFICULT_KEYS": DIFFICULT_KEYS,
    }
    return environment
