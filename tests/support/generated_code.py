"""Hold a docstring's example of generated code to what is really generated."""

import ast
import re
import textwrap


def examples_in(module):
    """The indented blocks of its docstring."""
    return [textwrap.dedent(block) for block in re.findall(r"(?:^    .*\n)+", module.__doc__, re.MULTILINE)]


def watch_compiling(module, monkeypatch):
    """A list that gains each source that the module compiles."""
    written = []
    monkeypatch.setattr(
        module, "compile", lambda text, *rest: written.append(text) or compile(text, *rest), False
    )
    return written


def tidied(source):
    """Without comments, and in one layout."""
    return ast.unparse(ast.parse(source))
