"""Learn team deathmatch against a random policy, by actor-critic in plain numpy.

    python examples/more/learner.py                           # writes learner.npy beside this file
    fireteam match --mode tdm --red examples/more/learner.py  # the same file is the trained team

Five agents share one linear policy. It trains on seeds from 100 up, and is judged on seeds below 100.
"""

import argparse
import itertools
import time
from pathlib import Path

import numpy as np

import fireteam as ft
from fireteam import rl

WEIGHTS = Path(__file__).with_suffix(".npy")
MATCH = {"mode": "tdm", "minutes": 1}
REWARDS = {"frag": 1, "death": -1, "damage_dealt": 0.01, "damage_taken": -0.005}
DISCOUNT, TRACE, RATE = 0.97, 0.9, 0.02

EDGES = np.cumsum([0, *map(len, rl.ACTIONS.values())])
CHANNELS = [slice(start, end) for start, end in itertools.pairwise(EDGES)]
UNTRAINED = np.zeros((len(rl.OBSERVATION), EDGES[-1]))  # every allowed order is as likely as any other


def choose(weights, observations, masks, dice):
    """An action for each row, and the chance that each order had."""
    logits = np.where(masks, observations @ weights, -np.inf)
    noisy = logits + dice.gumbel(size=logits.shape)
    odds = [np.exp(logits[:, part] - logits[:, part].max(1, keepdims=True)) for part in CHANNELS]
    chances = np.hstack([each / each.sum(1, keepdims=True) for each in odds])
    return np.stack([noisy[:, part].argmax(1) for part in CHANNELS], 1), chances


class RandomPolicy(rl.PolicyBot):
    def act(self, observation, mask):
        return [self.random.choice(np.flatnonzero(part)) for part in mask]


class Learner(rl.PolicyBot):
    def on_start(self):
        self.weights = np.load(WEIGHTS, allow_pickle=False)
        self.dice = np.random.default_rng(self.random.getrandbits(64))

    def act(self, observation, mask):
        return choose(self.weights, observation[None], np.concatenate(mask)[None], self.dice)[0][0]


class Learners(ft.Team):
    bot = Learner


def play(env, weights, seed, dice):
    """One episode, as arrays by step and agent: observations, gradients of log chances, and rewards."""
    seen, infos = env.reset(seed=seed)
    steps = []
    while agents := env.agents:
        observations = np.array([seen[agent] for agent in agents])
        masks = np.array([np.concatenate(infos[agent]["action_mask"]) for agent in agents])
        actions, chances = choose(weights, observations, masks, dice)
        seen, rewards, _, _, infos = env.step(dict(zip(agents, actions, strict=True)))
        taken = np.eye(EDGES[-1])[actions + EDGES[:-1]].sum(1)
        steps.append((observations, taken - chances, [rewards[agent] for agent in agents]))
    return map(np.array, zip(*steps, strict=True))


def train(episodes, seed):
    envs = [rl.parallel_env(**{side: RandomPolicy}, rewards=REWARDS, **MATCH) for side in ("blue", "red")]
    dice, size = np.random.default_rng(seed), len(rl.OBSERVATION)
    weights, mean, square = UNTRAINED.copy(), 0.0, 0.0
    critic, gram, moment = np.zeros(size), np.zeros((size, size)), np.zeros(size)
    for episode in range(1, episodes + 1):
        observations, gradients, rewards = play(envs[episode % 2], weights, 100 + episode, dice)
        values = observations @ critic
        advantages, later, next_value = np.zeros_like(values), 0.0, 0.0
        for step in reversed(range(len(values))):  # generalised advantage estimation
            later = rewards[step] + DISCOUNT * (next_value + TRACE * later) - values[step]
            advantages[step], next_value = later, values[step]
        rows = observations.reshape(-1, size)
        # The critic is a ridge regression that slowly forgets, and the policy climbs by Adam.
        gram, moment = 0.9 * gram + rows.T @ rows, 0.9 * moment + rows.T @ (values + advantages).ravel()
        critic = np.linalg.solve(gram + 10 * np.eye(size), moment)
        climb = rows.T @ (gradients * (advantages - advantages.mean())[..., None]).reshape(len(rows), -1)
        mean, square = 0.9 * mean + 0.1 * climb, 0.99 * square + 0.01 * climb**2
        weights += RATE * mean / (1 - 0.9**episode) / (np.sqrt(square / (1 - 0.99**episode)) + 1e-8)
        if episode % 20 == 0:
            print(f"episode {episode}: reward {rewards.sum(0).mean():+.1f} an agent", flush=True)
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--episodes", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="of the learner's own dice")
    parser.add_argument("--judge", type=int, default=20, help="seeds to judge it on, each from both sides")
    parser.add_argument("--force", action="store_true", help=f"replace {WEIGHTS.name}")
    options = parser.parse_args()
    if WEIGHTS.exists() and not options.force:
        parser.error(f"{WEIGHTS} exists. Pass --force to replace it")
    np.save(WEIGHTS, train(options.episodes, options.seed), allow_pickle=False)
    print(f"Trained in {time.process_time():.0f} CPU seconds.")
    print(ft.play_series(Learners, RandomPolicy, seeds=options.judge, jobs=1, **MATCH))
