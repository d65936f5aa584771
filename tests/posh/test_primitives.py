"""Python functions, generators and classes as senses and actions, and the values that they get."""

import enum
import functools
from typing import Literal

import pytest

from fireteam.posh import (
    Engine,
    InputError,
    Registry,
    Result,
    UserCodeError,
    action,
    compile_plan,
    parse_plan,
    sense,
)


class Side(enum.Enum):
    RED = 1
    BLUE = 2


@action(aliases={"theirs": "enemy"})
def go_to(log, team: Literal["our", "enemy"], speed: float = 1, *, is_urgent: "bool | None" = None):
    log.append((team, speed, is_urgent))


@action
def join(log, side: Side):
    log.append(side)


@sense
def my_side(log) -> Side:
    return Side.RED


@sense
def role(log) -> Literal["Attacker", "Defender"]:
    return "Attacker"


@sense
def health(log) -> int:
    return 60


def engine_for(drives, *primitives, head="", log=None, variables=None):
    plan = parse_plan(f"({head}\n(DC life (drives {drives})))", "my.lap")
    registry = Registry().add(go_to, join, my_side, role, health, *primitives)
    return Engine(compile_plan(plan, registry, variables), log)


def run(drives, *primitives, ticks=1, **options):
    log = []
    engine = engine_for(drives, *primitives, log=log, **options)
    for _ in range(ticks):
        engine.tick()
    return log


@pytest.mark.parametrize(
    ("call", "got"),
    [
        ('go_to("our")', ("our", 1, None)),
        ('bots.actions.GoTo($team="our", $isUrgent=true)', ("our", 1, True)),
        ('go-to("ENEMY", 2)', ("enemy", 2.0, None)),
        ('go_to("theirs")', ("enemy", 1, None)),
        ("go_to('game.Team.ENEMY)", ("enemy", 1, None)),
        ("join('game.Side.BLUE)", Side.BLUE),
        ('join("blue")', Side.BLUE),
    ],
)
def test_arguments_arrive_as_declared(call, got):
    assert repr(run(f"((d {call}))")) == repr([got])


@pytest.mark.parametrize(
    "test", ['role "attacker"', "my_side 'a.Side.RED", 'MySide "blue" !=', "health 60.5 <"]
)
def test_operands_are_read_as_the_sense_declares(test):
    assert run(f'((d (trigger (({test}))) go_to("our")))')


def test_a_parameter_takes_the_innermost_variable_of_its_name():
    head = 'vars($team="our", $speed=2, $other=0) (AP seq vars($speed=3) (go_to))'
    assert run("((d seq))", head=head) == [("our", 3.0, None)]


@pytest.mark.parametrize(
    ("variables", "got"),
    [
        ({}, []),
        ({"low": "70"}, ["our"]),
        ({"$Low": 70.5, "to": "enemy"}, ["enemy"]),
        ({"low": 70, "on": "False"}, []),
    ],
)
def test_plan_wide_variables_are_operands_arguments_and_conditions(variables, got):
    head = 'vars($low=50, $to="our", $on=true)'
    log = run("((d (trigger ($on (health $low <))) go_to($to)))", head=head, variables=variables)
    assert [entry[0] for entry in log] == got


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"lwo": 1}, "unknown plan variable 'lwo'. Did you mean 'low'"),
        ({"low": "many"}, "cannot be set to 'many'"),
        ({"low": "nan"}, "cannot be set to 'nan'"),
        ({"low": [1]}, "cannot be set"),
        ({"to": "them"}, 'cannot be "them"'),
    ],
)
def test_a_bad_override_is_refused(variables, message):
    with pytest.raises(InputError, match=message):
        engine_for("((d go_to($to)))", head='vars($low=50, $to="our")', variables=variables)


@pytest.mark.parametrize(
    ("drive", "message"),
    [
        ("d a.GoTwo", "2:22: unknown action or definition 'a.GoTwo'. Did you mean 'go_to'?"),
        ("d (trigger (helth)) DoNothing", "unknown sense 'helth'. Did you mean 'health'?"),
        ("d health", "'health' is a sense"),
        ("d go_to", 'go_to needs $team. Write go_to($team=...) with "our" or "enemy"'),
        ('d go_to($teem="our")', "no parameter $teem. Did you mean '$team'?"),
        ('d go_to("enemies")', 'cannot be "enemies". Did you mean "enemy"?'),
        ('d go_to("our", "fast")', "It is a number"),
        ("d join('RED, 1)", "too many arguments"),
        ("d go_to($side)", "$side is not defined"),
        ('d (trigger ((role "Roamer"))) DoNothing', 'the value of role cannot be "Roamer"'),
        ('d (trigger ((health "low" <))) DoNothing', "It is a whole number"),
    ],
)
def test_what_does_not_fit_is_refused_before_it_runs(drive, message):
    with pytest.raises(InputError) as caught:
        engine_for(f"(({drive}))")
    assert message in str(caught.value)


def test_a_generator_takes_a_tick_a_yield_and_is_closed_when_displaced():
    @action
    def count(log):
        try:
            log.append(1)
            yield
            log.append(2)
            yield
        finally:
            log.append("closed")

    @sense
    def late(log):
        return len(log) > 3

    log = run("((hi (trigger (late)) DoNothing)) ((lo count))", count, late, ticks=4)
    assert log == [1, 2, "closed", 1, "closed"]


def test_a_generator_can_fail():
    @action
    def attempt(log):
        yield
        return Result.FAILED

    assert run("((hi attempt)) ((lo join('RED)))", attempt, ticks=2) == [Side.RED]


def test_a_class_has_one_instance_an_engine_and_each_method_takes_what_it_declares():
    @action
    class Count:
        def __init__(self):
            self.total = 0

        def init(self, log, step: int):
            self.total += step

        def run(self, log):
            log.append(self.total)
            return Result.RUNNING_ONCE

    @sense
    class EveryOther:
        asked = 0

        def query(self, log):
            self.asked += 1
            return self.asked % 2

    drives = "((hi (trigger (EveryOther)) Count(1))) ((lo Count(10)))"
    assert [run(drives, Count, EveryOther, ticks=3) for _ in range(2)] == [[1, 11, 12]] * 2


@pytest.mark.parametrize("trace", [None, lambda decision: None])
@pytest.mark.parametrize(
    "drive",
    [
        "d (trigger (bad)) DoNothing",
        "d (trigger ((bad 1))) DoNothing",
        "d (trigger ((bad 1 <))) DoNothing",
        "d bad",
    ],
)
def test_an_exception_names_the_plan_line_and_keeps_the_users_traceback(drive, trace):
    registry = Registry().add(sense(name="bad")(lambda log: 1 / 0), action(name="bad")(lambda log: 1 / 0))
    program = compile_plan(parse_plan(f"((DC life (drives\n(({drive})))))", "my.lap"), registry)
    with pytest.raises(
        UserCodeError, match=r"my\.lap:2:\d+: (sense|action) bad: ZeroDivisionError"
    ) as caught:
        Engine(program, trace=trace).tick()
    assert "test_primitives.py" in caught.value.user_traceback
    assert "fireteam/posh" not in caught.value.user_traceback


def test_an_action_must_return_a_result():
    with pytest.raises(UserCodeError, match="must return a Result or None, not True"):
        run("((d yes))", action(name="yes")(lambda log: True))


def test_a_copy_of_a_registry_can_override_without_touching_the_original():
    @functools.wraps(health)
    def wrapped(log):
        return 1

    original = Registry().add(health)
    assert original.copy().add(wrapped).find("sense", "Health").code is wrapped
    assert original.find("sense", "Health").code is health


@pytest.mark.parametrize(
    "mistake",
    [lambda: sense(lambda: 1), lambda: action("legs"), lambda: action(Side), lambda: Registry().add(len)],
)
def test_a_wrong_declaration_is_refused_where_it_is_made(mistake):
    with pytest.raises(TypeError):
        mistake()
