"""Measures stroke detection, beside its paper's rule, on labelled and on idle Leap recordings."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from eyesup.devices.recordings import read_recording
from eyesup.errors import UserError
from eyesup.files.table import number, parse_table
from eyesup.files.text import MB, read_text
from eyesup.keyboard.fingers import Finger
from eyesup.recognition.air.gestures import THUMBS, GestureDetector
from eyesup.recognition.air.paper import paper_strokes, pressing
from eyesup.recognition.air.strokes import GAP_S, StrokeDetector
from eyesup.signals.hands import FINGERS, Hands

LABELS = "strokes.csv"
IDLE = "non-typing"
COLUMNS = ("file", "paperfinger", "starts", "bottoms")
LATE_S = 0.15  # a stroke may be reported this long after its bottom

Strokes = list[tuple[float, int]]


class Label(NamedTuple):
    finger: Finger
    start_s: float
    bottom_s: float


def our_strokes(hands: Hands) -> Strokes:
    return [(stroke.time_s, stroke.finger) for stroke in StrokeDetector().feed(hands)]


def read_hands(path: Path) -> Hands:
    block = read_recording(path).block
    if not block.has("left_id"):
        raise UserError(f"{path}: holds no hand frames; expected a Leap recording in JSON Lines")
    return Hands.of(block)


def read_labels(path: Path) -> dict[Path, list[Label]]:
    table = parse_table(read_text(path, 10 * MB), str(path), lambda names: names >= set(COLUMNS))
    if table is None:
        raise UserError(f"{path}: needs the columns file, paper_finger, start_s and bottom_s")
    labels = defaultdict(list)
    for line, cells in table.rows:
        file, finger, start, bottom = (cells[table.header.index(name)] for name in COLUMNS)
        try:
            labels[path.parent / file].append(Label(Finger(int(finger)), number(start), number(bottom)))
        except ValueError as error:
            raise UserError(f"{path}, line {line}: needs a finger from 1 to 10 and two times") from error
    return labels


def matched(strokes: Strokes, labels: Sequence[Label]) -> int:
    """How many labels have a stroke of their own, by the right finger."""
    unused = list(strokes)
    for label in labels:
        near = (
            s for s in unused if s[1] == label.finger and label.start_s <= s[0] <= label.bottom_s + LATE_S
        )
        if stroke := next(near, None):
            unused.remove(stroke)
    return len(strokes) - len(unused)


def evaluate_strokes(folder: Path) -> dict[str, object]:
    labelled = [(read_hands(path), labels) for path, labels in read_labels(folder / LABELS).items()]
    idle = [read_hands(path) for path in sorted((folder / IDLE).glob("*.jsonl*"))]
    minutes = sum(map(_hand_seconds, idle)) / 60

    def rate(count: Callable[[Hands], Sequence[object]]) -> float | None:
        return round(sum(len(count(hands)) for hands in idle) / minutes, 1) if minutes else None

    def scores(detect: Callable[[Hands], Strokes]) -> dict[str, float | None]:
        # Thumbs carry no labels, so they are not scored in the labelled clips.
        found = [([s for s in detect(hands) if s[1] not in THUMBS], labels) for hands, labels in labelled]
        right = sum(matched(strokes, labels) for strokes, labels in found)
        unlabelled = sum(len(strokes) for strokes, _ in found) - right
        return {"right_finger": right, "unlabelled": unlabelled, "false_a_hand_minute": rate(detect)}

    at_bottom = sum(_lowest_at_bottom(hands, label) for hands, labels in labelled for label in labels)
    return {
        "labelled_strokes": sum(len(labels) for _, labels in labelled),
        "idle_hand_minutes": round(minutes, 2),
        "ours": scores(our_strokes)
        | {"false_gestures_a_hand_minute": rate(lambda h: GestureDetector().feed(h))},
        "paper": scores(paper_strokes) | {"right_finger_when_told_the_moment": at_bottom},
    }


def _hand_seconds(hands: Hands) -> float:
    steps = np.diff(hands.times)
    return float(np.where(steps < GAP_S, steps, 0) @ np.isfinite(hands.ids[1:]).sum(axis=1))


def _lowest_at_bottom(hands: Hands, label: Label) -> bool:
    return label.finger in np.array(FINGERS)[pressing(hands)[np.abs(hands.times - label.bottom_s).argmin()]]
