"""`fireteam train`, and the policies that it makes."""

import json
import shutil
import signal
import subprocess
import sys

import msgspec
import numpy as np
import pytest
from support.paths import ROOT

import fireteam as ft
from fireteam import rl
from fireteam.rl.policy_file import choices_in
from fireteam.rl.training.checkpoint import read_checkpoint

SAMPLES = ROOT / "tests" / "promises" / "samples"
SMALL = {"mode": "tdm", "size": 1, "minutes": 0.2, "matches": 4, "width": 2, "hold": 2, "jobs": 1}
UPDATE = 32 * 7  # steps: three of the four matches have two learners
LEGS = rl.ACTIONS["legs"]


@pytest.fixture(scope="module")
def train():
    pytest.importorskip("sb3_contrib", reason="the train extra is not installed")
    return rl.train


def write_policy(path, **changes):
    """One that likes `roam` three times as much as `stop`, and shoots."""
    layer = [[0, {1: 0, LEGS.index("roam"): np.log(3), 29 + 5: 0}.get(at, -50)] for at in range(45)]
    file = {"format": "fireteam policy", "version": 1, "steps": 0, "hold": 1, "rays": 0, "steering": False}
    path.write_text(json.dumps(file | {"inputs": ["alive"], "layers": [layer]} | changes))
    return path


def test_a_policy_draws_allowed_actions_by_its_odds(tmp_path):
    masks = np.zeros((4000, 45), np.int8)
    masks[:, [1, LEGS.index("roam"), 29, 41]] = 1
    actions = rl.Policy(write_policy(tmp_path / "p.json")).choose(
        np.ones((4000, 158)), masks, np.random.default_rng(0)
    )
    assert set(map(tuple, actions.tolist())) == {(1, 5, 0), (LEGS.index("roam"), 5, 0)}
    assert (actions[:, 0] == 1).mean() == pytest.approx(0.25, abs=0.03)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"inputs": ["ray1"]}, "reads 'ray1', which no observation has"),
        ({"inputs": ["alive", "x"]}, "layer 1 needs 3 numbers"),
        ({"steering": True}, "45 units, for 67 choices"),
        ({"layers": [[[float("nan"), 0]]]}, "not a sound policy"),
        ({"layers": [[[1e12, 0]]] * 3 + [[[1, 0]] * 45]}, "too large to compute with"),
        ({"layers": [[[1, 0]]] * 9}, "length <= 8"),
        ({"version": 2}, "of version 2"),
        ({"format": "fireteam sense"}, "this is not a policy"),
    ],
)
def test_a_bad_policy_is_named(tmp_path, changes, complaint):
    with pytest.raises(ft.InputError, match=rf"p\.json.*{complaint}"):
        rl.Policy(write_policy(tmp_path / "p.json", **changes))


def test_a_policy_for_other_observations_is_named(tmp_path):
    policy = rl.Policy(write_policy(tmp_path / "p.json", rays=2))
    with pytest.raises(ft.InputError, match="trained for other observations"):
        policy.choose(np.ones(158), np.ones(45), np.random.default_rng())


def test_learned_captures_with_numpy_alone_and_training_names_its_extra(tmp_path):
    script = """if True:
        import sys
        sys.modules.update(dict.fromkeys(["torch", "gymnasium", "pettingzoo", "stable_baselines3"]))
        import fireteam as ft
        from fireteam.__main__ import main
        print(ft.play("learned", ft.Bot, minutes=2).score["red"])
        sys.argv = ["fireteam", "train", "out"]
        main()
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=tmp_path)
    assert int(done.stdout) >= 2
    assert done.returncode == 2
    assert 'pip install ".[train]"' in done.stderr


def test_it_learns_what_is_rewarded_and_the_file_acts_as_the_network(train, tmp_path, monkeypatch):
    import torch

    from fireteam.rl.training.ppo import Ppo

    learners, update = [], Ppo.update
    monkeypatch.setattr(Ppo, "update", lambda self: learners.append(self) or update(self))
    options = SMALL | {
        "width": 16,
        "size": 4,
        "hold": 1,
        "rewards": {"damage_dealt": 0.02, "damage_taken": 0},
    }
    options |= {"minutes": 1}
    points = train(tmp_path, steps=32 * 4 * UPDATE, opponents="rush", **options)
    assert points[-1].reward > 1.3 * points[0].reward > 0
    assert [list(point.leads) for point in points] == [[], ["rush"]]
    assert (tmp_path / "curves.csv").read_text().splitlines()[0].endswith("explained,lead over rush")
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")
    assert len(read_checkpoint(tmp_path / "checkpoint.msgpack").pool) == 3

    policy, dice = rl.Policy(tmp_path / "policy.json"), np.random.default_rng(0)
    seen, masks = dice.uniform(-1, 1, (50, 158)).astype(np.float32), dice.random((50, 45)) < 0.9
    read = torch.as_tensor(seen[:, [*map(rl.OBSERVATION.index, policy.inputs)]] * learners[0].env.gains)
    theirs, *_ = learners[0]._network(read, deterministic=True, action_masks=choices_in(masks))
    assert (policy.choose(seen, masks, dice, temperature=0) == theirs.numpy()).all()


def test_the_command_goes_on_after_a_kill(train, tmp_path):
    flags = [part for key, value in SMALL.items() for part in (f"--{key}", str(value))]
    command = [
        sys.executable,
        "-m",
        "fireteam",
        "train",
        tmp_path,
        "--steps",
        "1e9",
        "--trial-steps",
        "1",
        *flags,
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        told = next(line for line in process.stderr if line.startswith("Mean lead"))
        process.send_signal(signal.SIGKILL)
    assert "against stock" in told
    before = read_checkpoint(tmp_path / "checkpoint.msgpack")
    (tmp_path / "team.py").write_text(mine := (tmp_path / "team.py").read_text() + "# mine\n")
    points = train(tmp_path, steps=before.steps + 1, opponents=[], **SMALL)
    after = read_checkpoint(tmp_path / "checkpoint.msgpack")
    assert points[:-1] == before.points
    assert (after.steps, after.updates) == (before.steps + UPDATE, before.updates + 24)
    assert after.pool[:-1] == before.pool
    moved = np.frombuffer(after.weights, "<f4") - np.frombuffer(before.weights, "<f4")
    assert 0 < abs(moved).max() < 0.1
    assert (tmp_path / "team.py").read_text() == mine


def test_a_seed_repeats_a_training_with_an_interface(train, tmp_path):
    for name in "ab":
        train(tmp_path / name, steps=2 * UPDATE, rays=4, steering=True, opponents=[], **SMALL)
    assert (tmp_path / "a/policy.json").read_bytes() == (tmp_path / "b/policy.json").read_bytes()
    assert not ft.play(tmp_path / "a/team.py", "stock", mode="tdm", minutes=0.1).warnings


def test_version_1_of_both_files_opens(train, tmp_path):
    assert rl.Policy(SAMPLES / "policy-v1.json").steps == UPDATE
    shutil.copy(SAMPLES / "checkpoint-v1.msgpack", tmp_path / "checkpoint.msgpack")
    assert [point.steps for point in train(tmp_path, steps=UPDATE + 1, opponents=[], **SMALL)] == [
        UPDATE,
        2 * UPDATE,
    ]


def test_bad_input_leaves_the_folder_as_it_is(train, tmp_path):
    path, whole = tmp_path / "checkpoint.msgpack", (SAMPLES / "checkpoint-v1.msgpack").read_bytes()
    short = msgspec.msgpack.encode(msgspec.msgpack.decode(whole) | {"weights": b"1234"})
    first, second = (sample := msgspec.msgpack.decode(whole))["moments"]
    negative = msgspec.msgpack.encode(sample | {"moments": [first, np.float32(-0.1).tobytes() + second[4:]]})
    for data, changes, complaint in [
        (whole, {"width": 3}, "began with width = 2, and now it is 3"),
        (whole, {"opponents": "posh"}, "does not play tdm"),
        (whole, {"rewards": {"frags": 1}}, "Did you mean 'frag'"),
        (whole, {"steps": 0}, "steps cannot be 0"),
        (whole, {"world": "openarena"}, "Train in the arena"),
        (whole[:-9], {}, "the checkpoint is damaged"),
        (short, {}, "weights are damaged"),
        (negative, {}, "weights are damaged"),
        (msgspec.msgpack.encode(sample | {"pool": [b""] * 17}), {}, "the checkpoint is damaged"),
    ]:
        path.write_bytes(data)
        with pytest.raises(ft.InputError, match=complaint):
            train(tmp_path, **SMALL | changes)
        assert [each.read_bytes() for each in tmp_path.iterdir()] == [data]
    path.rename(tmp_path / "team.py")
    with pytest.raises(ft.InputError, match=r"team\.py: the file exists"):
        train(tmp_path, **SMALL)
