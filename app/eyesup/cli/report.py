"""The command that reports on a learner or a class."""

import codecs
import sys
from argparse import Namespace
from datetime import date
from pathlib import Path

from eyesup.cli.arguments import Parser, say
from eyesup.errors import UserError
from eyesup.files.atomic import write_bytes
from eyesup.keyboard.layout import load_layout
from eyesup.records.classes import find_class
from eyesup.records.passphrase import demand_passphrase
from eyesup.records.store import open_store
from eyesup.reports.output import Request, render
from eyesup.reports.work import Period

FORMATS = ("json", "csv", "xlsx", "html", "pdf")
BINARY = ("xlsx", "pdf")


def report(parser: Parser) -> None:
    asked = _arguments(parser)
    suffix = asked.output.suffix[1:].lower() if asked.output else ""
    form = asked.format or (suffix if suffix in FORMATS else "csv" if asked.gradebook else "json")
    if form in BINARY and not asked.output and sys.stdout.isatty():
        raise UserError(f"{form} cannot be shown in a terminal; give --output FILE")
    if asked.since and asked.until and asked.since > asked.until:
        raise UserError(f"--since {asked.since} is later than --until {asked.until}")
    if asked.source and asked.learner is None:
        raise UserError("--source goes with --learner")
    layout = asked.layout and load_layout(asked.layout).name
    with open_store() as store:
        demand_passphrase(store)
        subject = (
            find_class(store, asked.group) if asked.learner is None else store.learners.require(asked.learner)
        )
        period = Period(asked.since, asked.until)
        content = render(
            store, Request(subject, form, period, layout, asked.paper, asked.gradebook, asked.source)
        )
    if asked.output:
        write_bytes(asked.output, content)
        say(f"Wrote {asked.output}")
    else:
        sys.stdout.buffer.write(content.removeprefix(codecs.BOM_UTF8))


def _arguments(parser: Parser) -> Namespace:
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("--learner", metavar="NAME")
    subject.add_argument("--class", dest="group", metavar="NAME")
    parser.add_argument(
        "--format", choices=FORMATS, type=str.lower, help="default: the output's suffix, or json"
    )
    parser.add_argument("--output", type=Path, metavar="FILE")
    parser.add_argument("--since", type=day, metavar="YYYY-MM-DD", help="the first day to include")
    parser.add_argument("--until", type=day, metavar="YYYY-MM-DD", help="the last day to include")
    parser.add_argument("--layout", metavar="NAME", help="default: the one last typed on")
    parser.add_argument(
        "--source", metavar="TUTOR", help="report on a learner's history from keybr or Monkeytype"
    )
    parser.add_argument("--paper", choices=("a4", "letter"), type=str.lower, help="default: this country's")
    parser.add_argument("--gradebook", action="store_true", help="the class's assignments, as csv or xlsx")
    return parser.read()


def day(text: str) -> date:
    """Named for argparse, which says "invalid day value"."""
    return date.fromisoformat(text)
