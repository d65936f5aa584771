from support.generated_code import examples_in, tidied, watch_compiling

import fireteam.htn.compile
from fireteam import htn


def test_the_compiler_writes_what_its_docstring_shows(monkeypatch):
    method, shown = examples_in(fireteam.htn.compile)
    written = watch_compiling(fireteam.htn.compile.source, monkeypatch)
    htn.parse_domain(f"(defdomain d ({method}))", dialect="jshop2")
    assert tidied(written[-1]) == tidied(shown)
