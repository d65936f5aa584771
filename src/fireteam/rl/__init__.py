"""Reinforcement learning in the arena. What `__all__` lists is public; the rest is internal."""

import contextlib
import importlib
from typing import TYPE_CHECKING, Any

from fireteam.common.errors import install_extra
from fireteam.rl.interface import Interface
from fireteam.rl.layout import ACTIONS, OBSERVATION
from fireteam.rl.policy import PolicyBot
from fireteam.rl.policy_file import Policy

if TYPE_CHECKING:
    from fireteam.rl.batch import batch_env
    from fireteam.rl.parallel import parallel_env
    from fireteam.rl.single import single_env
    from fireteam.rl.training.run import train

__all__ = [
    "ACTIONS",
    "OBSERVATION",
    "Interface",
    "Policy",
    "PolicyBot",
    "batch_env",
    "parallel_env",
    "single_env",
    "train",
]

# Loaded on first use, so that a trained policy plays without the extra.
_HOMES = {"batch_env": "batch", "parallel_env": "parallel", "single_env": "single", "train": "training.run"}
_IDS = {
    "Fireteam-v0": "ctf",
    "FireteamDuel-v0": "dm",
    "FireteamTeamDeathmatch-v0": "tdm",
    "FireteamDomination-v0": "dom",
    "FireteamCollect-v0": "collect",
}


def _register() -> None:
    import gymnasium

    vector = "fireteam.rl.batch:make_vector"
    for id, mode in _IDS.items():
        gymnasium.register(id, "fireteam.rl:single_env", vector_entry_point=vector, kwargs={"mode": mode})


with contextlib.suppress(ModuleNotFoundError):
    _register()


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'fireteam.rl' has no attribute {name!r}")
    try:
        return getattr(importlib.import_module(f"fireteam.rl.{_HOMES[name]}"), name)
    except ModuleNotFoundError as error:
        cure = install_extra("rl", "gymnasium pettingzoo")
        raise ModuleNotFoundError(
            f"{name} needs PettingZoo and Gymnasium. {cure}", name=error.name
        ) from error


def __dir__() -> list[str]:
    return __all__
