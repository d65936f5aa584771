"""The fuzzer's targets still fit the readers. `run.py` searches; this only keeps it able to."""

import contextlib
import random

import pytest
from fuzz.targets import TARGETS

from fireteam.common.errors import InputError
from fireteam.levels.reading import cache


@pytest.mark.parametrize("name", TARGETS)
def test_seeds_are_read_and_their_mutations_are_read_or_refused(tmp_path, monkeypatch, name):
    monkeypatch.setattr(cache, "keep", lambda *_: None)
    target, dice = TARGETS[name], random.Random(name)
    seeds = target.seeds()
    for seed in seeds:
        target.run(seed, tmp_path)
    changed = {target.mutate(dice.choice(seeds), dice) for _ in range(4)} - set(seeds)
    assert changed
    for data in sorted(changed):
        with contextlib.suppress(InputError):
            target.run(data, tmp_path)
