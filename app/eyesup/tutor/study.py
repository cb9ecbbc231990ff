"""The experiment of "Touch-Typing Detection Using Eyewear", for one coded person after another."""

import json
import re
from itertools import cycle
from pathlib import Path

from eyesup.calibration.cues import Cue, Kind
from eyesup.errors import UserError
from eyesup.files.atomic import write_bytes
from eyesup.files.folders import home
from eyesup.keyboard.layout import load_layout
from eyesup.lessons.course import Course
from eyesup.lessons.place import Place
from eyesup.lessons.planner import Planner
from eyesup.tutor.jobs import Progress
from eyesup.tutor.recorder import made_folder
from eyesup.tutor.sensors import kind_of

# The paper's stages: the alphabet three times, 10 pangrams and 48 hiragana words.
STAGES = {"letters": 78, "pangrams": 10, "hiragana": 48}
SEED = 1  # everyone types the same text
LEAST_CUE_KEYS = (5, 7, 6, 8, 5)  # irregular, so that no rhythm gives the labels away
KINDS = (Kind.SCREEN, Kind.GLANCE, Kind.SCREEN, Kind.HELD)
UNFINISHED = "unfinished"
LABELS = (
    "`looked` is what the screen told the person to do. Nobody watched whether they did it. "
    "The first key after each cue has no label."
)


def stage_cues(stage: str) -> list[Cue]:
    """The stage's text in short runs of whole words, typed looking at the screen and at the keys in turn."""
    planner, items = Planner(Course(load_layout("us"), Place()), seed=SEED), list[str]()
    while len(items) < STAGES[stage]:
        text = planner.exercise(stage).text
        items += [text] if stage == "pangrams" else text.split()
    words = iter(re.findall("[a-z]+", " ".join(items[: STAGES[stage]]).lower().replace("'", "")))
    # Nobody can hold a run of random letters in mind through one long look.
    cues, kinds, lengths = [], cycle(KINDS[:2] if stage == "letters" else KINDS), cycle(LEAST_CUE_KEYS)
    for run in words:
        least = next(lengths)
        while len(run) < least and (word := next(words, "")):
            run += word if stage == "letters" else f" {word}"
        cues.append(Cue(next(kinds), run))
    return cues


class Study:
    """Keeps every run, finished or not, in a folder for each kind of sensor. It knows people only by code."""

    def __init__(self, spec: str) -> None:
        self.sensor = kind_of(spec)
        self.folder = home() / "study" / self.sensor

    def people(self) -> list[str]:
        codes = (path.name for path in self.folder.glob("P*") if re.fullmatch(r"P\d+", path.name))
        return sorted(codes, key=lambda code: int(code[1:]))

    def new_person(self) -> str:
        return f"P{max((int(code[1:]) for code in self.people()), default=0) + 1:02}"

    def finished(self, person: str) -> dict[str, Path]:
        """The latest finished run of each stage."""
        runs = {stage: sorted((self.folder / person).glob(f"[0-9]*-{stage}.csv")) for stage in STAGES}
        return {stage: paths[-1] for stage, paths in runs.items() if paths}

    def path_for_run(self, person: str, stage: str, *, finished: bool) -> Path:
        folder = self.folder / person
        numbers = [int(match[0]) for path in folder.glob("*") if (match := re.match(r"\d+(?=-)", path.name))]
        return folder / f"{max(numbers, default=0) + 1:03}-{stage}{'' if finished else f'-{UNFINISHED}'}.csv"

    def export(self, folder: Path, progress: Progress) -> int:
        """Fill a new folder as `evaluate glances` reads it, and say how many recordings it holds."""
        runs = {person: found for person in self.people() if (found := self.finished(person))}
        if not runs:
            raise UserError("Nobody has finished a stage yet, so there is nothing to export.")
        if folder.exists():
            raise UserError(f"{folder}: exists already; choose a new name, so that no two studies mix")
        for done, (person, stages) in enumerate(runs.items(), 1):
            for stage, path in stages.items():
                write_bytes(made_folder(folder / person) / f"{stage}.csv", path.read_bytes())
            progress(done / len(runs))
        manifest = {
            "sensor": self.sensor,
            "simulated": self.sensor == "simulated",
            "labels": "cues",
            "about_labels": LABELS,
            "people": {person: list(stages) for person, stages in runs.items()},
        }
        write_bytes(folder / "manifest.json", json.dumps(manifest, indent=2).encode())
        return sum(map(len, runs.values()))
