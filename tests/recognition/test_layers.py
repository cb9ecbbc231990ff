"""The network layers against their definitions."""

import numpy as np
import pytest

from eyesup.recognition import layers


@pytest.mark.parametrize("stride", [1, 2])
def test_convolution_pads_to_the_same_length(stride):
    weights = {"c.kernel": np.array([1.0, 10, 100]).reshape(3, 1, 1), "c.bias": np.zeros(1)}
    found = layers.convolve(np, weights, "c", np.array([1.0, 2, 3]).reshape(1, 3, 1), stride)
    assert found.ravel().tolist() == [210, 321, 32][::stride]


def test_padding_does_not_change_what_a_gru_reads():
    weights, x = layers.load_weights("head.npz"), np.random.default_rng(0).normal(size=(8, 1, 64))
    present = (np.arange(8) < 5)[:, None].astype(float)
    padded = layers.bidirectional_gru(np, weights, "first", x, present)
    assert padded[:5] == pytest.approx(layers.bidirectional_gru(np, weights, "first", x[:5], present[:5]))
