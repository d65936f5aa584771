"""Random play in every mode, and what the compiled code and its cache promise."""

import math
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from support.contract_pilot import Pilot
from support.firing_range import MAP, Range, at

from fireteam.common import cache
from fireteam.common.kernel import KERNELS
from fireteam.game.orders import Shoot
from fireteam.game.settings import Settings
from fireteam.worlds.arena.kernels.orders import obey
from fireteam.worlds.arena.kernels.senses import sense
from fireteam.worlds.arena.kernels.state import MAX_PICKUPS, MAX_PROJECTILES
from fireteam.worlds.arena.kernels.step import advance
from fireteam.worlds.arena.world import ArenaWorld


def melee(seed, ticks=300):
    """Random orders in a crowd with every weapon, under random settings. Yields after each tick."""
    dice = random.Random(seed)
    settings = {
        "map": MAP,
        "seed": seed,
        "mode": dice.choice(["ctf", "tdm"]),
        "size": 4,
        "skill": [dice.randrange(8), dice.randrange(8)],
        "friendly_fire": dice.choice([0, 0.5, 1]),
        "weapons_stay": dice.random() < 0.5,
        "tick": dice.choice([0.15, 0.25, 1.0]),
    }
    pilot = Pilot(ArenaWorld(Settings().changed(settings)))
    cheats = pilot.world.cheats()
    for _ in range(ticks):
        id = dice.randrange(8)
        cheats.place(id, at(dice.uniform(-400, 400), dice.uniform(1100, 1900)))
        for kind in dice.sample(list(pilot.rules.items), 6):
            cheats.give(id, kind)
        cheats.set_vitals(id, None, None, 100)
        pilot.step(pilot.nonsense(dice))
        yield pilot


def final_digest(seed):
    *_, pilot = melee(seed, 100)
    return pilot.world.digest()


@pytest.mark.parametrize("seed", range(8))
def test_random_play_keeps_every_player_within_the_rules_and_the_walls(seed):
    for pilot in melee(seed):
        for percept in pilot.percepts.values():
            me = percept.me
            assert 0 < me.health <= 199 and 0 <= me.armor <= 150 and 0 <= me.adrenaline <= 100
            assert all(0 <= rounds <= 2 * pilot.rules.max_ammo[kind] for kind, rounds in me.ammo.items())
            assert me.weapon in me.weapons
            assert abs(me.position.y) <= 1975 and me.position.z >= 44
            assert all(map(math.isfinite, [*me.velocity, *(p.position.length for p in percept.projectiles)]))
            for side, flag in percept.flags.items():
                carriers = [p for p in pilot.percepts.values() if p.me.has_flag and p.me.side != side]
                assert len(carriers) == (flag.state == "taken")
    tallies = pilot.world.tallies()
    assert 0 < sum(tally.hits for tally in tallies) < sum(tally.shots for tally in tallies)
    assert sum(tally.frags for tally in tallies) <= sum(tally.deaths for tally in tallies)


def test_the_largest_match_can_fill_every_table():
    scene = Range(size=32, tick=2, spawn_protection=60)
    for id in range(64):
        scene.dummy(id, at(200 * (id % 8), -200 * (id // 8)))
        scene.arm("flak_cannon", id)
    for number in range(MAX_PICKUPS + 10):
        scene.cheats.place_item("health_pack", at(1900, number))
    scene.step({id: [Shoot(at(0, 0, 1e6))] for id in range(64)})
    assert scene.arena.missiles[MAX_PROJECTILES - 1].id > 0
    assert scene.arena.missiles_made < 9 * sum(tally.shots for tally in scene.world.tallies())
    assert scene.arena.pickup_count == MAX_PICKUPS


def test_another_process_plays_the_same_match():
    code = f"import runpy; print(runpy.run_path({__file__!r})['final_digest'](3))"
    paths = os.pathsep.join([str(Path(__file__).parents[2]), *sys.path])
    env = os.environ | {"PYTHONHASHSEED": "12345", "PYTHONPATH": paths}
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == final_digest(3)


def test_each_kernel_has_one_signature_after_a_match():
    final_digest(0)
    assert [len(kernel.signatures) for kernel in (advance, sense, obey)] == [1, 1, 1]
    assert [kernel.__name__ for kernel in KERNELS if len(kernel.signatures) > 1] == []


def modules_called_by(function, found):
    for name in function.__code__.co_names:
        callee = function.__globals__.get(name)
        if hasattr(callee, "__code__") and callee.__module__.startswith("fireteam") and callee not in found:
            found.add(callee)
            modules_called_by(callee, found)
    return {callee.__module__ for callee in found}


def test_a_kernels_cache_key_changes_with_every_file_that_it_calls_into(monkeypatch):
    read = cache._source
    assert "fireteam.geometry.trace" in modules_called_by(advance.py_func, set())
    for kernel in KERNELS:
        home = kernel.py_func.__module__
        key = cache.source_key(home)
        assert key in kernel.stats.cache_path
        for edited in modules_called_by(kernel.py_func, set()):
            monkeypatch.setattr(cache, "_source", lambda name, it=edited: read(name) + "#" * (name == it))
            assert cache.source_key.__wrapped__(home) != key, (home, edited)
        monkeypatch.undo()
