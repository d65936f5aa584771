import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from fireteam.geometry import triples
from fireteam.geometry.triples import hypot
from fireteam.geometry.vec import Vec

numbers = st.integers(-(10**6), 10**6).map(lambda value: value / 100)
vectors = st.builds(Vec, numbers, numbers, numbers)


@given(vectors, vectors, numbers)
def test_arithmetic_agrees_with_numpy(a, b, factor):
    x, y = np.array(a), np.array(b)
    assert a + b == approx(x + y)
    assert a - b == triples.sub(a, b) == approx(x - y)
    assert a * factor == factor * a == triples.scale(a, factor) == approx(x * factor)
    assert triples.along(a, b, factor) == approx(x + y * factor)
    assert a.dot(b) == triples.dot(a, b) == approx(x @ y, abs=1e-6)
    assert a.distance(b) == approx(np.linalg.norm(x - y))
    assert a.sideways() == approx(np.cross((0, 0, 1), x))


@given(vectors)
def test_angles_give_back_the_direction(v):
    assert triples.unit(v) == approx(v.unit())
    if v.length:
        assert triples.from_angles(*triples.to_angles(v)) == approx(tuple(v.unit()), abs=1e-9)


@given(numbers)
def test_wrapping_keeps_an_angle_and_brings_it_within_half_a_turn(angle):
    wrapped = triples.wrap(angle)
    assert abs(wrapped) <= math.pi
    assert (math.cos(wrapped), math.sin(wrapped)) == approx((math.cos(angle), math.sin(angle)), abs=1e-9)


def test_zero_has_no_direction():
    assert Vec(0, 0, 0).unit() == triples.unit((0, 0, 0)) == triples.flat_unit((0, 0, 5)) == (0, 0, 0)


def test_a_vector_too_short_to_divide_by_stays_as_it_is():
    assert Vec(1e-320, 0, 0).unit() == (1e-320, 0, 0)


@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e6))
def test_the_kernels_hypot_is_pythons_to_the_bit(x, y):
    assert hypot(x, y) == math.hypot(x, y)
