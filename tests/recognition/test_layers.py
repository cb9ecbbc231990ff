import numpy as np
import pytest
from scipy.special import expit

from eyesup.recognition import layers

random = np.random.default_rng(0)


@pytest.mark.parametrize(("length", "outputs", "left_padding"), [(300, 150, 1), (75, 38, 2)])
def test_a_strided_convolution_pads_to_the_same_length(length, outputs, left_padding):
    x, kernel = random.normal(size=length), random.normal(size=5)
    weights = {"c.kernel": kernel[:, None, None], "c.bias": np.ones(1)}
    found = layers.convolve(np, weights, "c", x[None, :, None], stride=2)
    expected = np.correlate(np.pad(x, (left_padding, 2)), kernel)[::2] + 1
    assert found.shape == (1, outputs, 1)
    assert found.ravel() == pytest.approx(expected)


def test_batch_norm_gives_the_same_with_the_statistics_that_it_noted():
    x, seen = random.normal(3, 2, (40, 7, 2)), {}
    weights = {"n.scale": np.full(2, 3.0), "n.shift": np.ones(2)}
    trained = layers.batch_norm(np, weights, "n", x, seen)
    assert (trained.mean(), trained.std()) == pytest.approx((1, 3), abs=1e-3)
    assert layers.batch_norm(np, weights | seen, "n", x) == pytest.approx(trained)


def test_log_softmax_survives_large_inputs():
    assert np.exp(layers.log_softmax(np, np.array([1000.0, 1000.0]))) == pytest.approx([0.5, 0.5])


def test_the_gru_follows_the_textbook_equations_and_ignores_padding():
    shapes = {"kernel": (2, 9), "bias": (9,)}
    ways = ("forward", "backward")
    weights = {f"g.{way}.{part}": random.normal(size=shapes[part]) for way in ways for part in shapes}
    weights["g.recurrent"] = random.normal(size=(2, 3, 9))

    def states(rows, way):
        state = np.zeros(3)
        for row in rows:
            driven, carried = (
                layers.dense(weights, f"g.{ways[way]}", row),
                state @ weights["g.recurrent"][way],
            )
            reset, update = expit(driven[:6] + carried[:6]).reshape(2, 3)
            state = (1 - update) * state + update * np.tanh(driven[6:] + reset * carried[6:])
            yield state

    x = random.normal(size=(6, 2))
    expected = np.array([*states(x[:4], 0)]) + np.array([*states(x[3::-1], 1)])[::-1]
    found = layers.bidirectional_gru(np, weights, "g", x[:, None], np.array([[1, 1, 1, 1, 0, 0]]).T)
    assert found[:4, 0] == pytest.approx(expected)
