import enum
from contextlib import ExitStack
from typing import Literal

import pytest

from fireteam import posh
from fireteam.bots.plans.library import shooter_registry
from fireteam.common.errors import InputError
from fireteam.posh.check.checker import check_plans
from fireteam.posh.check.script import run_script
from fireteam.posh.check.script_file import load_script
from fireteam.studio.edit import primitives_process as describer
from fireteam.studio.edit.palette import palette_for
from fireteam.studio.edit.primitive_entries import describe, stand_ins
from fireteam.studio.edit.review import review
from fireteam.studio.folder import Folder
from fireteam.studio.plan_tree import plan_tree

OWN = "from fireteam import posh\n\n@posh.action\ndef {}(world, loud: bool = False):\n    'Make a noise.'\n"


def plan(*actions):
    return f"((AP all ({' '.join(actions)})) (DC life (drives ((one all)))))"


def palette(root, text, game=""):
    with ExitStack() as cleanup:
        return palette_for(Folder(root), "bot.lap", text, game, cleanup)


def spots(row):
    def tests(path, found):
        return {spot for each in found for spot in {(path, each.line, each.column)} | tests(path, each.parts)}

    own = {(row.path, row.line, row.column), (row.call.path, row.call.line, row.call.column)}
    return own.union(
        tests(row.path, row.trigger), tests(row.call.path, row.call.goal), *map(spots, row.children)
    )


@pytest.mark.parametrize("name", ["thesis-ctf.mixed", "mix-courier.1", "mix-guard.1", "mix-sentry.2"])
def test_every_event_of_a_trace_has_its_spot_in_the_tree(shared, name):
    text = (shared / "data" / "posh" / "plans" / f"{name.partition('.')[0]}.lap").read_text()
    outcomes = run_script(
        posh.parse_plan(text), load_script(shared / "data" / "posh" / "traces" / f"{name}.json")
    )
    events = {(each.path, *each.place[1:]) for outcome in outcomes for each in outcome.decision.events}
    assert len(events) > 10
    assert events <= spots(plan_tree(text).root)


def test_stand_ins_get_the_checkers_own_findings_on_the_thesis_plan(shared):
    thesis = posh.load_plan(shared / "data" / "posh" / "plans" / "thesis-ctf.lap")
    real = check_plans([thesis], shooter_registry())
    assert real and check_plans([thesis], stand_ins(describe(shooter_registry(), ""))) == real


def test_stand_ins_get_the_checkers_own_findings_on_every_kind_of_parameter():
    Colour, Gear = enum.Enum("Colour", "RED BLUE"), enum.IntEnum("Gear", "LOW HIGH")

    @posh.action(channel="arm", aliases={"big": "large"})
    def paint(world, colour: Colour, size: Literal["large", 2] | None = None, *, gear: Gear = Gear.LOW): ...

    @posh.action(channel="arm")
    def wave(world, context: float, **rest): ...

    calls = """paint('a.RED) paint("green") paint paint("red", "big") paint('RED, 3, $gear=2)
        paint('RED, $gear=3) wave(1, $any=2) wave("x")"""
    parsed = posh.parse_plan(plan(calls).replace("AP", "parallel"))
    real = check_plans([parsed], posh.Registry().add(paint, wave))
    assert len(real) > 5
    assert check_plans([parsed], stand_ins(describe([paint, wave], ""))) == real


def test_findings_and_extents_name_the_smallest_piece_as_a_page_counts():
    text = "; 🚩\n((DC life (drives ((a (trigger ((Succeed) (hungry))) DoNothing)))))"
    found = review(text, [], complete=True)
    assert [(each.address, each.line) for each in found.findings] == [("0.0:1", 2)]
    start, end = found.extents["0.0:1"]
    assert text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le") == "(hungry)"


def test_every_real_plan_can_be_reviewed_without_its_primitives(shared):
    trees = 0
    for path in (shared / "data" / "posh" / "plans").glob("*.lap"):
        found = review(path.read_text(encoding="utf-8-sig", errors="replace"), [], complete=False)
        assert found.tree or found.findings[0].severity == "error", path.name
        assert not any(each.message.startswith("unknown") for each in found.findings if found.tree), path.name
        trees += found.tree is not None
    assert trees > 100


def test_the_game_is_guessed_from_the_names_in_the_plan(tmp_path):
    assert palette(tmp_path, plan("defend_base", "folow_player")).game == "library"
    assert palette(tmp_path, plan("mine", "smelt", "evade")).game == "unknown"
    (tmp_path / "primitives.py").write_text("print('loading')\n" + OWN.format("bark"))
    assert palette(tmp_path, plan("bark")).game == "primitives.py"
    (tmp_path / "more.py").write_text(OWN.format("howl"))
    (tmp_path / "team.toml").write_text('plans = ["bot.lap", "combat"]\nprimitives = ["more.py"]\n')
    entries = {each.name: each for each in palette(tmp_path, plan("bark", "evade")).entries}
    assert {"bark", "howl", "evade"} <= set(entries)
    assert (entries["howl"].help, entries["howl"].parameters[0].default) == ("Make a noise.", "false")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def broken(:", "bot.py:1:12: not valid Python"),
        ("1 / 0", "ZeroDivisionError"),
        ("input()", "EOFError"),
        ("import os; os._exit(7)", "ended Python while loading (status 7)"),
    ],
)
def test_primitives_that_fail_leave_the_library_and_a_message(tmp_path, code, message):
    (tmp_path / "bot.py").write_text(code)
    found = palette(tmp_path, plan("bark"))
    assert message in found.problem
    assert not found.complete and "evade" in {each.name for each in found.entries}


def test_primitives_that_never_load_are_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(describer, "PATIENCE", 0.2)
    (tmp_path / "bot.py").write_text("sum(range(10**15))")
    with ExitStack() as cleanup, pytest.raises(InputError, match=r"did not load within 0\.2 seconds"):
        describer.describe_files([tmp_path / "bot.py"], cleanup)


def test_primitives_outside_the_folder_are_not_run(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "outside.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / "in" / "bot.py").symlink_to(tmp_path / "outside.py")
    for game in ("", "../outside.py"):
        assert "outside the folder" in palette(tmp_path / "in", plan("bark"), game).problem
    assert not (tmp_path / "ran").exists()
