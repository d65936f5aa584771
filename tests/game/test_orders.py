"""An order refuses bad values where it is made."""

import math
from types import SimpleNamespace

import numpy as np
import pytest

from fireteam.game.orders import Dodge, Face, Jump, Move, Say, Shoot, StartCombo, Switch
from fireteam.geometry.places import as_point
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Link, LinkKind
from fireteam.physics.state import MAX_LEGS

HERE = Vec(0.0, 0.0, 0.0)
WALK = Link(LinkKind.WALK, HERE, HERE, HERE)
TAKERS = {
    "dodge": Dodge,
    "face": Face,
    "shoot": Shoot,
    "start": lambda point: Move((WALK._replace(start=point),)),
    "end": lambda point: Move((WALK, WALK._replace(end=point))),
    "via": lambda point: Move((WALK._replace(via=point),)),
}


@pytest.mark.parametrize("taker", TAKERS)
@pytest.mark.parametrize("number", [math.nan, math.inf, -math.inf, 1e300])
def test_a_place_must_be_finite(taker, number):
    for point in (Vec(number, 0, 0), Vec(0, number, 0), Vec(0, 0, number)):
        with pytest.raises(ValueError, match="finite"):
            TAKERS[taker](point)


@pytest.mark.parametrize("taker", TAKERS)
@pytest.mark.parametrize("wrong", ["north", (1, 2, 3), [1, 2], 1.5, True, Vec("1", 2, 3), Vec(None, 2, 3)])
def test_a_place_must_be_a_vector_of_numbers(taker, wrong):
    with pytest.raises(TypeError):
        TAKERS[taker](wrong)


@pytest.mark.parametrize(
    ("charge", "error"),
    [(math.nan, ValueError), (math.inf, ValueError), (-1, ValueError), ("1", TypeError), (True, TypeError)],
)
def test_a_charge_must_be_a_number_of_seconds(charge, error):
    with pytest.raises(error, match="charge"):
        Shoot(HERE, charge=charge)


@pytest.mark.parametrize("links", [(HERE,), (tuple(WALK),), (WALK._replace(kind=99),), "ab"])
def test_a_move_is_made_of_links(links):
    with pytest.raises(TypeError, match="links"):
        Move(links)


def test_a_move_holds_a_few_links():
    assert len(Move((WALK,) * MAX_LEGS).links) == MAX_LEGS
    with pytest.raises(ValueError, match="at most"):
        Move((WALK,) * (MAX_LEGS + 1))


@pytest.mark.parametrize(
    "place",
    [(1, 2, 3), [1.0, 2, 3], np.array([1, 2, 3]), Vec(1, 2, 3), SimpleNamespace(position=Vec(1, 2, 3))],
)
def test_anything_like_a_place_becomes_a_vector(place):
    assert (type(as_point(place)), as_point(place)) == (Vec, (1, 2, 3))


@pytest.mark.parametrize("wrong", [None, 3, "abc", b"abc", {1, 2, 3}, (1, 2), (1, 2, "3"), (1, 2, True)])
def test_nothing_else_does(wrong):
    with pytest.raises(TypeError):
        as_point(wrong)


@pytest.mark.parametrize(
    ("order", "values"),
    [
        (Switch, [3]),
        (StartCombo, [[]]),
        (Jump, [math.nan]),
        (Shoot, [1, "no"]),
        (Say, [1, "x"]),
        (Move, [[]]),
    ],
)
def test_other_fields_must_be_of_their_type(order, values):
    with pytest.raises(TypeError, match="must be of type"):
        order(*values)
