"""A name that the file system will not even look up is bad input like any other."""

import sys

import pytest

from fireteam.__main__ import main

LONG = "x" * 300


@pytest.mark.parametrize(
    "command",
    [
        "match --red {}",
        "match --red {}.py",
        "match --red {}.json --mode dm",
        "match --map {}.toml",
        "match --map {}",
        "match --minutes 0.01 --record {}.ftrec",
        "plan check {}.lap",
        "htn solve {}.shop {}.shop",
        "htn learn {}",
        "weapons collect --out {}.csv",
        "weapons train {}.csv --out model.json",
        "tournament {}.toml --out results",
        "study ctf --quick --out {}",
        "studio {} --no-browser",
        "new {}",
        "maps check {}.map",
    ],
)
def test_it_is_refused(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["fireteam", *command.replace("{}", LONG).split()])
    with pytest.raises(SystemExit) as ended:
        main()
    assert ended.value.code == 2
    assert LONG[:40] in capsys.readouterr().err
