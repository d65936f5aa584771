"""Arguments are taken where they plainly mean one thing, and refused with an InputError otherwise."""

import inspect
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fireteam as ft
from fireteam import htn, posh, rl
from fireteam.common.arguments import checked, take

SHORT = {"minutes": 0.02, "size": 1}


class Idle(ft.Bot):
    pass


@pytest.mark.parametrize(
    ("value", "hint", "taken"),
    [
        (np.int64(2), int | Iterable[int], 2),
        ("12", int | Iterable[int], 12),
        (np.arange(2), int | Iterable[int], [0, 1]),
        (range(1), int | Iterable[int], [0]),
        (2e7, int, 20_000_000),
        (np.float32(0.5), bool | int | float | str, 0.5),
        ("no", bool, False),
        (np.True_, bool, True),
        (Path("a.toml"), Sequence[str], ["a.toml"]),
        (Idle, Sequence[str | type[ft.Bot]], [Idle]),
        ("red.radio=false", Mapping[str, object], {"red.radio": "false"}),
        ([("a", "1")], Mapping[str, float], {"a": 1}),
    ],
)
def test_what_plainly_means_one_thing_is_taken(value, hint, taken):
    assert repr(take("it", value, hint)) == repr(taken)


@pytest.mark.parametrize(
    ("value", "hint", "cure"),
    [
        (2.5, int, "a whole number"),
        (float("nan"), int, "a whole number"),
        (True, int, "a whole number"),
        ("perhaps", bool, "True or False"),
        (0, str | os.PathLike | type[ft.Bot] | None, "text, a path or a subclass of Bot"),
        (Idle(), str | type[ft.Bot], "text or a subclass of Bot"),
        ([["a"]], Sequence[str], "a list, in which each is text"),
        ("a=1,b=2", Mapping[str, object], "a dict"),
        ("print", Callable[[], object], "a function"),
    ],
)
def test_the_rest_is_refused(value, hint, cure):
    with pytest.raises(ft.InputError, match=rf"^it cannot be .*\. Give {cure}$"):
        take("it", value, hint)


def test_none_stands_for_the_default_and_a_list_for_several():
    @checked
    def function(*names: str, count: int = 3, limit: int | None = 4):
        return names, count, limit

    assert function("a", ["b", "c"], count=None, limit=None) == (("a", "b", "c"), 3, None)
    assert function(["a"], count=1) == function("a", count=1) == (("a",), 1, 4)


PUBLIC = [getattr(module, name) for module in (ft, posh) for name in module.__all__]
CHECKED = [
    each for each in [*PUBLIC, rl.Policy.__init__, ft.Scenario.__init__] if hasattr(each, "__wrapped__")
]
HINTS = list({it.annotation for each in CHECKED for it in inspect.signature(each).parameters.values()})
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("a1=.²", max_size=4) | st.just(Idle),
    lambda parts: st.lists(parts, max_size=2) | st.dictionaries(st.sampled_from(["a", 1]), parts),
)


@given(JUNK)
def test_no_value_gets_a_raw_error_from_any_public_annotation(value):
    assert len(CHECKED) > 15
    for hint in HINTS:
        try:
            taken = take("it", value, hint)
        except ft.InputError:
            continue
        assert repr(take("it", taken, hint)) == repr(taken)


@pytest.mark.parametrize("team", ["", " ", 0, False, [], Idle()])
def test_what_is_no_team_does_not_play_the_usual_one(team):
    for call in (ft.play, ft.Scenario, lambda red: ft.play_series(red, "stock")):
        with pytest.raises(ft.InputError, match=r"name is empty|cannot be"):
            call(team)


def test_slips_with_one_meaning_play():
    assert len(ft.play_series(Idle, Idle, seeds=np.int64(2), jobs=1, **SHORT).matches) == 4
    assert len(ft.play(Idle, Idle, also=Idle, mode="dm", minutes=0.02).players) == 3
    digests = [
        ft.play(variables=each, minutes=0.5).digest for each in ("red.radio=false", {"red.radio": False})
    ]
    assert digests[0] == digests[1] != ft.play(variables=None, also=None, minutes=0.5).digest
    with ft.Scenario() as scene:
        scene.give("red-1", ["minigun"])
        assert "minigun" in scene.state("red-1").weapons
        for call in (lambda: scene.state(3), lambda: scene.place("red-1", "here"), lambda: scene.step(0.5)):
            with pytest.raises(ft.InputError):
                call()


@pytest.mark.parametrize("roles", [{"a": -1, "b": 2}, {"a": float("nan")}, {"a": "many"}, ["a", "b"]])
def test_a_share_is_a_number_from_zero_up(roles):
    with pytest.raises(ft.InputError, match=r"in the team Odd, .*role"):
        ft.play(type("Odd", (ft.Team,), {"roles": roles}), Idle, **SHORT)


def test_the_planner_and_the_engine_check_theirs_too():
    domain = htn.parse_domain("(defdomain d ((:operator (!go) ((ready)) () ())))")
    facts, tasks = [("ready",)], [("!go",)]
    assert domain.plan(iter(facts), tasks, max_nodes="10", plans=np.int64(1)).plan == tasks
    assert domain.plan(facts, tasks, plans=np.inf, max_nodes=np.inf, max_depth=np.inf).plan == tasks
    registry = posh.Registry().add(posh.action(name="rest")(lambda _: None))
    program = posh.compile_plan(posh.parse_plan("((DC life (drives ((idle rest)))))"), registry)
    assert posh.Engine([program], max_steps=np.int64(5)).tick() == ["yield"]
    for call in (
        lambda: domain.plan(5, tasks),
        lambda: domain.plan(facts),
        lambda: domain.plan(facts, tasks, max_nodes="many"),
        lambda: domain.plan(facts, tasks, max_seconds=[1]),
        lambda: domain.plan(facts, tasks, nodes=3),
        lambda: posh.Engine(program.plan),
        lambda: posh.Engine(program, trace=[]),
        lambda: posh.Engine(program, clock=0.0),
        lambda: posh.Engine(program, max_steps=0),
    ):
        with pytest.raises(ft.InputError):
            call()


def test_vectors_add_from_either_side_and_do_not_multiply():
    plain, vec = (1, 1, 1), ft.Vec(1, 2, 3)
    assert (plain + vec, plain - vec, vec / 2) == ((2, 3, 4), (0, -1, -2), (0.5, 1, 1.5))
    assert ("at",) + ft.Vec(1, 2, 3) == ("at", 1, 2, 3)  # noqa: RUF005
    for wrong in (lambda it: it * it, lambda it: it * "2", lambda it: it + 1, lambda it: it - (1, 2)):
        with pytest.raises(ft.InputError):
            wrong(ft.Vec(1, 2, 3))


def test_a_file_in_utf_16_and_a_folder_with_no_team_are_named(tmp_path):
    with pytest.raises(ft.InputError, match="this folder holds no team"):
        ft.play(tmp_path)
    (tmp_path / "bot.py").write_text("import fireteam", encoding="utf-16")
    with pytest.raises(ft.InputError, match=r"bot\.py:1: .*UTF-16.*Save it as UTF-8"):
        ft.play(tmp_path / "bot.py")


@pytest.mark.parametrize(("redirect", "reason"), [(">/dev/full", "No space left"), (">&-", "it is closed")])
def test_standard_output_that_cannot_be_written_is_named(redirect, reason):
    done = subprocess.run(
        ["sh", "-c", f'"$0" -m fireteam teams {redirect}', sys.executable], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert done.stderr.startswith(f"error: cannot write to standard output ({reason}")
