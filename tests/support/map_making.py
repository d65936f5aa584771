"""Maps for tests."""

from pathlib import Path

from fireteam.levels.mapfile.reader import read_map
from fireteam.match.arena_maps import arena_map
from fireteam.worlds.arena.rules import load_rules

SAMPLE = Path(__file__).with_name("devices.toml")
RULES = load_rules()[0]

# Two lines to start a map with.
ROOM = "rooms = [{ min = [-600, -600, 0], max = [600, 600, 600] }]\n"
SPAWN = "spawns = [{ at = [0, 0, 0] }]\n"


def write_map(folder, text):
    path = folder / "test.toml"
    path.write_text(text, encoding="utf-8")
    return path


def read(path):
    """The layout alone, which is quick."""
    return read_map(path, RULES.movement, RULES.items)


def load(folder, text):
    return arena_map(str(write_map(folder, text)))


def feet(position):
    return tuple(round(value) for value in position.raised(-RULES.movement.half_height))
