"""The networks, against plain numpy and against calculus."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fireteam.neural.fitting import fit_together, for_epochs, until_no_better
from fireteam.neural.network import Network, Panel, Scale, scaled


def exact(hidden, output, x, squashed):
    v = np.tanh((hidden[:, :-1] @ x + hidden[:, -1]) / 2) @ output[:-1] + output[-1]
    return np.tanh(v / 2) if squashed else np.exp(v)


def test_the_activation_is_within_a_ten_thousandth_of_tanh_of_a_half():
    vs = np.linspace(-30, 30, 6001)
    got = [Network([[0, 0]], [0, v], squashed=True).predict([[0]])[0] for v in vs]
    assert np.abs(got - np.tanh(vs / 2)).max() < 1e-4


@given(st.integers(1, 7), st.integers(1, 70), st.booleans(), st.integers(0, 1000))
def test_a_network_of_any_shape_answers_as_the_formula_does(inputs, size, squashed, seed):
    dice = np.random.default_rng(seed)
    network, xs = Network.random(inputs, size, dice, squashed=squashed), dice.random((5, inputs))
    expected = [exact(network.hidden, network.output, x, squashed) for x in xs]
    assert network.predict(xs) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("squashed", [True, False])
def test_a_step_goes_down_the_numerical_gradient(squashed):
    dice, x, target, rate = np.random.default_rng(1), np.array([0.9, 0.2, 0.6]), 0.7, 0.5
    network = Network.random(3, 50, dice, squashed=squashed)

    def flat():
        return np.append(network.hidden, network.output).astype(float)

    def loss(weights):
        y = exact(weights[:200].reshape(50, 4), weights[200:], x, squashed)
        return (target - y) ** 2 / 2 if squashed else y - target * np.log(y)

    before = flat()
    gradient = np.array(
        [(loss(before + nudge) - loss(before - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(251)]
    )
    network.learn([x], [target], rate)
    assert np.abs(gradient).max() > 0.05
    assert flat() - before == pytest.approx(-rate * gradient, rel=1e-3, abs=1e-6)
    assert not network.weights[:, 50:].any(), "the spare units stay out of it"


def test_threads_make_no_difference_to_what_is_learned():
    xs = np.random.default_rng(0).random((400, 3), np.float32)
    ys = 0.8 * xs[:, 0] * xs[:, 1]

    def curves(threads):
        dice = [np.random.default_rng(seed) for seed in range(3)]
        fittings = [for_epochs(Network.random(3, 50, d, squashed=True), xs, ys, 200, 0.5, d) for d in dice]
        return fit_together(fittings, threads, lambda *_: None)

    alone = curves(1)
    assert alone == curves(3)
    assert all(curve[-1][0] == 200 and curve[-1][1] < ys.std() / 4 for curve in alone)


def test_early_stopping_goes_back_to_the_best_weights():
    dice = np.random.default_rng(0)
    xs, ones = dice.random((50, 2), np.float32), np.ones(50, np.float32)
    network = Network.random(2, 8, dice, squashed=False)
    curve = list(until_no_better(network, (xs, 4 * ones), (xs, 2 * ones), 500, 5, 0.0005, dice))
    best, least = min(curve, key=lambda point: point[1])
    assert 0 < best == curve[-1][0] - 5
    assert network.error(xs, 2 * ones) == least < curve[-1][1]


@given(st.lists(st.floats(-1e4, 1e4, width=32), min_size=3, max_size=3))
def test_a_panel_answers_as_its_networks_do(raw):
    scales = [Scale(2, 10, 4000, log=True), Scale(0, -5, 500)]
    networks = [Network.random(2, 16, np.random.default_rng(seed), squashed=False) for seed in range(3)]
    xs = scaled(np.array([raw]), scales)
    assert 0 <= xs.min() <= xs.max() <= 1
    assert Panel(networks, scales, 3)(raw) == pytest.approx(
        [each.predict(xs)[0] for each in networks], rel=1e-4
    )


def test_a_table_of_the_wrong_shape_never_reaches_the_kernels():
    network = Network.random(3, 4, np.random.default_rng(0), squashed=True)
    with pytest.raises(ValueError, match="3 inputs"):
        network.predict([[1, 2]])
    with pytest.raises(ValueError, match="targets"):
        network.learn([[1, 2, 3]] * 2, [1], 0.1)
