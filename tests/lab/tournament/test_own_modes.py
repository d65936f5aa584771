"""Tournaments in a mode that a file defines."""

import json

import pytest
from typer.testing import CliRunner

import fireteam as ft
from fireteam.cli.main import app
from fireteam.lab.results.team_records import as_red, games_of

MODE = """
    import pathlib
    import fireteam as ft
    import prizes

    class Gift(ft.GameMode):
        default_map, defaults = "../yard.toml", {"size": 1, "minutes": 0.02}

        def on_tick(self, seconds):
            self.publish(tick=1 / (self.time - prizes.TRIPS_AT))

        def on_end(self):
            self.score("red", prizes.POINTS)
            self.end(pathlib.Path(__file__).with_name("winner.txt").read_text())
"""


def test_results_depend_on_all_the_modes_files_and_its_failure_is_nobodys_forfeit(desk):
    def run():
        results = ft.run_tournament(path, desk.out, jobs=1)
        return results.played, list(results)

    def report():
        return json.loads(CliRunner().invoke(app, ["report", str(desk.out), "--json"]).stdout)

    desk.bot("a.py", "assert self.settings.traits.defaults['size'] == 1")
    mode = desk.write("game/gift.py", MODE)
    desk.write("game/prizes.py", "POINTS, TRIPS_AT = 3, 9")
    desk.write("game/winner.txt", "red")
    path = desk.write("cup.toml", 'teams = ["stock", "a.py"]\nmode = "game/gift.py"')
    played, rows = run()
    assert (played, [(row.map, row.result.score["red"], row.winner) for row in rows]) == (
        2,
        [("yard", 3, "red")] * 2,
    )
    assert run()[0] == 0

    desk.write("game/winner.txt", "draw")
    played, rows = run()
    assert (played, [row.winner for row in rows]) == (2, [None, None])
    assert [each["draws"] for each in report()["standings"]] == [2, 2]
    assert as_red(game for row in rows for game in games_of(row)).tally == (0, 2, 0)  # for the side bias

    desk.write("game/prizes.py", "POINTS, TRIPS_AT = 3, 1")
    played, rows = run()
    assert [(row.status, row.blamed) for row in rows] == [("error", None)] * 2
    assert rows[0].message.startswith("game/gift.py:10: the mode gift.py failed at 1.00 s of game time")

    mode.unlink()
    (desk.out / "report.html").unlink()
    assert report()["matches"] == 2
    assert "game/gift.py in arena" in (desk.out / "report.html").read_text(encoding="utf-8")
    with pytest.raises(ft.InputError, match=r"cup.toml:2:1: .*gift.py: there is no such file"):
        run()
