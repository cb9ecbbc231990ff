"""Rebuilds the skill model's prior (`build`), or measures how well its ranking predicts (`evaluate`).

DATA holds `class-logs/`, and for the second table `aalto/`. docs/accuracy/keys.md says where they come from.
"""

import argparse
import csv
import sys
from itertools import groupby
from pathlib import Path

import msgspec

from eyesup.evaluation import ranking
from eyesup.practice import skill
from eyesup.practice.log import Attempt, Event, apply
from eyesup.practice.strokes import strokes

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support import class_logs

FEWEST_SENTENCES = 10


def aalto_attempts(path):
    """The sentences whose logged keys rebuild the text that was handed in, in the order of typing."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = sorted(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE), key=_pressed_ms)
    for _, presses in groupby(rows, lambda row: row["TEST_SECTION_ID"]):
        events, typed = [], []
        for row in presses:
            if (letter := row["LETTER"]) == "BKSP":
                events.append(Event(_pressed_ms(row), delete=1))
            elif len(letter) == 1:
                events.append(Event(_pressed_ms(row), letter))
        for event in events:
            apply(event, typed)
        if "".join(typed) == row["USER_INPUT"]:
            yield Attempt(row["SENTENCE"], tuple(events))


def _pressed_ms(row):
    return int(row["PRESS_TIME"])


def halved(people):
    return [ranking.halves([*map(strokes, attempts)]) for attempts in people]


def compare(title, people, ours):
    print(f"{title}, {len(people)} people\n{'ranking':<24} pooled  95% interval   mean")
    simpler = {name: [rank(one.earlier) for one in people] for name, rank in ranking.BASELINES.items()}
    for name, rankings in {**simpler, "Eyes Up": ours}.items():
        found = ranking.lift(people, rankings)
        print(f"{name:<24} {found.pooled:6.2f}  {found.low:.2f} to {found.high:.2f}   {found.mean:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=("build", "evaluate"))
    parser.add_argument("data", type=Path, metavar="DATA")
    asked = parser.parse_args()
    people = halved(class_logs.people(asked.data).values())
    if not people:
        parser.error(f"{asked.data / 'class-logs'} holds no logs")
    if asked.task == "build":
        prior = ranking.fit_prior([person.whole for person in people])
        skill.PRIOR_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(prior)) + b"\n")
        return
    compare("Class logs", people, ranking.held_out_rankings(people))
    logs = ([*aalto_attempts(path)] for path in sorted(asked.data.glob("aalto/*_keystrokes.txt")))
    if strangers := halved(attempts for attempts in logs if len(attempts) >= FEWEST_SENTENCES):
        compare(
            "\nAalto, with the shipped prior", strangers, [[*skill.needs(one.earlier)] for one in strangers]
        )


if __name__ == "__main__":
    main()
