"""Maps as the arena plays them."""

from pathlib import Path

from fireteam.levels.catalogue import load_map
from fireteam.levels.check import Problem, find_problems, find_slow_problems
from fireteam.levels.level import Map
from fireteam.worlds.arena.rules import load_rules


def arena_map(name: str) -> Map:
    rules = load_rules()[0]
    return load_map(name, rules.movement, rules.items)


def map_problems(map: Map) -> list[Problem]:
    slowest = min(skill.speed for skill in load_rules()[0].skills)
    return find_problems(map) + find_slow_problems(map, slowest)


def save_picture(name: str, out: Path, *, force: bool) -> None:
    from fireteam.levels.drawing import draw_map, save

    categories = {kind: item.category for kind, item in load_rules()[0].items.items()}
    save(draw_map(arena_map(name), categories), out, force=force)
