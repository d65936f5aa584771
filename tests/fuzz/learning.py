"""What a training writes: senses, policies and checkpoints."""

import functools
import json

import numpy as np
from fuzz.target import no_refusal, now_and_then
from support.paths import SAMPLES
from support.random_rules import PIT

import fireteam as ft

_SENSES = ["health < 50", "players_near(enemy, 4)", "can_get(category=health, seconds=9.5)"]


def sense_seeds():
    sample = json.loads(data := (SAMPLES / "sense-v1.json").read_bytes())
    inputs = [{"sense": text, "low": 0, "high": 1} for text in _SENSES]
    return [data, json.dumps(sample | {"inputs": inputs, "hidden": [[1, 2, 3, 4]]}).encode()]


@functools.cache
def _bot():
    scene = ft.Scenario("posh", map=PIT, size=2)
    scene.step(2)
    return scene.red[0]


def use_sense(path):
    assert 0 <= ft.learned_sense(path)(_bot()) <= 1


def policy_seeds():
    """The sample, and one with few numbers, in which a change more often meets the rest."""
    sample = json.loads(data := (SAMPLES / "policy-v1.json").read_bytes())
    layers = [[[1, -1, 0]], [[2, 0.5]], [[1, 0]] * len(sample["layers"][-1])]
    return [data, json.dumps(sample | {"inputs": ["alive", "health"], "layers": layers}).encode()]


def use_policy(path):
    from fireteam.rl import policy_file

    policy_file._read.cache_clear()
    policy, dice = policy_file.Policy(path), np.random.default_rng(0)
    shape = policy._shape
    mask = np.zeros((9, sum(shape.sizes)), np.int8)
    mask[:, [span.stop - 1 for span in shape.spans]] = 1
    actions = policy.choose(dice.uniform(-1, 1, (9, shape.width)).astype(np.float32), mask, dice)
    assert (actions == np.subtract(shape.sizes, 1)).all()


def use_checkpoint(path):
    from fireteam import rl
    from fireteam.rl.training import checkpoint, curves

    curves.as_table((found := checkpoint.read_checkpoint(path)).points)
    if now_and_then(path, 7):
        (folder := path.parent / "training").mkdir(exist_ok=True)
        (folder / "checkpoint.msgpack").write_bytes(path.read_bytes())
        as_the_sample = {"mode": "tdm", "size": 1, "minutes": 0.2, "matches": 4, "width": 2, "hold": 2}
        rl.train(folder, steps=found.steps + 1, opponents=[], jobs=1, **as_the_sample)
        with no_refusal():
            checkpoint.read_checkpoint(folder / "checkpoint.msgpack")
            rl.Policy(folder / "policy.json")
