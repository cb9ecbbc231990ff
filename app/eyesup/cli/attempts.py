"""The commands that read and write attempt logs."""

from pathlib import Path

from eyesup.cli.arguments import Parser, print_json
from eyesup.practice.log import read_log
from eyesup.practice.measures import measure


def score(parser: Parser) -> None:
    parser.add_argument("log", type=Path, metavar="LOG")
    # Measure all before printing any, so that a bad line gives an error and no half result.
    for found in [measure(attempt) for attempt in read_log(parser.read().log)]:
        print_json(
            {
                "wpm": found.wpm,
                "c": found.c,
                "inf": found.inf,
                "if": found.fixed,
                "corrected_error_rate": found.corrected_error_rate,
                "uncorrected_error_rate": found.uncorrected_error_rate,
                "total_error_rate": found.total_error_rate,
                "looks": found.looks,
                "eyes_up": found.eyes_up,
                "score": found.score,
            }
        )


def export(parser: Parser) -> None:
    from eyesup.records.passphrase import demand_passphrase
    from eyesup.records.store import open_store

    parser.add_argument("--learner", required=True, metavar="NAME")
    name = parser.read().learner
    with open_store() as store:
        demand_passphrase(store)
        for attempt in store.attempts.logs(store.learners.require(name).id):
            print_json(attempt)
