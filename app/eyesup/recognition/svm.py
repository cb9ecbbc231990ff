"""A fitted two-class RBF support vector machine as plain numbers, which predicts without scikit-learn."""

from functools import cached_property

import msgspec
import numpy as np

from eyesup.signals.block import Floats


class Svm(msgspec.Struct, frozen=True, dict=True):
    columns: list[int]  # the selected features; every other list follows this order
    low: list[float]
    high: list[float]
    scale: list[float]
    gamma: float
    vectors: list[list[float]]
    weights: list[float]
    bias: float  # includes the threshold, so that a score above zero is the positive class

    @cached_property
    def _arrays(self) -> tuple[Floats, Floats]:
        return np.array(self.vectors), np.array(self.weights)

    def scores(self, features: Floats) -> Floats:
        """A score for each row. Features are held to the range seen in fitting, where the kernel is valid."""
        vectors, weights = self._arrays
        points = np.clip(features[:, self.columns], self.low, self.high) / self.scale
        distances = ((points[:, None] - vectors) ** 2).sum(axis=2)
        scores: Floats = np.exp(-self.gamma * distances) @ weights + self.bias
        return scores
