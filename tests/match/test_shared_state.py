"""Every team and match of a process gets the same level and rules, so no bot may change them."""

import copy
import enum

import numpy as np
import pytest

import fireteam as ft
from fireteam.game.rules import Rules
from fireteam.game.settings import Settings
from fireteam.levels.graph import Graph
from fireteam.levels.terrain import Terrain


def bot_in(**settings):
    bots = []

    class Kept(ft.Bot):
        def think(self):
            bots.append(self)

    ft.play(red=Kept, blue="stock", size=1, minutes=0.01, **settings)
    return bots[0]


def attributes(thing):
    public = {name: getattr(thing, name) for name in dir(thing) if not name.startswith("_")}
    return {name: value for name, value in public.items() if not callable(value)}


def reachable(thing, path):
    if isinstance(thing, str | int | float | enum.Enum | ft.Vec | None):
        return
    yield path, thing
    if isinstance(thing, dict):
        parts = thing
    elif isinstance(thing, list | tuple | frozenset):
        parts = dict(enumerate(thing))
    else:
        parts = {} if isinstance(thing, np.ndarray) else attributes(thing)
    for key, part in parts.items():
        yield from reachable(part, f"{path}.{key}")


def assert_is_read_only(thing):
    if isinstance(thing, np.ndarray):
        with pytest.raises(ValueError, match="read-only"):
            thing[...] = thing
    elif isinstance(thing, list | dict):
        with pytest.raises(TypeError, match="Make a copy"):
            thing.clear()
    elif not isinstance(thing, tuple | frozenset):
        cure = "Make a copy" if isinstance(thing, ft.Level | Graph | Terrain | Rules | Settings) else None
        for name, value in (attributes(thing) | {"notes": 1}).items():
            with pytest.raises(AttributeError, match=cure):
                setattr(thing, name, value)
            with pytest.raises(AttributeError, match=cure):
                delattr(thing, name)


@pytest.mark.parametrize("settings", [{"mode": "ctf"}, {"mode": "dom", "points_known": False}])
def test_nothing_that_a_bot_reaches_can_be_changed(settings):
    bot = bot_in(**settings)
    roots = {"level": bot.level, "rules": bot.rules, "settings": bot.settings}
    roots["costs"] = bot.level.routes().costs
    if settings["mode"] == "ctf":
        roots["crossings"] = ft.crossings(bot.level)
    things = dict(each for name, root in roots.items() for each in reachable(root, name))
    assert {"level.graph.nodes", "level.terrain.stage.0.0", "rules.first_mode_costs"} <= things.keys()
    for path, thing in things.items():
        try:
            assert_is_read_only(thing)
        except pytest.fail.Exception:
            pytest.fail(f"{path} can be changed")


def test_a_copy_of_a_level_can_be_changed():
    level = bot_in().level
    own = copy.copy(level)
    own.name = "mine"
    assert (own.name, level.name) == ("mine", "ramparts")


def test_a_bot_that_shuffles_the_nodes_is_told_and_changes_no_later_match():
    class Shuffler(ft.Bot):
        def think(self):
            self.random.shuffle(self.level.graph.nodes)

    def digest():
        return ft.play(red="stock", blue="loners", size=2, minutes=0.5).digest

    usual = digest()
    with pytest.raises(ft.UserCodeError, match=r"read-only.*Make a copy with list"):
        ft.play(red=Shuffler, blue="stock", size=1, minutes=0.1)
    assert digest() == usual
