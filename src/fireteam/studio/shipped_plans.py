"""The plans of the built-in teams, which the editor opens for reading."""

from functools import cache
from pathlib import Path

from fireteam.teams.catalogue import PLANS, SHIPPED


@cache
def shipped_plans() -> dict[str, Path]:
    """By "team/plan", but for those that a team file can name, which go by that name."""
    found = {
        f"{team}/{path.stem}": path
        for team, entry in SHIPPED.items()
        if entry.path.name == "team.toml"
        for path in sorted(entry.path.parent.glob("*.lap"))
    }
    return PLANS | {name: path for name, path in found.items() if path not in PLANS.values()}
