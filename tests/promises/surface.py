"""All that programs can use: names, members, parameters, commands, flags and routes.

At a release, save it for the tests: python tests/promises/surface.py > tests/promises/released/surface.json
"""

import contextlib
import importlib
import inspect
import json
import re
import tempfile
from pathlib import Path

import typer
from support.paths import ROOT

import fireteam as ft
from fireteam.cli.main import app
from fireteam.studio.app import make_app
from fireteam.studio.folder import Folder

MODULES = ("fireteam", "fireteam.posh", "fireteam.htn", "fireteam.rl")
# Objects that a bot is handed, whose classes have no public name.
HANDED = (
    *("bot", "bot.me", "bot.percept", "bot.rules", "bot.rules.movement", "bot.settings", "bot.level"),
    *("bot.level.graph", "bot.level.routes()", "bot.enemies", "bot.teammates[0]", "bot.items"),
    *("bot.our_flag", "bot.points", "bot.tactics", "bot.tactics.taboo", "bot.engine", "bot.shopper"),
)


def parameters(thing):
    """Each as "name", "name=default" or "*name", with a lone "*" before those that are keywords only."""
    if not callable(thing):
        return None
    try:
        found = inspect.signature(thing).parameters.values()
    except ValueError:  # built in
        return None
    spelt = []
    for each in found:
        if each.kind is each.KEYWORD_ONLY and not any(other.startswith("*") for other in spelt):
            spelt.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        default = getattr(each.default, "__name__", None) or repr(each.default)
        spelt.append(stars + each.name + ("" if each.default is each.empty else f"={default}"))
    return spelt


def members(prefix, thing):
    names = (name for name in dir(thing) if not name.startswith("_"))
    found = {name: inspect.getattr_static(thing, name, None) for name in names}
    return {
        f"{prefix}.{name}": parameters(member) if inspect.isfunction(member) else None
        for name, member in found.items()
    }


def python_names():
    found = {}
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            thing = getattr(module, name)
            found[f"{module.__name__}.{name}"] = parameters(thing)
            if isinstance(thing, type):
                found |= members(f"{module.__name__}.{name}", thing)
    with ft.Scenario("posh", size=2) as scene:
        scene.step(2)
        for way in HANDED:
            found |= members(way, eval(way, {"bot": scene.red[0]}))
    return found


def commands(command=None, name="fireteam"):
    """For each: its arguments in order, then every spelling of every flag."""
    command = command or typer.main.get_command(app)
    flags = [flag for each in command.params for flag in (*each.opts, *each.secondary_opts)]
    found = {name: sorted(flags, key=lambda flag: flag.startswith("-"))}
    for word, each in getattr(command, "commands", {}).items():
        found |= commands(each, f"{name} {word}")
    return found


def routes():
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as cleanup:
        served = make_app(Folder(Path(folder)), cleanup).routes
    return sorted(
        f"{way} {each.path}" for each in served for way in getattr(each, "methods", None) or ["ANY"]
    )


def surface():
    taken = sorted(name for name in {*dir(ft.Bot), *ft.Bot._reserved} if not name.startswith("__"))
    return {"python": python_names(), "names of Bot": taken, "commands": commands(), "routes": routes()}


if __name__ == "__main__":
    # A member is public if the manual gives it, or a shipped team uses it.
    files = [*ROOT.glob("docs/**/*.md"), *ROOT.glob("src/fireteam/teams/**/*.py")]
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    given, now = set(re.findall(r"(?<=[`.])\w+", text)), surface()
    python = {name: each for name, each in now["python"].items() if name.split(".")[-1] in given}
    print(re.sub(r"\n   +|\n  (?=\])", "", json.dumps(now | {"python": python}, indent=1)))
