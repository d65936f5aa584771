"""Maps as the arena plays them."""

from pathlib import Path

from fireteam.levels.level import Map
from fireteam.levels.tools.check import Problem, find_problems, find_slow_problems
from fireteam.worlds.arena.rules import load_rules
from fireteam.worlds.arena.rules_file.maps import map_under
from fireteam.worlds.arena.rules_file.reader import arena_rules


def arena_map(name: str, rules: str = "") -> Map:
    return map_under(arena_rules(rules), name)


def map_problems(map: Map) -> list[Problem]:
    slowest = min(skill.speed for skill in load_rules()[0].skills)
    return find_problems(map) + find_slow_problems(map, slowest)


def save_picture(name: str, out: Path, *, force: bool, rules: str = "") -> None:
    from fireteam.levels.tools.drawing import draw_map, save

    categories = {kind: item.category for kind, item in arena_rules(rules).rules.items.items()}
    save(draw_map(arena_map(name, rules), categories), out, force=force)
