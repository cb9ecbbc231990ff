"""Builds labelled recordings where no real ones exist: from ClassyGlass, and from simulated typists."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from eyesup.calibration.cues import READING_S, Script, round_of_cues
from eyesup.devices.recordings import read_recording
from eyesup.errors import UserError
from eyesup.signals.block import Block
from eyesup.signals.recording import RecordedKey, Recording
from eyesup.simulation.typist import Person, Typist

HEAD_DOWN = {"browsing": False, "reading": True, "typing": False, "writing": True}
PIECE_S = 5.0

Activities = dict[str, Block]


def read_classyglass(folder: Path) -> dict[str, Activities]:
    people = sorted(path.name.rpartition("_")[0] for path in folder.glob("*_browsing.csv"))
    return {
        person: {name: read_recording(folder / f"{person}_{name}.csv").block for name in HEAD_DOWN}
        for person in people
    }


def spliced(
    activities: Activities,
    reference_s: float,
    pieces: Sequence[tuple[str, float]],
    reference: str = "browsing",
) -> Recording:
    """Five seconds of reference, then five of each (activity, start), with a key every 0.5 s."""
    blocks, keys = [], []
    for index, (name, start_s) in enumerate([(reference, reference_s), *pieces]):
        piece = activities[name].between(start_s - 0.001, start_s + PIECE_S - 0.001)
        if not len(piece):
            raise UserError(f"a recording of {name} has nothing at {start_s} s; each must last a minute")
        blocks.append(piece.shifted(index * PIECE_S - start_s))
        if index:
            keys += [
                RecordedKey(time_s, "f", HEAD_DOWN[name]) for time_s in blocks[-1].times[24::25].tolist()
            ]
    block = Block.join(blocks)
    return Recording(block, tuple(keys), np.arange(len(block)) < len(blocks[0]))


def strangers(activities: Activities) -> dict[str, list[Recording]]:
    """All four activities but for their first five seconds, in three arrangements."""
    starts = range(5, 60, 5)
    runs = [[(name, start_s) for start_s in starts] for name in ("reading", "typing", "writing", "browsing")]
    arrangements = {
        "interleaved": [[(name, start_s) for start_s in starts for name in HEAD_DOWN]],
        "one_after_another": [[piece for run in runs for piece in run]],
        "a_sitting_each": runs,
    }
    return {name: [spliced(activities, 0, run) for run in found] for name, found in arrangements.items()}


def two_sittings(activities: Activities, reference: str = "browsing") -> tuple[Recording, Recording]:
    """A calibration from the start of three activities, and a test from their last 30 s."""
    down = [(name, start_s) for start_s in (0, 5, 10) for name in ("reading", "writing")]
    first = [piece for index, each in enumerate(down) for piece in (("browsing", 5 * index), each)]
    last = [(name, start_s) for start_s in range(30, 60, 5) for name in ("browsing", "reading", "writing")]
    return spliced(activities, 0, first), spliced(activities, 30, last, reference)


def cued_round(person: Person, seed: int, background: Block | None = None, obeys: bool = True) -> Recording:
    """A simulated typist's round of the wizard, labelled by its script."""
    typist, cues = Typist(person, seed), round_of_cues(random.Random(seed))
    script = Script(cues, typist.time_s)
    for cue in cues:
        typist.act(cue.kind if obeys else "screen", cue.text, READING_S)
    keys = tuple(RecordedKey(key.time_s, key.text, *script.press(key.time_s)) for key in typist.keys)
    return replace(typist.recording(background), keys=keys)


def lesson(person: Person, seed: int, keys: int, background: Block | None = None) -> Recording:
    """Another sitting, labelled by what the simulated typist really did."""
    typist = Typist(person, seed)
    typist.lesson(keys)
    return typist.recording(background)
