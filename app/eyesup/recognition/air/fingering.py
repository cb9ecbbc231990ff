"""How likely some strokes are for each word, when strokes can be missed, extra or on the wrong finger."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from eyesup.keyboard.layout import Layout, load_layout
from eyesup.recognition.decoder import Decoder, Lexicon
from eyesup.signals.block import Floats

FINGERS = 10
MOST_STROKES = 40  # twice the longest word
OPTIONAL = 0  # in place of a finger: an apostrophe, which may be struck or left out

# Chosen on the Enron sentences and the course's own, as the best for right and sloppy strokes together.
PRIOR_WEIGHT = 0.7
NEIGHBOUR = 0.05
STRAY = 0.0005  # each finger that is no neighbour
MISSED = 0.03
EXTRA = 0.03
ECHO = 0.3  # the share of extra strokes that come from the last finger or one beside it
LEFT_OUT = 0.5  # of apostrophes
BEAM = 400  # beginnings of words that are followed at each letter
WHOLE_WORDS = 3  # the first candidates take the word as all but surely finished, the rest as perhaps not
UNFINISHED = (0.002, 0.5)


def default_confusion() -> Floats:
    """P(finger seen | finger meant), with a row for each finger meant."""
    beside = np.eye(FINGERS, k=1) + np.eye(FINGERS, k=-1)
    beside[3, 4] = beside[6, 5] = beside[3, 6] = beside[6, 3] = 0.25  # an index's thumb, and the other index
    wrong = NEIGHBOUR * beside / beside.sum(axis=1, keepdims=True) + STRAY * (1 - np.eye(FINGERS))
    return np.asarray(wrong + np.diag(1 - wrong.sum(axis=1)))


def certain(fingers: Sequence[int]) -> Floats:
    """Strokes whose fingers are known, as a row of probabilities each."""
    return np.eye(FINGERS)[np.array(fingers, dtype=int) - 1]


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
    """The words' finger sequences as a prefix tree. The words below a node are one run of `order`."""

    def __init__(self, table: NDArray[np.int8]) -> None:
        self.order = np.lexsort(table.T[::-1])
        table = table[self.order]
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
        self.ends = np.empty(len(table), np.intp)
        self.ends[self.order] = nodes.max(axis=0)

    def reach(self, start: Floats, steps: Floats) -> Floats:
        """For each node, the probability that its letters gave all the strokes."""
        reached = np.zeros(len(self.first))
        nodes, states = np.zeros(1, np.int32), start[None]
        while len(nodes):
            reached[nodes] = states[:, -1]
            children = self.children[nodes].ravel()
            kept = np.flatnonzero(children)
            states = (states @ steps).reshape(len(children), -1)[kept]
            if len(kept) > BEAM:
                best = np.argpartition(-(states @ np.ones(len(start))), BEAM)[:BEAM]
                kept, states = kept[best], states[best]
            nodes = children[kept]
        return reached

    def begun(self, reached: Floats) -> Floats:
        """For each word, the probability that a beginning of it gave all the strokes."""
        nodes = np.flatnonzero(reached)
        edges = np.concatenate([self.first[nodes], self.first[nodes] + self.size[nodes]])
        changes = np.bincount(edges, np.concatenate([reached[nodes], -reached[nodes]]), len(self.order) + 1)
        begun = np.empty(len(self.order))
        begun[self.order] = np.cumsum(changes[:-1])
        return np.where(begun > reached.max() * 1e-9, begun, 0)  # below this lies the sum's rounding error


@lru_cache(maxsize=4)
def _tree(lexicon: Lexicon, layout: Layout) -> _Tree:
    return _Tree(finger_table(lexicon, layout))


def _transitions(strokes: Floats, confusion: Floats, layout: Layout) -> tuple[Floats, Floats]:
    """The state is how many strokes are explained. Return its start, and one letter's step for each finger."""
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
    def likelihoods(lexicon: Lexicon) -> tuple[Floats, Floats]:
        tree = _tree(lexicon, layout)
        reached = tree.reach(start, steps)
        return reached[tree.ends], tree.begun(reached)

    def ranked(unfinished: float, count: int) -> list[str]:
        def evidence(lexicon: Lexicon, _prior: object) -> Floats:
            whole, begun = likelihoods(lexicon)
            mixed = (1 - unfinished) * whole + unfinished * begun
            return np.log(mixed, out=np.full(len(mixed), -np.inf), where=mixed > 0)

        return decoder.candidates(evidence, context, count, PRIOR_WEIGHT)

    return list(dict.fromkeys(ranked(UNFINISHED[0], WHOLE_WORDS) + ranked(UNFINISHED[1], count)))[:count]
