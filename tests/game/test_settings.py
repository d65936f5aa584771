"""Changing settings, and the roster that they give."""

from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fireteam.common.errors import InputError
from fireteam.game.settings import Settings
from fireteam.game.world import make_roster


@pytest.mark.parametrize(
    ("changes", "fields"),
    [
        ({}, {}),
        ({"minutes": " 2.5 ", "score-limit": "3"}, {"minutes": 2.5, "score_limit": 3}),
        ({"weapons_stay": "Off", "realtime": "yes"}, {"weapons_stay": False, "realtime": True}),
        ({"size": 2}, {"red_size": 2, "blue_size": 2}),
        ({"size": "1:0", "skill": [0, 7]}, {"red_size": 1, "blue_size": 0, "red_skill": 0, "blue_skill": 7}),
        ({"seed": np.int64(4), "map": Path("yard.toml")}, {"seed": 4, "map": "yard.toml"}),
        ({"mode": "dm"}, {"mode": "dm", "red_size": 1, "blue_size": 1}),
    ],
)
def test_changes_may_be_text_or_values(changes, fields):
    assert Settings().changed(changes) == Settings(**fields)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"minuets": 3}, "minutes"),
        ({"mode": "cft"}, "ctf"),
        ({"minutes": 0}, "minutes cannot be 0"),
        ({"minutes": "nan"}, "minutes cannot be 'nan'"),
        ({"friendly_fire": float("nan")}, "friendly_fire cannot be nan"),
        ({"skill": 8}, "skill cannot be 8"),
        ({"skill": 2.5}, "skill cannot be 2.5"),
        ({"size": "1:2:3"}, "RED:BLUE"),
        ({"size": True}, "size cannot be True"),
        ({"size": 33}, "size cannot be 33"),
        ({"size": 0}, "at least one bot"),
        ({"seed": -1}, "seed cannot be -1"),
        ({"tick": 0.01}, "tick cannot be 0.01"),
        ({"adrenaline": "maybe"}, "adrenaline cannot be 'maybe'"),
        ({"mode": "dm", "size": 2}, "tdm"),
    ],
)
def test_a_bad_change_is_named(changes, said):
    with pytest.raises(InputError, match=said):
        Settings().changed(changes)


@given(
    st.sampled_from([*Settings.__struct_fields__, "size", "skill"]),
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.lists(st.integers(0, 9)),
)
def test_any_value_is_refused_or_gives_valid_settings(key, value):
    try:
        settings = Settings().changed({key: value})
    except InputError:
        return
    assert msgspec.convert(msgspec.to_builtins(settings), Settings) == settings


@pytest.mark.parametrize(
    ("seed", "names"), [(0, "red-1 blue-1 red-2 red-3"), (1, "blue-1 red-1 red-2 red-3")]
)
def test_the_sides_take_seats_in_turn_and_the_seed_says_which_begins(seed, names):
    roster = make_roster(Settings(red_size=3, blue_size=1, blue_skill=2, seed=seed), ["blue"])
    assert [(seat.id, seat.name) for seat in roster] == list(enumerate(names.split()))
    assert {seat[2:] for seat in roster} == {("red", 5, "team"), ("blue", 2, "native")}
