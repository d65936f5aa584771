"""Stable-Baselines3's PPO with action masks, set up for self-play, and its state as plain numbers."""

import random
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.logger import Logger

from fireteam.common.errors import InputError, Place
from fireteam.rl.batch import BatchEnv
from fireteam.rl.policy_file import Design, Policy
from fireteam.rl.training.checkpoint import AGAIN, MAX_POOL, Checkpoint
from fireteam.rl.training.self_play import SelfPlay

_STEPS, _MINIBATCHES, _EPOCHS = 32, 8, 3  # of one update
_AVERAGED = 8  # selves in the team, which leaves out as many of the first
_TRACE = 0.85  # GAE's lambda
_RATE, _EXPLORING = 1e-3, 0.008  # the learning rate and the weight of the bonus for exploring, at first
_HALVED_AT = 4e6  # the steps by which both have halved
# What a checkpoint may hold. Gradients are clipped to 0.5, and Adam takes the root of its second moment.
_WEIGHTS, _MOMENTS = (-1e6, 1e6), ((-1.0, 1.0), (0.0, 1.0))


class _Network(MaskableActorCriticPolicy):  # type: ignore[misc]
    """Its bonus for exploring is the mean log of the allowed choices' odds, in place of their entropy.

    Entropy lets a choice die out: `to_our_base` was lost long before any bot had a flag to bring there.
    """

    def evaluate_actions(self, observations: Any, actions: Any, action_masks: Any) -> tuple[Any, Any, Any]:
        values, log_odds, entropy = super().evaluate_actions(observations, actions, action_masks)
        masks = action_masks.split(list(self.action_dist.action_dims), dim=1)
        parts = zip(self.action_dist.distributions, masks, strict=True)
        bonus: Any = sum((part.logits * mask).sum(dim=1) / mask.sum(dim=1) for part, mask in parts)
        return values, log_odds, entropy.detach() + bonus - bonus.detach()  # the log still gets the entropy


class Ppo:
    def __init__(
        self, batch: BatchEnv, design: Design, width: int, seed: int, start: Checkpoint, place: Place
    ) -> None:
        self._design, self._dice = design, random.Random(f"{seed} {start.steps}")
        self._pool: list[Policy] = []
        self.env = SelfPlay(batch, design, self._pool, [seed, start.steps])
        # The checks cost time, and fail on masked odds that miss a sum of 1 by rounding.
        torch.distributions.Distribution.set_default_validate_args(False)
        self._model = MaskablePPO(
            _Network,
            self.env,
            learning_rate=lambda _: _RATE * self._fading(),
            n_steps=_STEPS,
            batch_size=_STEPS * self.env.num_envs // _MINIBATCHES,
            n_epochs=_EPOCHS,
            gamma=self.env.discount,
            gae_lambda=_TRACE,
            policy_kwargs={"net_arch": [width, width], "activation_fn": torch.nn.ReLU},
            seed=self._dice.getrandbits(32),
            device="cpu",
            _init_setup_model=False,  # that asks for the rate, which asks the model
        )
        self._model.num_timesteps = start.steps
        self._model._setup_model()
        self._model.set_logger(Logger(None, []))
        self._network = self._model.policy
        if start.weights:
            self._restore(start, place)
        else:
            self._pool.append(self.policy())

    @property
    def steps(self) -> int:
        return int(self._model.num_timesteps)

    def _fading(self) -> float:
        return 1 / (1 + self.steps / _HALVED_AT)

    def update(self) -> tuple[float, float]:
        """Play a little of every match, and learn from it. Gives the entropy and the explained variance."""
        self._model.ent_coef = _EXPLORING * self._fading()
        self._model.learn(1, reset_num_timesteps=False, log_interval=None)
        logged = self._model.logger.name_to_value
        return -float(logged["train/entropy_loss"]), float(logged["train/explained_variance"])

    def policy(self) -> Policy:
        """The actor as it is now."""
        linear = [*self._network.mlp_extractor.policy_net[::2], self._network.action_net]
        layers = [torch.column_stack([each.weight, each.bias]).detach().numpy() for each in linear]
        layers[0][:, :-1] *= self.env.gains
        return Policy._of(self._design, layers, self.steps)

    def add_to_pool(self) -> None:
        """A full pool loses one by lot, so it holds many recent selves and a few old ones."""
        if len(self._pool) == MAX_POOL:
            del self._pool[self._dice.randrange(MAX_POOL)]
        self._pool.append(self.policy())

    def averaged(self) -> Policy:
        """The mean of the latest selves, which plays better than one, since their noise cancels."""
        latest = self._pool[-max(1, min(_AVERAGED, len(self._pool) - _AVERAGED)) :]
        layers = [np.mean(each, axis=0) for each in zip(*(policy._layers for policy in latest), strict=True)]
        return Policy._of(self._design, layers, self.steps)

    def save(self, checkpoint: Checkpoint) -> None:
        parameters = list(self._network.parameters())
        states = [self._network.optimizer.state[each] for each in parameters]
        first, second = (
            _as_bytes(state[key].numpy() for state in states) for key in ("exp_avg", "exp_avg_sq")
        )
        checkpoint.weights = _as_bytes(each.detach().numpy() for each in parameters)
        checkpoint.moments, checkpoint.updates = (first, second), int(states[0]["step"])
        checkpoint.pool = [_as_bytes(policy._layers) for policy in self._pool]

    def _restore(self, checkpoint: Checkpoint, place: Place) -> None:
        parameters = list(self._network.parameters())
        stored = zip((checkpoint.weights, *checkpoint.moments), (_WEIGHTS, *_MOMENTS), strict=True)
        parts = [_like(parameters, data, bounds, place) for data, bounds in stored]
        for parameter, *arrays in zip(parameters, *parts, strict=True):
            parameter.data, first, second = map(torch.from_numpy, arrays)
            state = {"step": torch.tensor(float(checkpoint.updates)), "exp_avg": first, "exp_avg_sq": second}
            self._network.optimizer.state[parameter] = state
        layers = self.policy()._layers
        for each in checkpoint.pool or [b""]:
            self._pool.append(Policy._of(self._design, _like(layers, each, _WEIGHTS, place), 0))


def _as_bytes(arrays: Iterable[NDArray[Any]]) -> bytes:
    return b"".join(each.astype("<f4").tobytes() for each in arrays)


def _like(
    arrays: Sequence[Any], data: bytes, bounds: tuple[float, float], place: Place
) -> list[NDArray[np.float32]]:
    """`data`, in the shapes of `arrays`."""
    ends = np.cumsum([np.prod(each.shape) for each in arrays])
    numbers = np.frombuffer(data, "<f4", len(data) // 4)
    if len(data) != 4 * ends[-1] or not ((bounds[0] <= numbers) & (numbers <= bounds[1])).all():
        raise InputError("the checkpoint's weights are damaged", place, AGAIN)
    parts = np.split(numbers.astype(np.float32), ends[:-1])
    return [part.reshape(each.shape) for part, each in zip(parts, arrays, strict=True)]
