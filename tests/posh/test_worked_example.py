import types

from support.generated_code import examples_in, tidied, watch_compiling

from fireteam import posh
from fireteam.posh.run import steps, triggers

PRIMITIVES = """
from fireteam.posh import action, sense
@sense
def armed(host): return True
@sense
def health(host): return 10
@action
def heal(host): pass
"""


def test_a_step_is_written_as_the_docstring_shows(monkeypatch):
    plan, shown = examples_in(steps)
    exec(PRIMITIVES, vars(primitives := types.ModuleType("primitives")))
    triggers._compiled.cache_clear()
    written = watch_compiling(triggers, monkeypatch)
    posh.Engine(posh.compile_plan(posh.parse_plan(plan), posh.Registry().add_module(primitives)), None).tick()
    assert list(map(tidied, written)) == [tidied(shown)]
