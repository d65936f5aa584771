"""The batch environment, against the parallel one and against a policy that plays as a team."""

import multiprocessing

import gymnasium
import numpy as np
import pytest
from support.scenes import YARD

import fireteam as ft
from fireteam import rl

SIZES = [len(names) for names in rl.ACTIONS.values()]
SHORT = {"mode": "tdm", "size": 2, "minutes": 0.25, "spawn_protection": 0}
STEPS = 60  # in one such match


def draw(dice, rows):
    """Whether or not the mask allows them."""
    return dice.integers(SIZES, size=(rows, 3))


def run(env, steps, seed=5):
    """For each step: the actions, then all that it gave."""
    dice = np.random.default_rng(0)
    observations, info = env.reset(seed=seed)
    log = [(None, observations, None, None, None, info)]
    for _ in range(steps):
        actions = draw(dice, env.num_envs)
        log.append((actions, *env.step(actions)))
    env.close()
    return log


def test_the_designs_example_has_its_shapes():
    env = rl.batch_env(3, mode="ctf", minutes=2)
    observations, info = env.reset(seed=0)
    assert isinstance(env, gymnasium.vector.VectorEnv)
    assert (observations.shape, observations.dtype) == ((30, 158), np.float32)
    assert (info["action_mask"].shape, info["action_mask"].dtype) == ((30, sum(SIZES)), np.int8)
    observations, *columns, _ = env.step(env.action_space.sample())
    assert observations in env.observation_space
    assert [each.shape for each in columns] == [(30,)] * 3


@pytest.mark.parametrize(
    ("maps", "arguments"),
    [
        (["crucible", "depot"], SHORT | {"rewards": {"damage_dealt": 0.01, "pickup": 1, "lead": 1}}),
        (["ramparts", "boilerworks"], SHORT | {"mode": "ctf", "blue": "posh"}),
        (
            ["depot"],
            SHORT | {"mode": "dom", "red": "htn-dynamic", "agents": ["red-2", "blue"], "score_limit": 2},
        ),
    ],
)
def test_each_match_and_the_next_are_those_of_the_parallel_environment(maps, arguments):
    batch = rl.batch_env(2, maps=maps, **arguments)
    log, names, endings = run(batch, 2 * STEPS + 2), batch.agents, 0
    for match in range(2):
        env, rows = (
            rl.parallel_env(map=maps[match % len(maps)], **arguments),
            slice(match * len(names), (match + 1) * len(names)),
        )
        for actions, observations, *columns, info in log:
            if env.agents:
                seen, *theirs, infos = env.step(dict(zip(names, actions[rows], strict=True)))
                assert [list(each.values()) for each in theirs] == [each[rows].tolist() for each in columns]
            else:
                seen, infos = env.reset(seed=5 + match if actions is None else None)
            assert np.array_equal(observations[rows], list(seen.values()))
            assert np.array_equal(
                info["action_mask"][rows], [np.concatenate(each["action_mask"]) for each in infos.values()]
            )
            if result := infos[names[0]].get("result"):
                assert list(info["result"][rows]) == [result] * len(names) and info["_result"][rows].all()
                endings += 1
    assert endings >= 4


def test_a_policy_that_replays_the_actions_has_the_same_digest():
    batch = rl.batch_env(2, **SHORT)
    log = run(batch, STEPS)

    class Replay(rl.PolicyBot):
        def act(self, observation, mask):
            step, row = round(self.time * 4), 4 + batch.agents.index(self.name)
            assert np.array_equal(observation, log[step][1][row])
            return log[step + 1][0][row]

    assert ft.play(Replay, Replay, seed=6, **SHORT).digest == log[-1][-1]["result"][-1].digest


def test_more_processes_give_the_same_and_end_with_the_environment():
    alone, shared = (run(rl.batch_env(3, jobs=jobs, **SHORT), STEPS + 3) for jobs in (1, 2))
    for one, other in zip(alone[1:], shared[1:], strict=True):
        assert all(np.array_equal(a, b) for a, b in zip(one[:5], other[:5], strict=True))
    assert list(alone[STEPS][-1]["result"]) == list(shared[STEPS][-1]["result"])
    assert multiprocessing.active_children() == []


def test_a_team_that_fails_in_another_process_is_named_and_a_reset_recovers(tmp_path):
    team = tmp_path / "odd.py"
    team.write_text(
        "import fireteam as ft\nclass Odd(ft.Bot):\n  def think(self): 1 / (self.settings.seed - 1)"
    )
    env = rl.batch_env(2, blue=team, jobs=2, **SHORT)
    env.reset(seed=0)
    with pytest.raises(ft.UserCodeError, match=r"blue-1 failed.*ZeroDivisionError") as caught:
        env.step(np.zeros((4, 3), int))
    assert "odd.py" in caught.value.user_traceback
    with pytest.raises(ft.InputError, match="no match is under way"):
        env.step(np.zeros((4, 3), int))
    assert len(run(env, 2, seed=[7, 8])) == 3


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda good: good[1:], r"shape \(7, 3\)"),
        (lambda good: good.ravel(), r"shape \(24,\)"),
        (lambda good: good + 0.0, "type float64"),
        (lambda good: good > 0, "type bool"),
        (lambda good: good.astype(str), "type <U"),
        (lambda good: None, r"shape \(\)"),
        (lambda good: [*good.tolist()[1:], [0]], "not an array"),
        (lambda good: [*good.tolist()[1:], [SIZES[0], 0, 0]], r"row 7 \(blue-2 of match 1\)"),
        (lambda good: [[0, 0, -1], *good.tolist()[1:]], r"row 0 \(red-1 of match 0\) cannot be \[0, 0, -1\]"),
        (lambda good: good.astype(np.uint64) + np.uint64(2**63), "row 0"),
    ],
)
def test_bad_actions_are_refused_before_any_match_moves(spoil, message):
    env, twin, good = rl.batch_env(2, **SHORT), rl.batch_env(2, **SHORT), draw(np.random.default_rng(1), 8)
    env.reset(seed=1), twin.reset(seed=1)
    with pytest.raises(ft.InputError, match=message):
        env.step(spoil(good))
    assert np.array_equal(env.step(good.astype(np.int8))[0], twin.step(good.tolist())[0])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rl.batch_env(0), "matches cannot be 0"),
        (lambda: rl.batch_env(2.5), "matches cannot be"),
        (lambda: rl.batch_env(2, jobs=-1), "jobs cannot be"),
        (lambda: rl.batch_env(2, maps=3), "maps cannot be"),
        (lambda: rl.batch_env(2, maps=["ramparts", "crucible"]), "no flags"),
        (lambda: rl.batch_env(2, "stock", "stock"), "no player is left"),
        (
            lambda: rl.batch_env(2, jobs=2, rewards=lambda agent, counts: 0),
            "cannot be sent to another process",
        ),
        (lambda: rl.batch_env(2, map=YARD).reset(seed=[1, 2, 3]), "2 matches, but 3 seeds"),
        (lambda: rl.batch_env(2, map=YARD).reset(seed=-1), "seed cannot be"),
        (lambda: rl.batch_env(2, map=YARD).reset(options={"x": 1}), "unknown option 'x'"),
        (lambda: rl.batch_env(2, map=YARD).step(np.zeros((20, 3), int)), "no match is under way"),
    ],
)
def test_bad_arguments_are_refused(call, message):
    with pytest.raises(ft.InputError, match=message):
        call()


def test_gymnasiums_statistics_count_its_episodes():
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(rl.batch_env(2, rewards={"pickup": 1}, **SHORT))
    log = run(env, 2 * STEPS + 1)
    for first, last in ((1, STEPS), (STEPS + 2, 2 * STEPS + 1)):
        episode = log[last][-1]["episode"]
        assert episode["l"].tolist() == [STEPS] * 8
        assert episode["r"].tolist() == sum(step[2] for step in log[first : last + 1]).tolist() != [0] * 8
