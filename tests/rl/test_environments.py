"""The two environments, against PettingZoo's and Gymnasium's own checks and against ordinary matches."""

import copy
import random
import subprocess
import sys
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support.scenes import YARD

import fireteam as ft
from fireteam import rl
from fireteam.game.settings import MODES
from fireteam.rl.rewards import COUNTS

zoo_tests = pytest.importorskip("pettingzoo.test", reason="PettingZoo needs a Python before 3.15")
zoo_utils = pytest.importorskip("pettingzoo.utils")

pytestmark = pytest.mark.filterwarnings("error")  # the checkers only warn of much that is wrong

ALIVE = rl.OBSERVATION.index("alive")
LEGS, HANDS, _ = rl.ACTIONS.values()
BRAWL = {"mode": "tdm", "minutes": 0.5, "spawn_protection": 0}


def brawl(dice, mask):
    """Mostly charge and shoot, and now and then do anything that is allowed."""
    action = [dice.choice(np.flatnonzero(part)) for part in mask]
    wishes = (
        (0, LEGS, ("roam", "to_our_base", "to_enemy_flag", "to_enemy1", "to_open_point")),
        (1, HANDS, ("shoot_enemy1",)),
    )
    for channel, names, orders in wishes:
        allowed = [names.index(order) for order in orders if mask[channel][names.index(order)]]
        if allowed and dice.random() < 0.9:
            action[channel] = allowed[-1]
    return action


def episode(env, seed=0):
    """Each step's five dicts."""
    dice = {agent: random.Random(agent) for agent in env.possible_agents}
    observations, infos = env.reset(seed=seed)
    steps = [(observations, {}, {}, {}, infos)]
    while env.agents:
        observations, *_, infos = steps[-1]
        living = [agent for agent in env.agents if observations[agent][ALIVE]]
        steps.append(env.step({agent: brawl(dice[agent], infos[agent]["action_mask"]) for agent in living}))
    return steps


def result_of(steps):
    return next(iter(steps[-1][-1].values()))["result"]


def counting_returns(env, returns):
    """Note each agent that comes back from the dead within an episode, while a checker drives `env`."""
    step, reset, dead = env.step, env.reset, set()

    def counting_step(actions):
        outcome = step(actions)
        for agent, observation in outcome[0].items():
            if observation[ALIVE] and agent in dead:
                returns.append(agent)
            (dead.discard if observation[ALIVE] else dead.add)(agent)
        return outcome

    env.step, env.reset = counting_step, lambda *given, **named: dead.clear() or reset(*given, **named)
    return env


def test_the_default_environments_pass_the_checks_of_pettingzoo_and_gymnasium():
    env = rl.parallel_env()
    assert env.possible_agents == [f"{side}-{number}" for side in ("red", "blue") for number in range(1, 6)]
    zoo_tests.parallel_api_test(env, num_cycles=20)
    zoo_tests.parallel_seed_test(rl.parallel_env, num_cycles=2)
    check_env(rl.single_env())


def test_pettingzoos_checks_pass_across_deaths_to_the_end_of_a_match():
    returns = []
    env = counting_returns(rl.parallel_env(**BRAWL), returns)
    for number, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(number)
    zoo_tests.parallel_api_test(env)
    assert returns and not env.agents
    returns.clear()
    zoo_tests.parallel_seed_test(lambda: counting_returns(rl.parallel_env(**BRAWL), returns))
    assert returns


def test_gymnasiums_check_passes_across_deaths():
    """It takes a step or two after each reset, so here a step lasts until the agent dies or comes back."""
    env, changes = rl.single_env(size="1:5", skill=7, mode="tdm", spawn_protection=0), []
    step = env.step

    def long_step(action):
        first = last = step(action)
        while last[0][ALIVE] == first[0][ALIVE]:
            last = step(action)
        changes.append(last[0][ALIVE])
        return last

    env.step = long_step
    check_env(env)
    assert set(changes) == {0, 1}


@pytest.mark.parametrize("mode", MODES)
def test_in_every_mode_agents_stay_to_the_end_and_the_dead_are_blank(mode):
    crowd = {"also": [None] * 6} if mode == "dm" else {"map": YARD} if mode == "ctf" else {}
    env = rl.parallel_env(**BRAWL | {"mode": mode} | crowd, points_known=mode != "ddom")
    steps, blanks = episode(env), 0
    assert len(steps) == 121 and len(env.possible_agents) == (8 if mode == "dm" else 10)
    for number, (observations, _, terminated, truncated, infos) in enumerate(steps[1:], 1):
        assert list(observations) == env.possible_agents
        assert not any(terminated.values()) and set(truncated.values()) == {number == 120}
        assert np.abs(np.array(list(observations.values()))).max() <= 1
        for agent, observation in observations.items():
            if not observation[ALIVE]:
                blanks += 1
                assert not observation.any()
                assert [np.flatnonzero(part).tolist() for part in infos[agent]["action_mask"]] == [[0]] * 3
    assert blanks
    result = result_of(steps)
    for player in result.players:
        lead = result.score[player.side] - max(n for side, n in result.score.items() if side != player.side)
        assert sum(rewards[player.name] for _, rewards, *_ in steps[1:]) == lead


def test_the_score_limit_terminates():
    steps = episode(rl.parallel_env(mode="tdm", score_limit=1, rewards={"Win": 5, "loss": -2}))
    _, rewards, terminated, truncated, _ = steps[-1]
    assert all(terminated.values()) and not any(truncated.values())
    winner = result_of(steps).winner
    assert rewards == {agent: 5 if agent.startswith(winner) else -2 for agent in rewards}
    assert not any(any(step[1].values()) for step in steps[:-1])


@pytest.mark.parametrize(
    "settings", [{"map": YARD, "size": "5:1", "skill": "7:0"}, {"mode": "dom"}], ids=["ctf", "dom"]
)
def test_the_counts_behind_rewards_add_up_to_the_result(settings):
    totals = {}

    def reward(agent, counts):
        assert tuple(counts) == COUNTS
        totals.setdefault(agent, Counter()).update(counts)
        return 2 * counts["frag"] - counts["damage_taken"]

    steps = episode(rl.parallel_env(rewards=reward, minutes=0.75, **settings))
    result, everybody = result_of(steps), sum(totals.values(), Counter())
    fields = {"frag": "frags", "death": "deaths", "point_taken": "points_taken"}
    fields |= {f"flag_{what}": f"flags_{what}" for what in ("taken", "returned", "captured")}
    for player in result.players:
        assert {name: totals[player.name][name] for name in fields} == {
            name: getattr(player, field) for name, field in fields.items()
        }
        assert totals[player.name]["score"] == result.score[player.side]
    assert all(
        everybody[name] for name in ("frag", "pickup", "point_taken" if "mode" in settings else "flag_taken")
    )
    assert 100 * everybody["frag"] <= everybody["damage_dealt"] <= everybody["damage_taken"]
    weighed = episode(rl.parallel_env(rewards={"frag": 2, "damage_taken": -1}, minutes=0.75, **settings))
    assert [step[1] for step in weighed] == [step[1] for step in steps]


@pytest.mark.parametrize(("mode", "map"), [("ctf", YARD), ("dom", "depot")])
def test_a_policy_played_as_a_team_sees_and_does_what_it_did_in_training(mode, map):
    seen = {}

    class Brawler(rl.PolicyBot):
        def on_start(self):
            self.dice = random.Random(self.name)

        def act(self, observation, mask):
            self.random.random()
            seen[self.name, self.time] = observation.tolist(), np.concatenate(mask).tolist()
            return brawl(self.dice, mask)

    settings = {"mode": mode, "map": map, "minutes": 0.5}
    steps = episode(rl.parallel_env(red="stock", **settings), seed=7)
    result = ft.play("stock", Brawler, seed=7, **settings)
    assert result.digest == result_of(steps).digest
    assert any(player.deaths for player in result.players if player.side == "blue")
    assert seen == {
        (agent, number / 4): (observation.tolist(), np.concatenate(infos[agent]["action_mask"]).tolist())
        for number, (observations, *_, infos) in enumerate(steps[:-1])
        for agent, observation in observations.items()
        if observation[ALIVE]
    }


@pytest.mark.parametrize(("team", "mode"), [("posh", "ctf"), ("htn-dynamic", "dom"), ("neural", "tdm")])
def test_a_shipped_team_fills_the_other_seats_and_talks_to_the_agent(team, mode):
    env = rl.parallel_env(team, f"{team}@2", agents=["RED-2"], mode=mode, minutes=0.15)
    env.reset(seed=1)
    while env.agents:
        observations, _, _, _, infos = env.step({})
    result = infos["red-2"]["result"]
    assert result.teams == {"red": f"agents + {team}", "blue": team}
    assert observations["red-2"][rl.OBSERVATION.index("speed_ahead")] == 0  # no commander moves it
    assert observations["red-2"][rl.OBSERVATION.index("teammate1.near")] > 0
    if mode == "dom":
        assert result.commanders["red"].orders and not result.commanders["red"].orders_failed


def test_a_users_team_plays_beside_agents_and_its_failure_ends_the_episode(tmp_path):
    (tmp_path / "mate.py").write_text(
        "import fireteam as ft\nclass Mate(ft.Bot):\n    def think(self):\n        1 / (self.time - 0.25)\n"
    )
    env = rl.single_env(tmp_path / "mate.py", map=YARD)
    env.reset()
    env.step([0, 0, 0])
    with pytest.raises(ft.UserCodeError, match=r"red-2 failed at 0\.25 s"):
        env.step([0, 0, 0])
    with pytest.raises(ft.InputError, match="Call reset"):
        env.step([0, 0, 0])


def test_seeds_follow_from_the_last_one_given():
    def seeds(env, *given):
        found = []
        for seed in given:
            env.reset(seed=seed)
            found.append(env.step({})[-1]["red-1"]["result"].seed)
        return found

    short = {"map": YARD, "size": 1, "minutes": 0.004}
    first = seeds(rl.parallel_env(**short), np.int64(5), None, None)
    assert first[0] == 5 and len(set(first)) == 3
    assert seeds(rl.parallel_env(seed=5, **short), None, None, None) == first
    assert seeds(rl.parallel_env(**short), None) != seeds(rl.parallel_env(**short), None)


def test_the_usual_wrappers_and_copies_work():
    env = zoo_utils.BaseParallelWrapper(copy.deepcopy(rl.parallel_env(map=YARD, size=1)))
    assert list(env.reset(seed=0)[0]) == ["red-1", "blue-1"]
    many = gymnasium.make_vec(rl.single_env(map=YARD, size=1, minutes=0.01).spec, 2)
    many.reset(seed=0)
    ends = [many.step(many.action_space.sample())[3].all() for _ in range(4)]
    assert ends == [False, False, True, False]
    single = rl.single_env(map=YARD)
    mask = single.reset(seed=0)[1]["action_mask"]
    assert single.action_masks().tolist() == [bool(each) for part in mask for each in part]


@pytest.mark.parametrize(
    ("make", "arguments", "message"),
    [
        ("parallel_env", {"red": "stock", "blue": "stock"}, "no player is left"),
        ("parallel_env", {"agents": ["red-6"]}, "unknown agent 'red-6'"),
        ("parallel_env", {"agents": 3}, "agents cannot be 3"),
        ("parallel_env", {"blue": "stok"}, "Did you mean 'stock'"),
        ("parallel_env", {"minuts": 1}, "Did you mean 'minutes'"),
        ("parallel_env", {"rewards": {"frags": 1}}, "Did you mean 'frag'"),
        ("parallel_env", {"rewards": {"frag": float("nan")}}, "weight of frag cannot be nan"),
        ("parallel_env", {"rewards": "frag"}, "rewards cannot be 'frag'"),
        ("parallel_env", {"world": "openarena"}, "Train in the arena"),
        ("parallel_env", {"render_mode": "human"}, "--watch"),
        ("single_env", {"agent": "red"}, "whole side"),
        ("single_env", {"agents": ["red-1"]}, "one agent"),
    ],
)
def test_bad_arguments_are_refused_at_once(make, arguments, message):
    with pytest.raises(ft.InputError, match=message):
        getattr(rl, make)(map=YARD, **arguments)


def test_a_bad_action_or_seed_is_refused_and_the_episode_goes_on_unharmed():
    env, twin = (rl.parallel_env(map=YARD, size=1) for _ in range(2))
    with pytest.raises(ft.InputError, match="Call reset"):
        env.step({})
    env.reset(seed=0), twin.reset(seed=0)
    for action in (3, None, "abc", [0, 0], [0.0, 0, 0], [-1, 0, 0], [0, 0, 4], np.zeros((3, 1), int)):
        with pytest.raises(ft.InputError, match=r"action of blue-1 cannot be .* legs from 0 to 28"):
            env.step({"red-1": [2, 0, 0], "blue-1": action})
    with pytest.raises(ft.InputError, match="unknown agent 'red_0'"):
        env.step({"red_0": [0, 0, 0]})
    with pytest.raises(ft.InputError, match="Give a dict"):
        env.step([[0, 0, 0]])
    with pytest.raises(ft.InputError, match="seed cannot be -1"):
        env.reset(seed=-1)
    assert np.array_equal(env.step({})[0]["red-1"], twin.step({})[0]["red-1"])


def test_without_the_extra_a_policy_loads_and_an_environment_says_how_to_install_it():
    script = "import sys; sys.modules['gymnasium'] = None\n"
    script += "from fireteam import rl; print(rl.PolicyBot); rl.single_env"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert "PolicyBot" in done.stdout and 'pip install ".[rl]"' in done.stderr
