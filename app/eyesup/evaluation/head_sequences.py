"""The head-typing paper's experiment, on simulated users: its 35 texts, and unseen words."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise
from math import inf
from statistics import fmean

import numpy as np

from eyesup.evaluation.head_paths import RANKED, accuracy, rank
from eyesup.language.blocked import is_blocked
from eyesup.recognition.decoder import Decoder, shipped_lexicon
from eyesup.recognition.head.clusters import merged, sequence
from eyesup.recognition.head.ctc import beam_search
from eyesup.recognition.head.evidence import NO_CONTEXT, Sweep
from eyesup.recognition.head.sequences import likeliest_sequence, read_path
from eyesup.simulation.head import Repeat, is_held_out, study_user, trace

# Table I of "Touchless Typing Using Head Movement-based Gestures"
TEXTS = (
    *["locate", "single", "family", "would", "place", "large", "work", "take", "live", "box"],
    *["method", "listen", "house", "learn", "come", "some", "ice", "old", "fly", "leg"],
    *("hello", "excuse me", "i am sorry", "thank you", "good bye", "see you", "nice to meet you"),
    *("you are welcome", "how are you", "have a good time", "i never gave up", "best time to live"),
    *("catch the trade winds", "hear a voice within you", "he will forget it"),
)
PAPER = {"same_users": 0.9678, "new_users": 0.8681}
SEED = 2021  # neither training nor tuning uses it
UNSEEN_WORDS, UNSEEN_A_USER = 1000, 25
TURN_WEIGHT = 0.5


def modified_dtw(first: str, second: str, turn_weight: float = TURN_WEIGHT) -> float:
    """Dynamic time warping between cluster sequences on a 3 by 3 grid, by place and by direction."""

    def moves(clusters: str) -> list[tuple[complex, complex]]:
        points = [complex(*divmod(int(cluster) - 1, 3)) for cluster in clusters]
        return [(point, point - before) for before, point in pairwise(points[:1] + points)]

    def turn(u: complex, v: complex) -> float:
        return 1 - (u * v.conjugate()).real / abs(u * v) if u and v else float(u != v)

    row, others = [0.0] + [inf] * len(second), moves(second)
    for point, step in moves(first):
        above, row = row, [inf]
        for column, (other, other_step) in enumerate(others):
            cost = (1 - turn_weight) * abs(point - other) + turn_weight * turn(step, other_step)
            row.append(cost + min(above[column], above[column + 1], row[-1]))
    return row[-1]


def evaluate_sequences(user_count: int) -> dict[str, object]:
    random = np.random.default_rng(SEED)
    users = [study_user(random) for _ in range(user_count)]
    plain = (
        word
        for word in shipped_lexicon().words
        if word.isalpha() and is_held_out(word) and not is_blocked(word)
    )
    unseen = list(islice(plain, UNSEEN_WORDS))
    texts = [(text, user) for user in users for text in TEXTS]
    words = [(str(word), user) for user in users for word in random.choice(unseen, UNSEEN_A_USER)]
    unshown = [(word, replace(user, repeat=Repeat.NOT_AT_ALL)) for word, user in words[::3]]
    return {
        "note": "Simulated users whom the network has not seen. The paper's figures are from real people.",
        "users": user_count,
        "paper_reports_sequence_accuracy": PAPER,
        "paper_texts": _scores([(text, Sweep(trace(text, user, random))) for text, user in texts]),
        "unseen_words": _scores([(word, Sweep(trace(word, user, random))) for word, user in words]),
        "unseen_words_with_repeats_not_shown": _scores(
            [(word, Sweep(trace(word, user, random))) for word, user in unshown]
        ),
    }


def _scores(trials: Sequence[tuple[str, Sweep]]) -> dict[str, object]:
    wanted, decoder = [sequence(text) for text, _ in trials], Decoder()
    beams = [beam_search(sweep.probabilities) for _, sweep in trials]
    words = [(text, sweep) for text, sweep in trials if " " not in text]

    def sequences(found: list[str]) -> dict[str, float]:
        pairs = list(zip(wanted, found, strict=True))
        return {
            "sequence_accuracy": round(fmean(a == b for a, b in pairs), 4),
            "m_dtw": round(fmean([modified_dtw(a, b) for a, b in pairs if b] or [inf]), 3),
        }

    read = [read_path(decoder, sweep, NO_CONTEXT, RANKED) for _, sweep in trials]
    ours = [rank(text, found) for (text, _), found in zip(trials, read, strict=True) if " " not in text]
    paper = [
        rank(word, decoder.candidates(sweep.paper_evidence, NO_CONTEXT, RANKED)) for word, sweep in words
    ]
    repeating = [
        place
        for place, (word, _) in zip(ours, words, strict=True)
        if merged(sequence(word)) != sequence(word)
    ]
    return {
        "paths": len(trials),
        "network_alone": sequences([next(iter(beam)) for beam in beams]),
        "with_lexicon": sequences([likeliest_sequence(beam) for beam in beams]),
        "first_candidate": sequences([sequence("".join(found[:1])) for found in read]),
        "words": {"count": len(words), "paper": accuracy(paper), "ours": accuracy(ours)},
        "words_that_repeat_a_cluster": {"count": len(repeating), "ours": accuracy(repeating or [inf])},
    }
