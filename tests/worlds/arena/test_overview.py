from collections import Counter

import pytest

from fireteam.game.overview import Died, Fired, FlagMoved, Hurt
from fireteam.match.match import Match

SETTINGS = {"map": "ramparts", "minutes": 2.5}


class Log(list):
    def observe(self, overview, orders):
        self += overview.happenings


@pytest.fixture(scope="module")
def watched():
    with Match("posh", "stock", SETTINGS) as match:
        match.observers.append(log := Log())
        return log, match.play(), match.world.briefing.roster


def test_watching_does_not_change_the_match(watched):
    with Match("posh", "stock", SETTINGS) as match:
        assert match.play().digest == watched[1].digest


def test_the_happenings_add_up_to_the_scoreboard(watched):
    log, result, roster = watched
    hits = {
        (each.attacker, each.shot)
        for each in log
        if type(each) is Hurt and each.shot and roster[each.attacker].side != roster[each.victim].side
    }
    counts = {
        "shots": [each.player for each in log if type(each) is Fired],
        "hits": [attacker for attacker, _ in hits],
        "deaths": [each.victim for each in log if type(each) is Died],
        "flags_taken": [each.player for each in log if type(each) is FlagMoved and each.change == "taken"],
    }
    for figure, ids in counts.items():
        assert ids
        assert Counter(roster[id].name for id in ids) == Counter(
            {player.name: getattr(player, figure) for player in result.players}
        )
