"""The senses and actions that every plan can name."""

import importlib

from fireteam.posh.registry import Registry

_TOPICS = (
    *("body", "flags", "items", "players", "roles", "travel"),
    *("fighting", "radio", "orders", "skirmish", "published", "odds"),
)


def shooter_registry() -> Registry:
    """A fresh one, for a team to add its own primitives to."""
    registry = Registry()
    for topic in _TOPICS:
        registry.add_module(importlib.import_module(f"fireteam.bots.plans.library.{topic}"))
    return registry
