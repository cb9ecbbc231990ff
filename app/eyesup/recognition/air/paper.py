"""The stroke rule and word model of "AirTyping: A Mid-Air Typing Scheme based on Leap Motion"."""

from collections.abc import Sequence
from itertools import islice
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from eyesup.keyboard.layout import Layout
from eyesup.language.blocked import is_blocked
from eyesup.recognition.air import fingering
from eyesup.recognition.decoder import SPARE, Lexicon
from eyesup.signals.block import Floats
from eyesup.signals.hands import BASE, FINGERS, KNUCKLE, LAST, MIDDLE, TIP, Hands

BENT_DEG = 45
TOLERANCE = 0.01  # the paper's delta
LONGEST_DIFFERENCE = 16  # its l_max


def bends_deg(hands: Hands) -> Floats:
    """The angle of each distal bone to its metacarpal, or for a thumb to its proximal bone."""
    joints = hands.joints
    base = joints[..., KNUCKLE, :] - joints[..., BASE, :]
    base = np.where(np.isnan(base), hands.direction[:, :, None], base)
    base[:, :, 0] = joints[:, :, 0, MIDDLE] - joints[:, :, 0, KNUCKLE]
    distal = joints[..., TIP, :] - joints[..., LAST, :]
    across = np.linalg.norm(np.cross(base, distal), axis=-1)
    return np.asarray(np.degrees(np.arctan2(across, (base * distal).sum(axis=-1))))


def pressing(hands: Hands) -> NDArray[np.bool_]:
    """By frame, side and digit: whether this is the bent finger with the lowest tip."""
    heights = np.where(bends_deg(hands) > BENT_DEG, hands.joints[..., TIP, 1], np.inf)
    return np.asarray((heights == heights.min(axis=-1, keepdims=True)) & np.isfinite(heights))


def paper_strokes(hands: Hands) -> list[tuple[float, int]]:
    """The time and finger wherever a bend passes 45 degrees and that tip is the lowest of the bent ones."""
    frames, sides, digits = np.nonzero(pressing(hands)[1:] & (bends_deg(hands)[:-1] <= BENT_DEG))
    return list(zip(hands.times[frames + 1].tolist(), np.array(FINGERS)[sides, digits].tolist(), strict=True))


def length_likelihood(strokes: int, letters: int) -> float:
    """Equation 2."""
    return max(1 - abs(strokes - letters) / (LONGEST_DIFFERENCE + TOLERANCE), 0)


class PaperModel:
    """Every word has the same prior, so words that tie come in alphabetical order."""

    def __init__(self, words: Sequence[str], layout: Layout) -> None:
        self.words = tuple(sorted(word for word in words if "'" not in word))
        table = fingering.finger_table(Lexicon(self.words), layout)
        self._lengths = (table > 0).sum(axis=1)
        self._groups = [
            (rows := np.flatnonzero(self._lengths == length), table[rows, :length].T.astype(np.intp))
            for length in np.unique(self._lengths)
        ]
        keys = np.bincount([layout.finger(c) or 0 for c in ascii_lowercase], minlength=fingering.FINGERS + 1)
        self._match = np.where(np.eye(len(keys)), 1 / np.maximum(keys, 1), TOLERANCE)

    def alignment_likelihoods(self, fingers: Sequence[int]) -> Floats:
        """Equation 4: the sum over all ways to pair the shorter sequence with the longer, in order."""
        likelihoods = np.empty(len(self.words))
        match = self._match[list(fingers)]
        for rows, letters in self._groups:
            pairs = match[:, letters]  # by stroke, letter and word
            if len(fingers) < len(letters):
                pairs = pairs.swapaxes(0, 1)
            sums = np.zeros((pairs.shape[1] + 1, len(rows)))
            sums[0] = 1
            for pair in pairs:
                sums[1:] += sums[:-1] * pair
            likelihoods[rows] = sums[-1]
        return likelihoods

    def candidates(self, fingers: Sequence[int], count: int, repaired: bool = False) -> list[str]:
        """Equation 4 charges nothing for what it leaves unpaired. The repair charges delta for each."""
        by_length = [
            length_likelihood(len(fingers), length) * TOLERANCE ** (abs(len(fingers) - length) * repaired)
            for length in range(self._lengths.max() + 1)
        ]
        scores = self.alignment_likelihoods(fingers) * np.array(by_length)[self._lengths]
        costs = -scores.astype(np.float32)  # coarse, so that equal sums tie in whatever order they were added
        best = np.flatnonzero(costs <= np.sort(costs)[: count + SPARE][-1])
        ranked = (self.words[i] for i in best[np.argsort(costs[best], kind="stable")])
        return list(islice((word for word in ranked if not is_blocked(word)), count))
