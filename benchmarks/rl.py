"""Agent steps for each CPU second, with all ten agents of a match driven from outside.

    python benchmarks/rl.py [--rounds 3] [--minutes 2]

The time includes resets, and leaves out only the choice of actions, which is the learner's. Agents draw a new
action on every step, evenly among those that the mask allows: the hard case, since most steps plan a route.
"""

import argparse
import random
import statistics
import time

from fireteam import rl

CASES = {
    "default: ctf, ramparts": {},
    "ctf, boilerworks": {"map": "boilerworks"},
    "dom, depot": {"mode": "dom"},
    "tdm, crucible": {"mode": "tdm"},
    "tdm, crucible, rewards for damage": {"mode": "tdm", "rewards": {"damage_dealt": 0.01, "death": -1}},
}


def episode(env, seed):
    """Agent steps a CPU second, and the share of them that a living agent took."""
    dice, steps, alive = random.Random(seed), 0, 0
    began = time.process_time()
    observations, infos = env.reset(seed=seed)
    spent = time.process_time() - began
    while env.agents:
        actions = {
            agent: [dice.choice(part.nonzero()[0].tolist()) for part in infos[agent]["action_mask"]]
            for agent in env.agents
        }
        steps += len(actions)
        alive += sum(bool(observation[0]) for observation in observations.values())
        began = time.process_time()
        observations, _, _, _, infos = env.step(actions)
        spent += time.process_time() - began
    return steps / spent, alive / steps


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--minutes", type=float, default=2.0, help="of an episode")
    options = parser.parse_args()
    for name, settings in CASES.items():
        env = rl.parallel_env(minutes=options.minutes, **settings)
        episode(env, 100)  # loads the kernels
        rates, alive = zip(*(episode(env, seed) for seed in range(options.rounds)), strict=True)
        print(
            f"{name:36}{statistics.median(rates):7,.0f} ({min(rates):,.0f} to {max(rates):,.0f}) "
            f"agent steps a CPU second; alive in {statistics.fmean(alive):.0%}"
        )


if __name__ == "__main__":
    main()
