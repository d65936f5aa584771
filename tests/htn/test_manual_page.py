"""The planner's page prints what it shows, and lists every function."""

import re
import runpy
from pathlib import Path

import pytest
from support.paths import DOCS
from typer.testing import CliRunner

from fireteam.cli.main import app
from fireteam.htn import functions

PAGE = (DOCS / "reference/htn.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.fixture(autouse=True)
def errand(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("errand.shop").write_text(block("lisp"))


def test_the_command():
    command, shown = block("console").split("\n", 1)
    assert CliRunner().invoke(app, command.split()[2:]).stdout.startswith(shown)


def test_the_script(capsys):
    Path("script.py").write_text(block("python"))
    runpy.run_path("script.py")
    assert capsys.readouterr().out == block("text")


def test_every_function_is_listed():
    words = set(re.split(r"[\s`(]+", PAGE))
    assert {*functions._NUMERIC, *functions._GENERAL, *functions.SPECIAL} <= words
