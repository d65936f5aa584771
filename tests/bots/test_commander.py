"""The commander: when it plans, how orders are carried out, and what it says of a broken strategy."""

import json
import re

import pytest
from support.paths import DOCS, SAMPLES
from support.scenes import YARD
from typer.testing import CliRunner

import fireteam as ft
from fireteam.cli.main import app
from fireteam.htn import format_term
from fireteam.loading.htn_teams import vocabulary_for
from fireteam.loading.starter import write_starter
from fireteam.teams.catalogue import DOMAINS

PAGE = (DOCS / "reference/commander.md").read_text(encoding="utf-8")
OPERATORS = "(:operator (!go-to ?bot ?place) () () ()) (:operator (!defend ?bot ?place) () () ())"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.write_text(f"(defdomain mine ({OPERATORS}\n{text}))" if name.endswith(".shop") else text)
        return path

    return write


def depot(red, size="1:0", **settings):
    return ft.Scenario(red, mode="dom", size=size, **settings)


def fireteam(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0
    return result


@pytest.mark.parametrize(
    ("variables", "times"),
    [
        ({}, [0, 3, 11]),
        ({"red.replan_on": ""}, [0, 8]),
        ({"red.replan_on": "owner, alive", "red.interval": "5"}, [0, 3, 8]),
    ],
)
def test_it_plans_at_the_interval_and_at_once_on_a_change_that_matters(write, variables, times):
    with depot(write("a.shop", "(:method (win) () ((!defend red-1 red-1)))"), variables=variables) as scene:
        scene.run(3)
        scene.set_point("point1", "blue")
        scene.run(9)
        assert [decision.time for decision in scene.trace("red")] == times
        assert ("(owner point1 them) became true" in scene.trace("red")[1].reason) == (3 in times)


def test_a_bot_does_its_steps_in_turn_and_then_decides_for_itself(write):
    path = write("a.shop", "(:method (win) () ((!go-to red-1 point3) (!go-to red-1 point2)))")
    with depot(path, variables={"red.replan_on": "", "red.interval": 1000}) as scene:
        for name in ("point3", "point2"):
            assert scene.run(25, until=lambda name=name: scene.point_owner(name))
            assert (scene.order("red-1"), scene.point_owner("point1")) == (("go-to", name), None)
        assert scene.run(25, until=lambda: scene.point_owner("point1"))
        commander = scene.result().commanders["red"]
        assert (scene.order("red-1"), commander.orders, commander.orders_done) == (None, 2, 2)


@pytest.mark.parametrize("bot", ["dom-improved", "stock", "dom-standard"])
def test_a_bot_of_any_kind_fights_while_it_keeps_to_its_order(write, bot):
    write("a.shop", "(:method (win) () ((!defend red-1 point1)))")
    with depot(write("team.toml", f'[commander]\ndomain = "a.shop"\nbot = "{bot}"'), "1:1") as scene:
        place = scene.points["point1"]
        scene.place("red-1", place, facing=place + ft.Vec(500, 0, 0))
        scene.place("blue-1", place + ft.Vec(500, 0, 0), health=20)
        assert scene.run(10, until=lambda: scene.result().players[0].frags)
        scene.run(15 if bot == "stock" else 5)  # which first fetches a weapon
        assert scene.state("red-1").position.distance(place) < 60


@pytest.mark.parametrize("bots", ["", 'plans = ["movement", "combat"]'])
def test_it_commands_capture_the_flag_too(tmp_path, write, bots):
    (tmp_path / "a.shop").write_text(re.search(r"```lisp\n(\(defdomain raid.*?)```", PAGE, re.DOTALL)[1])
    result = ft.play(
        write("team.toml", f'{bots}\n[commander]\ndomain = "a.shop"'), map=YARD, size="1:0", minutes=0.6
    )
    assert result.score["red"] >= 1
    assert result.commanders["red"].share_under_orders > 0.9


def test_a_domain_in_hddl_commands_and_is_checked_against_the_game(write):
    page = (DOCS / "reference/hddl.md").read_text(encoding="utf-8")
    path = write(
        "a.hddl", text := re.search(r"```lisp\n(\(define \(domain spread.*?)```", page, re.DOTALL)[1]
    )
    assert fireteam("htn", "check", "--game", "--strict", path)
    with depot(path, "2:0") as scene:
        scene.run(0.5)
        decision = scene.trace("red")[0]
        for bot in ("red-1", "red-2"):
            nearest = min((fact[3], fact[2]) for fact in decision.facts if fact[:2] == ("distance", bot))[1]
            assert scene.order(bot) == ("go-to", nearest)
        assert scene.run(30, until=lambda: all(map(scene.point_owner, scene.points)))
    saved = json.loads(fireteam("htn", "solve", path, write("p", decision.as_problem()), "--json").stdout)
    assert saved["plan"] == list(map(format_term, decision.outcome.plan))
    for old, new, cure in [
        ("note-busy", "mark", "name it note-mark"),
        ("alive", "alvie", "Did you mean 'alive'"),
    ]:
        with pytest.raises(ft.InputError, match=cure):
            depot(write("b.hddl", text.replace(old, new)))


@pytest.mark.parametrize(
    ("methods", "count", "trouble"),
    [
        ("(:method (win) ((lead 99)) ())", "no_plan", "(lead 99)"),
        ("(:method (win) () ((win) (win)))", "over_budget", "node limit"),
        ("(:method (win) () ((!go-to red-1 pont1)))", "orders_failed", "knows of no place pont1"),
        ("(:method (win) () ((!go-to red1 point1)))", "orders_failed", "names no bot"),
    ],
)
def test_a_broken_strategy_falls_back_and_is_not_taken_for_a_weak_one(write, methods, count, trouble):
    result = ft.play(write("a.shop", methods), mode="dom", size="1:0", minutes=0.5)
    assert result.score["red"] > 0
    assert getattr(result.commanders["red"], count) > 0
    [warning] = result.warnings
    assert re.search(r"decided for themselves (9\d|100)% of the time", warning)
    assert trouble in warning


def test_the_command_and_a_series_pass_the_warning_on(write):
    path = write("a.shop", "(:method (win) () ())")
    played = fireteam("match", "--mode", "dom", "--red", path, "--minutes", 0.2, "--size", 1, "--json")
    assert json.loads(played.stdout)["warnings"][0] in played.stderr
    series = ft.play_series(path, "stock", mode="dom", size=1, minutes=0.2, seeds=1, jobs=1)
    assert "Warnings: 2" in str(series)
    assert "gave no orders" in series.matches[0].result.warnings[0]


def test_a_saved_problem_gives_the_plan_that_was_played(tmp_path):
    file, settings = tmp_path / "trace.shop", {"size": 3, "minutes": 0.3}
    fireteam("match", "--mode", "dom", "--size", 3, "--minutes", 0.3, "--trace", file)
    with ft.Scenario("htn-dynamic", "dom-improved", mode="dom", spawn_protection=2, **settings) as scene:
        scene.run(60)
        last = scene.trace("red")[-1]
    solved = fireteam("htn", "solve", DOMAINS["dynamic"], file, "--problem", last.name, "--json")
    assert json.loads(solved.stdout)["plan"] == [format_term(step) for step in last.outcome.plan] != []
    assert f"; {last.outcome.tree.as_text().splitlines()[0]}" in file.read_text()


def test_the_facts_orders_and_team_file_of_the_manual_work(write):
    write("extra.py", re.search(r"```python\n(import fireteam as ft\n\n\n@ft.*?)```", PAGE, re.DOTALL)[1])
    write(
        "mine.shop",
        "(:operator (!fetch ?bot ?kind) () () ())"
        "(:method (win) ((carries red-1 minigun)) ((!defend red-1 point1)) () ((!fetch red-1 minigun)))",
    )
    with depot(write("team.toml", re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])) as scene:
        assert scene.run(30, until=lambda: scene.order("red-1") == ("defend", "point1"))
        assert "minigun" in scene.state("red-1").weapons


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('@ft.fact("a")\ndef odd(team): yield 1, 2', r"the fact odd takes \(a\), but gave \(1, 2\)"),
        ('@ft.fact("a")\ndef odd(team): yield None', "neither a name nor a finite number"),
        ("@ft.fact\ndef odd(team): yield 1", "name the arguments of a fact"),
        ("@ft.order\ndef odd(bot): pass", r"must take \(bot, team\)"),
        ("@ft.order\ndef defend(bot, team, place): 1 / 0", "red-1 failed at .*ZeroDivisionError"),
    ],
)
def test_a_slip_in_a_fact_or_order_is_the_author_s(write, code, message):
    write("a.py", f"import fireteam as ft\n{code}")
    with pytest.raises(ft.UserCodeError, match=message):
        ft.play(
            write("a.shop", "(:method (win) () ((!defend red-1 point1)))"), mode="dom", size=1, minutes=0.1
        )


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        (
            "(:method (win) ((ownr ?p us)) ())",
            r"a.shop:2:\d+: unknown predicate 'ownr'. Did you mean 'owner'",
        ),
        ("(:method (win) ((owner ?p)) ())", r"a.shop:2:\d+: .*owner"),
        ("(:operator (!dance ?b) () () ()) (:method (win) () ((!dance a)))", r"a.shop:2:\d+: .*!dance"),
        ("(:method (lose) () ())", r"a.shop.*win"),
        ("(:method (win) ((lead ?n) (call / 1 ?n) (call + a 1)) ())", r"a.shop:2:\d+: .*red at 0.00 s"),
    ],
)
def test_a_bad_domain_is_refused_with_its_place(write, methods, message):
    with pytest.raises(ft.InputError, match=message):
        ft.play(write("a.shop", methods), mode="dom", size=1, minutes=0.1)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('domain = "dynamo"', ":2:.*unknown shipped domain 'dynamo'"),
        ('domain = "all"\ninterval = 0', ":3:.*interval"),
        ('domain = "all"\nreplan_on = ["ownr"]', ":3:.*unknown fact 'ownr'"),
        ('domain = "all"\ntask = "(win) (win)"', ":3:.*not one task"),
        ('domain = "all"\nextensions = ["no.py"]', ":3:.*there is no file no.py"),
        ('domain = "all"\nbot = "team.toml"', ":3:.*a commander cannot lead team.toml"),
        ('domain = "all"\nbot = "native"', ":3:.*a commander cannot lead native"),
        ('domain = "all"\nbot = "posh"', ":3:.*does not play dom"),
    ],
)
def test_a_bad_team_file_is_refused_with_its_place(write, lines, message):
    with pytest.raises(ft.InputError, match=rf"team\.toml{message}"):
        depot(write("team.toml", f"[commander]\n{lines}"))


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [("intervall", 4, "Did you mean 'interval'"), ("interval", "x", "cannot be 'x'")],
)
def test_a_bad_variable_is_refused(name, value, message):
    with pytest.raises(ft.InputError, match=message):
        depot("htn-all", variables={f"red.{name}": value})


def test_the_first_team_file_with_a_commander_still_opens():
    with depot(SAMPLES / "team-v1-commander.toml") as scene:
        scene.run(5)
        assert (type(scene.red[0]).__name__, [each.time for each in scene.trace("red")]) == (
            "StockBot",
            [0, 4],
        )


def test_the_starter_is_sound_and_passes_its_own_test(tmp_path):
    domain, _, test = write_starter(tmp_path / "mine", "htn", force=False)
    fireteam("htn", "check", "--game", domain)
    names = {"__file__": str(test)}
    exec(test.read_text(), names)
    [check] = [value for name, value in names.items() if name.startswith("test_")]
    check()


def test_the_manual_lists_every_fact_and_order_with_its_arity():
    predicates, operators = vocabulary_for(DOMAINS["all"])
    page = (DOCS / "reference/facts-and-orders.md").read_text(encoding="utf-8")
    rows = "".join(line.split("|")[1] for line in page.splitlines() if line.startswith("| `("))
    listed = {name: len(rest.split()) for name, rest in re.findall(r"`\((\S+)([^)]*)\)`", rows)}
    assert listed == predicates | operators
