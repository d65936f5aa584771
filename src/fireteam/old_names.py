"""Modules that have moved, but which released teams import or users' pickles name."""

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "bots.atlas": "bots.memory.level_tables",
    "bots.choosers": "bots.combat.choosers",
    "bots.command": "bots.commander",
    "bots.command.state": "bots.commander.state",
    "bots.command.vocabulary": "bots.commander.vocabulary",
    "bots.contacts": "bots.memory.contacts",
    "bots.explorer": "bots.skills.explorer",
    "bots.flags": "bots.memory.flags",
    "bots.guard": "bots.skills.guard",
    "bots.points": "bots.memory.points",
    "bots.shopper": "bots.skills.item_finder",
    "bots.ways": "bots.navigation.base_routes",
    "bots.weapons": "bots.combat.weapons",
    "lab.result": "match.result",
    "levels.catalogue": "levels.loading.catalogue",
    "levels.check": "levels.tools.check",
    "levels.devices": "levels.reading.devices",
    "levels.drawing": "levels.tools.drawing",
    "levels.listing": "levels.loading.listing",
}


class OldNames:
    """On `sys.meta_path`, it answers an import of an old name with the module of the new one."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        known = name.startswith("fireteam.") and name.removeprefix("fireteam.") in MOVED
        return ModuleSpec(name, self) if known else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        new = MOVED[module.__name__.removeprefix("fireteam.")]
        sys.modules[module.__name__] = importlib.import_module(f"fireteam.{new}")
