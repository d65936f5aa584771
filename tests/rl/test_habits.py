"""What users of Gymnasium and PettingZoo take for granted: states, copies, ids, options and pictures."""

import copy
import pickle
import runpy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support.scenes import YARD

import fireteam as ft
from fireteam import rl

pytest.importorskip("pettingzoo", reason="PettingZoo needs a Python before 3.15")

SMALL = {"map": YARD, "size": 1, "minutes": 0.1}
RAID = [rl.ACTIONS["legs"].index("to_enemy_flag"), rl.ACTIONS["hands"].index("shoot_enemy1"), 0]
COPIERS = [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]


def finish(env):
    while env.agents:
        infos = env.step(dict.fromkeys(env.agents, RAID))[-1]
    return infos["red-1"]["result"]


@pytest.mark.parametrize("script", ["copy/check_then_vectorise", "frame-skip/skip", "requests/state"])
def test_the_scripts_of_the_ecosystem_run(shared, script):
    runpy.run_path(str(shared / f"faults/rl-{script}.py"))


@pytest.mark.parametrize("mode", ["ctf", "dom", "tag"])
def test_the_state_agrees_with_what_each_agent_knows_of_itself(mode):
    env = rl.parallel_env(mode=mode, size=2, minutes=0.2)
    env.reset(seed=0)
    while env.agents:
        seen = env.step({agent: [6, 5, 0] for agent in env.agents})[0]
        assert env.state() in env.state_space
        truth = dict(zip(env.state_names, env.state(), strict=True))
        for agent, numbers in seen.items():
            own = dict(zip(rl.OBSERVATION, numbers, strict=True))
            for name in ("alive", "x", "y", "z", "health", "heading_x", "has_flag"):
                assert truth[f"{agent}.{name}"] == pytest.approx(own[name], abs=1e-6)
    assert (truth["red_flag.x"] != 0, any(truth[f"point1.{axis}"] for axis in "xyz")) == (
        mode == "ctf",
        mode == "dom",
    )


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_goes_on_with_the_same_match_and_then_draws_its_own_seeds(copier):
    env = rl.parallel_env(blue="stock", seed=3, rewards={"damage_dealt": 1}, **SMALL)
    env.reset(options={"skill": 2})
    for legs in (6, 2, 7, 4, 6):
        env.step({"red-1": [legs, 0, 0]})
    envs = [env, copier(env), copier(copier(env))]
    assert all(np.array_equal(each.state(), env.state()) for each in envs)
    assert len({finish(each).digest for each in envs}) == 1
    envs.append(copier(env))  # of one that has ended
    assert len({each.reset() and finish(each).seed for each in envs}) == 4
    assert len({each.np_random.random() for each in envs}) == 4


@pytest.mark.parametrize("jobs", [1, 2])
def test_so_does_a_copy_of_a_batch(jobs):
    env = rl.batch_env(2, jobs=jobs, **SMALL | {"minutes": 0.02})
    env.reset(seed=0)
    actions = np.tile(RAID, (4, 1))
    env.step(actions)
    twin = copy.deepcopy(env)
    for _ in range(4):
        assert np.array_equal(env.step(actions)[0], twin.step(actions)[0])
    assert np.array_equal(env.state(), twin.state()) and env.state() in env.state_space
    seeds = [[each.step(actions) for _ in range(6)][-1][-1]["result"][0].seed for each in (env, twin)]
    assert seeds[0] != seeds[1]
    env.close(), twin.close()


@pytest.mark.parametrize("id", [id for id in gymnasium.registry if id.startswith("Fireteam")])
def test_each_id_makes_one_environment_or_many_whose_masks_batch(id):
    check_env(gymnasium.make(id, minutes=0.05).unwrapped)
    masks = [
        gymnasium.make_vec(id, 2, vectorization_mode=kind, minutes=0.01).reset(seed=0)[1]["action_masks"]
        for kind in (None, "sync")
    ]
    assert masks[0].shape == (2, 45) and masks[1].dtype == np.int8 and np.array_equal(*masks)


def test_options_change_one_episode_and_wrong_ones_lose_nothing():
    env = rl.parallel_env(**SMALL)
    env.reset(seed=0, options={"map": "ramparts", "minutes": 0.05})
    wrong = [
        ({"size": 2}, "unknown option 'size'"),
        ({"minutes": -1}, "minutes"),
        ({"map": "nowhere"}, "map"),
    ]
    for options, message in [*wrong, ({"record": 3}, "record cannot be"), ("ramparts", "Give a dict")]:
        with pytest.raises(ft.InputError, match=message):
            env.reset(options=options)
    result = finish(env)
    assert (result.map, result.game_seconds, result.seed) == ("ramparts", 3, 0)
    assert env.reset() and finish(env).game_seconds == 6


def test_the_seed_chooses_among_the_maps():
    env = rl.parallel_env(maps=[YARD, "ramparts"], size=1, minutes=0.01)
    assert [env.reset(seed=seed) and finish(env).map for seed in (4, 7)] == ["yard", "ramparts"]


def test_an_episode_is_recorded_under_the_name_of_its_agents(tmp_path):
    env = rl.parallel_env(agents=["red", "blue-1"], **SMALL | {"size": 2})
    env.reset(seed=1, options={"record": tmp_path / "a.ftrec"})
    result = finish(env)
    assert result.teams == {"red": "agents", "blue": "agents + stock"}
    recorded = ft.Recording(tmp_path / "a.ftrec").result
    assert (recorded["digest"], recorded["teams"]) == (result.digest, result.teams)
    assert env.reset(seed=1) and finish(env).digest == result.digest


def test_a_picture_shows_each_side_where_it_is():
    env = rl.single_env(mode="tdm", size=1, render_mode="rgb_array")
    env.reset(seed=0)
    frame, truth = env.render(), dict(zip(env.state_names, env.state(), strict=True))
    assert (frame.shape, frame.dtype) == ((512, 512, 3), np.uint8)
    red, blue = (
        np.argwhere((frame == hue).all(axis=2)).mean(axis=0) for hue in [(255, 82, 82), (77, 159, 255)]
    )
    apart = [truth["blue-1.y"] - truth["red-1.y"], truth["red-1.x"] - truth["blue-1.x"]]  # rows run downwards
    assert np.dot(red - blue, apart) / np.linalg.norm(red - blue) / np.linalg.norm(apart) > 0.95
    batch = rl.batch_env(2, render_mode="rgb_array", mode="tdm", size=1)
    batch.reset(seed=0)
    assert [np.array_equal(each, frame) for each in batch.render()] == [True, True, False, False]


def test_a_wrong_option_leaves_a_batch_as_it_is():
    env = rl.batch_env(2, **SMALL)
    env.reset(seed=0)
    with pytest.raises(ft.InputError, match="nowhere"):
        env.reset(options={"map": "nowhere"})
    assert env.step([RAID] * 4)[0].shape == (4, 158)


def test_gymnasium_collects_the_pictures():
    env = gymnasium.make("Fireteam-v0", render_mode="rgb_array_list", **SMALL)
    env.reset(seed=0), env.step(RAID)
    assert len(env.render()) == 2
