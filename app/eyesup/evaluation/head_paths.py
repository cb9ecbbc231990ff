"""Word accuracy on real paths, with the blend chosen while the reported block is left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import msgspec
import numpy as np

from eyesup.errors import UserError
from eyesup.files.text import MB, read_text
from eyesup.recognition.decoder import Decoder
from eyesup.recognition.head.evidence import DEFAULT, NO_CONTEXT, Blend, Sweep
from eyesup.recognition.head.path import checked
from eyesup.signals.block import Floats

FILE_LIMIT = 20 * MB
# EyeSwipe logs milliseconds and pixels. These are the centre of its Q, and its key spacing.
ORIGIN, UNITS = (0, 244.0, 619.0), (1000, 104.7, 101.9)
HALF_KEY_RIGHT = (0, 0.5, 0)
RANKED = 10

GEOMETRY_ALONE, NETWORK_ALONE = Blend((1, 0), (1, 0)), Blend((0, 1), (0, 1))
# Geometry weighs at least what it does for clusters, or paths aimed at clusters would be read as letters.
CHOICES = (GEOMETRY_ALONE, NETWORK_ALONE, *map(Blend, product((1.3, 1.6, 2.0), (0.0, 0.15, 0.3, 0.5))))


class _Record(msgspec.Struct):
    word: str
    path: list[tuple[float, float, float]]
    block: int = 0
    in_prompt: bool = True
    candidates: list[str] = []


@dataclass(frozen=True, slots=True, eq=False)
class Trial:
    word: str
    block: int
    path: Floats
    logged: list[str]  # EyeSwipe's own candidates, for comparison only


def read_paths(data: Path) -> list[Trial]:
    """The paths whose word is in its prompt."""
    places = (data / "paths.jsonl", data / "eyeswipe" / "paths.jsonl") if data.is_dir() else (data,)
    file, trials = next(filter(Path.is_file, places), places[0]), []
    for number, line in enumerate(read_text(file, FILE_LIMIT).split("\n"), 1):
        try:
            if line.strip() and (record := msgspec.json.decode(line, type=_Record)).in_prompt and record.path:
                path = checked(((np.array(record.path) - ORIGIN) / UNITS).tolist())
                trials.append(Trial(record.word.lower(), record.block, path, record.candidates))
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise UserError(f"{file}, line {number}: {error}") from error
    if not trials:
        raise UserError(f"{file}: holds no paths")
    return trials


def rank(word: str, candidates: Sequence[str]) -> float:
    return candidates.index(word) + 1 if word in candidates else np.inf


def accuracy(ranks: Sequence[float] | Floats) -> dict[str, float]:
    return {
        name: round(float(np.mean(np.array(ranks) <= top)), 4)
        for name, top in (("first", 1), ("top_three", 3))
    }


def evaluate_paths(trials: Sequence[Trial]) -> dict[str, object]:
    plain, shifted = _ranks(trials, (0, 0, 0)), _ranks(trials, HALF_KEY_RIGHT)
    blocks = np.array([trial.block for trial in trials])
    merit = 1 / plain[:, :-1] + 1 / shifted[:, :-1]
    default = CHOICES.index(DEFAULT)
    # With one block there is nothing to choose on, and the shipped default stands.
    chosen = [
        int(merit[blocks != block].sum(axis=0).argmax()) if (blocks != block).any() else default
        for block in blocks
    ]

    def methods(ranks: Floats) -> dict[str, object]:
        return {
            "ours_block_left_out": accuracy(ranks[np.arange(len(trials)), chosen]),
            "ours_default": accuracy(ranks[:, default]),
            "geometry_alone": accuracy(ranks[:, CHOICES.index(GEOMETRY_ALONE)]),
            "network_alone": accuracy(ranks[:, CHOICES.index(NETWORK_ALONE)]),
            "paper": accuracy(ranks[:, -1]),
        }

    return {
        "note": "EyeSwipe's paths are one person's eye movements, not a head's. No context is given.",
        "paths": len(trials),
        "words": methods(plain)
        | {"eyeswipe": accuracy([rank(trial.word, trial.logged) for trial in trials])},
        "words_shifted_half_a_key": methods(shifted),
        "blend_without_block": {
            str(block): CHOICES[choice] for block, choice in zip(blocks, chosen, strict=True)
        },
        "blend_with_all_blocks": CHOICES[merit.sum(axis=0).argmax()],
    }


def _ranks(trials: Sequence[Trial], shift: tuple[float, float, float]) -> Floats:
    """For each trial, its word's rank under each choice of blend, and last under the paper's method."""
    decoder, rows = Decoder(), []
    for trial in trials:
        sweep = Sweep(trial.path + shift)
        ways = [*map(sweep.evidence, CHOICES), sweep.paper_evidence]
        rows.append([rank(trial.word, decoder.candidates(way, NO_CONTEXT, RANKED)) for way in ways])
    return np.array(rows)
