"""The generated pages are current, and list all that is public."""

import importlib
import json
import re
import runpy

import pytest
from support.paths import DOCS, ROOT

pytest.importorskip("pettingzoo", reason="PettingZoo needs a Python before 3.15")

PAGES = runpy.run_path(str(DOCS / "generate.py"))["pages"]()
API = {path.stem: text for path, text in PAGES.items() if path.parent.name == "api"}
# Where the reference has the objects of the released surface that have no public name.
CLASSES = {
    "bot": "Bot PlanBot",
    "bot.me": "Self Player",
    "bot.percept": "Percept",
    "bot.rules": "Rules",
    "bot.rules.movement": "Movement",
    "bot.settings": "Settings",
    "bot.level": "Level",
    "bot.level.graph": "Graph",
    "bot.level.routes()": "Routes",
    "bot.enemies": "Contacts",
    "bot.teammates[0]": "Contact",
    "bot.items": "Items",
    "bot.our_flag": "FlagBelief",
    "bot.points": "Points",
    "bot.tactics": "Tactics",
    "bot.tactics.taboo": "Taboo",
    "bot.engine": "Engine",
    "bot.shopper": "ItemFinder",
    "fireteam.rl.PolicyBot": "PolicyBot Bot",
}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.relative_to(DOCS).as_posix())
def test_a_page_is_current(path):
    assert path.read_text(encoding="utf-8") == PAGES[path], "It is stale. Run: python docs/generate.py"


@pytest.mark.parametrize("module", ["fireteam", "fireteam.posh", "fireteam.htn", "fireteam.rl"])
def test_every_public_name_has_a_section(module):
    sections = re.findall(r"^## `(\w+)`", API[module.removeprefix("fireteam.")], re.MULTILINE)
    assert set(importlib.import_module(module).__all__) <= set(sections)


def test_every_member_that_was_promised_is_listed():
    listed = {
        (section.split("`")[0], member)
        for section in "".join(API.values()).split("\n## `")
        for member in re.findall(r"^- \[?`(\w+)", section, re.MULTILINE)
    }
    released = json.loads((ROOT / "tests/promises/released/surface.json").read_text(encoding="utf-8"))
    missing = [
        f"{owner}.{member}"
        for owner, member in (name.rsplit(".", 1) for name in released["python"] if "." in name)
        if owner.removeprefix("fireteam.") not in API and not hasattr(list, member)
        if not any((cls, member) in listed for cls in CLASSES.get(owner, owner.split(".")[-1]).split())
    ]
    assert missing == []


def test_every_primitive_fact_order_and_option_is_described():
    for name in ("primitives", "facts-and-orders", "commands"):
        rows = re.findall(
            r"^\| `.*", PAGES[DOCS / "reference" / f"{name}.md"].split("\n## ", 1)[1], re.MULTILINE
        )
        assert len(rows) > 20
        assert [row for row in rows if ". |" not in row] == []


@pytest.mark.parametrize("page", API)
def test_no_two_sections_share_a_name_so_that_links_find_the_right_one(page):
    headings = re.findall(r"^## (.*)", API[page], re.MULTILINE)
    assert len(headings) == len(set(headings))
