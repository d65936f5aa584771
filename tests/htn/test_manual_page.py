"""The planner's pages print what they show, and list every function."""

import re
import runpy
from pathlib import Path

import pytest
from support.paths import DOCS
from typer.testing import CliRunner

from fireteam.cli.main import app
from fireteam.htn import functions

PAGE = (DOCS / "reference/htn.md").read_text(encoding="utf-8")


@pytest.fixture(params=["htn", "hddl"])
def block(request, tmp_path, monkeypatch):
    """Gives a page's first block in a language. Its domain is saved under the name in its first line."""
    page = (DOCS / f"reference/{request.param}.md").read_text(encoding="utf-8")

    def block(language):
        return re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1]

    monkeypatch.chdir(tmp_path)
    Path(block("lisp").split()[1]).write_text(block("lisp"))
    return block


def test_the_command(block):
    command, shown = block("console").split("\n", 1)
    assert CliRunner().invoke(app, command.split()[2:]).stdout.startswith(shown)


def test_the_script(block, capsys):
    Path("script.py").write_text(block("python"))
    runpy.run_path("script.py")
    assert capsys.readouterr().out == block("text")


def test_every_function_is_listed():
    words = set(re.split(r"[\s`(]+", PAGE))
    assert {*functions._NUMERIC, *functions._GENERAL, *functions.SPECIAL} <= words
