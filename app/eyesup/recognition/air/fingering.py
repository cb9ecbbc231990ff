"""How likely some strokes are for each word, when strokes can be missed, extra or on the wrong finger."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from eyesup.keyboard.layout import Layout, load_layout
from eyesup.recognition.decoder import Decoder, Lexicon
from eyesup.signals.block import Floats

FINGERS = 10
MOST_STROKES = 40  # twice the longest word
OPTIONAL = 0  # in place of a finger: an apostrophe, which may be struck or left out

# The weight was chosen on the development sentences of docs/accuracy/air.md, for right and sloppy strokes
# together. The rates of error are those that the evaluation simulates: no real ones are known.
PRIOR_WEIGHT = 0.7
NEIGHBOUR = 0.05
STRAY = 0.0005  # each finger that is no neighbour
MISSED = 0.03
EXTRA = 0.03
ECHO = 0.3  # the share of extra strokes that come from the last finger or one beside it
LEFT_OUT = 0.5  # of apostrophes
BEAM = 400  # beginnings of words that are followed at each letter
NEGLIGIBLE = 1e-6  # of the best likelihood: no prior makes up for that
WHOLE_WORDS = 3  # the first candidates take the word as all but surely finished, the rest as perhaps not
UNFINISHED = (0.002, 0.5)

Indices = NDArray[np.signedinteger[Any]]


def default_confusion() -> Floats:
    """P(finger seen | finger meant), with a row for each finger meant."""
    beside = np.eye(FINGERS, k=1) + np.eye(FINGERS, k=-1)
    beside[3, 4] = beside[6, 5] = beside[3, 6] = beside[6, 3] = 0.25  # an index's thumb, and the other index
    wrong = NEIGHBOUR * beside / beside.sum(axis=1, keepdims=True) + STRAY * (1 - np.eye(FINGERS))
    return np.asarray(wrong + np.diag(1 - wrong.sum(axis=1)))


def certain(fingers: Sequence[int]) -> Floats:
    """Strokes whose fingers are known, as a row of probabilities each."""
    rows: Floats = np.eye(FINGERS)[np.array(fingers, dtype=int) - 1]
    return rows


@cache
def english_layout(name: str) -> Layout:
    """The named layout, or the US one if it cannot type the lexicon's alphabet."""
    layout = load_layout(name)
    return layout if layout.can_type("abcdefghijklmnopqrstuvwxyz") else load_layout("us")


def finger_table(lexicon: Lexicon, layout: Layout) -> NDArray[np.int8]:
    """The finger of each character, with a row for each word and -1 past its end."""
    codes = lexicon.array.view(np.uint32).reshape(len(lexicon.words), -1)
    fingers = np.full(codes.max() + 1, -1, np.int8)
    for character in set("".join(lexicon.words)):
        fingers[ord(character)] = OPTIONAL if character == "'" else layout.finger(character) or OPTIONAL
    return fingers[codes]


class _Tree:
    """The words' finger sequences as a prefix tree. The words below a node are one run by `rank`."""

    def __init__(self, table: NDArray[np.int8]) -> None:
        order = np.lexsort(table.T[::-1])
        self.rank, table = np.argsort(order), table[order]
        parts = np.logical_or.accumulate(np.diff(table, axis=0, prepend=-2) != 0, axis=1)
        fresh = (parts & (table >= 0)).T  # by depth and word: this word is the first below a new node
        nodes = np.where(table.T >= 0, np.cumsum(fresh, dtype=np.int32).reshape(fresh.shape), 0)
        depths, firsts = np.nonzero(fresh)
        self.first = np.append(0, firsts)
        self.size = np.bincount(nodes.ravel())
        self.size[0] = len(table)
        self.children = np.zeros((len(self.first), FINGERS + 1), np.int32)  # the root, 0, is nobody's child
        parents = np.where(depths > 0, nodes[depths - 1, firsts], 0)
        self.children[parents, table[firsts, depths]] = nodes[depths, firsts]
        self.ending = np.bincount(nodes.max(axis=0), minlength=len(self.first))  # these come first in the run

    def reach(self, start: Floats, steps: Floats) -> tuple[Indices, Floats]:
        """The likelier nodes, and for each the probability that its letters gave all the strokes."""
        nodes, states, levels, floor = np.zeros(1, np.int32), start[None], [], 0.0
        step_totals = steps.reshape(len(start), -1, len(start)).sum(axis=2)
        while len(nodes):
            levels.append((nodes, states[:, -1]))
            floor = max(floor, NEGLIGIBLE * states[:, -1].max())
            children, totals = self.children.take(nodes, axis=0).ravel(), (states @ step_totals).ravel()
            kept = np.flatnonzero((children > 0) & (totals > floor))
            if len(kept) > BEAM:
                kept = kept[np.argpartition(-totals[kept], BEAM)[:BEAM]]
            nodes, states = children[kept], (states @ steps).reshape(len(children), -1).take(kept, axis=0)
        nodes, reached = map(np.concatenate, zip(*levels, strict=True))
        return nodes[reached > floor], reached[reached > floor]

    def runs(self, nodes: Indices, reached: Floats) -> tuple[Indices, Floats, Floats]:
        """Runs of equally likely words: their lengths, and the likelihood if whole and if only begun."""
        first = self.first[nodes]
        bounds = [first, first + self.ending[nodes], first + self.size[nodes], [0, len(self.rank)]]
        edges, places = np.unique(np.concatenate(bounds), return_inverse=True)
        opens, *closes = (np.bincount(at, reached, len(edges)) for at in places[:-2].reshape(3, -1))
        sums = np.cumsum(opens - closes, axis=1)[:, :-1]
        whole, begun = np.where(
            sums > reached.max(initial=0) * NEGLIGIBLE / 2, sums, 0
        )  # the rest is rounding
        return np.diff(edges), whole, begun


@lru_cache(maxsize=4)
def _tree(lexicon: Lexicon, layout: Layout) -> _Tree:
    return _Tree(finger_table(lexicon, layout))


def _transitions(strokes: Floats, confusion: Floats, layout: Layout) -> tuple[Floats, Floats]:
    """The state is how many strokes are explained. Return its start, and a letter's step by finger."""
    count = len(strokes)
    near = np.abs(np.subtract.outer(np.arange(FINGERS), np.arange(FINGERS))) <= 1
    echo = np.append(1 / FINGERS, ((strokes[:-1] @ near) * strokes[1:]).sum(axis=1) / 3)[:count]
    extra = np.append(0, np.cumsum(np.log(EXTRA * ((1 - ECHO) / FINGERS + ECHO * echo))))
    extras = np.triu(np.exp(extra - extra[:, None]))  # from one state to a later one by extra strokes alone

    seen = confusion @ strokes.T
    seen = np.vstack([seen[(layout.finger("'") or FINGERS) - 1], seen])
    missed = np.append(LEFT_OUT, np.full(FINGERS, MISSED))[:, None]
    steps = missed[..., None] * np.eye(count + 1)
    steps[:, np.arange(count), np.arange(count) + 1] = (1 - missed) * seen
    return extras[0], np.hstack(list(steps @ extras))


def air_candidates(
    decoder: Decoder, strokes: Floats, context: str, layout: Layout, confusion: Floats, count: int
) -> list[str]:
    """The likeliest words, for strokes given as a row of finger probabilities each."""
    start, steps = _transitions(strokes, confusion, layout)

    @cache
    def likelihoods(lexicon: Lexicon) -> tuple[Indices, Indices, Floats, Floats]:
        tree = _tree(lexicon, layout)
        return tree.rank, *tree.runs(*tree.reach(start, steps))

    def ranked(unfinished: float, count: int) -> list[str]:
        def evidence(lexicon: Lexicon, _prior: object) -> NDArray[np.float32]:
            rank, lengths, whole, begun = likelihoods(lexicon)
            mixed = (1 - unfinished) * whole + unfinished * begun
            logs = np.log(mixed, out=np.full(len(mixed), -np.inf), where=mixed > 0)
            return np.repeat(logs.astype(np.float32), lengths).take(rank)

        return decoder.candidates(evidence, context, count, PRIOR_WEIGHT)

    return list(dict.fromkeys(ranked(UNFINISHED[0], WHOLE_WORDS) + ranked(UNFINISHED[1], count)))[:count]
