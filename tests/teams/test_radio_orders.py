"""Orders by radio, from a person or from a bot."""

import pytest
from support.scenes import YARD

import fireteam as ft
from fireteam import Vec
from fireteam.game.orders import Say
from fireteam.match.match import Match
from fireteam.running.live.person_radio import PersonRadio
from fireteam.teams.catalogue import SHIPPED


class Squad:
    """A person who stands still, with two teammates and no enemy."""

    def __init__(self, team, **settings):
        self.match = Match(team, ft.Bot, {"size": "3:0"} | settings, person="red")
        self.world, side = self.match.world, self.match.sides["red"]
        self.radio, self.mates = side.attach(PersonRadio, self.world.seat.id), side.records.players

    def order(self, kind, seconds, to=None):
        """Gives the teammates' positions on each tick."""
        said, tracks = [Say(ft.RadioOrder(kind), to)], []
        for _ in range(round(seconds / self.match.settings.tick)):
            self.me = self.world.view().percept.me
            self.reports, said = self.radio.ask(PersonRadio.exchange, self.world.time, self.me, said), []
            self.match.tick()
            tracks.append([each.position for each in self.world.overview().players if each.id in self.mates])
        return tracks


def share_near(tracks, place, distance):
    return sum(each.distance(place) < distance for tick in tracks for each in tick) / (2 * len(tracks))


@pytest.mark.parametrize("team", SHIPPED)
def test_every_shipped_team_follows_a_person_until_it_is_set_free(team):
    mode = SHIPPED[team].modes[0]
    squad = Squad(team, mode=mode, **({"map": str(YARD)} if mode == "ctf" else {}))
    level = squad.world.briefing.level
    far = max((spot.position for spot in level.spots), key=lambda at: at.x - 10 * abs(at.z - 44))
    squad.world.cheats().place(squad.world.seat.id, far)
    assert share_near(squad.order("follow", 40)[-40:], squad.me.position, 1000) > 0.9
    assert squad.reports.orders == dict.fromkeys(squad.mates, "follow")
    squad.order("free", 1)
    assert squad.reports.orders == {}


@pytest.mark.parametrize("team", ["stock", "posh", "loners", "ace"])
def test_defenders_stay_home_and_attackers_capture(team):
    squad = Squad(team, map=str(YARD))
    home = squad.world.briefing.level.bases["red"]
    assert share_near(squad.order("defend", 30)[-60:], home, 1000) > 0.9
    assert squad.world.scores["red"] == 0
    squad.order("attack", 40)
    assert squad.world.scores["red"] > 0


def test_an_order_reaches_one_bot_of_a_team_in_its_own_process_which_reports_back(tmp_path):
    (tmp_path / "idle.py").write_text("import fireteam as ft\nclass Idle(ft.Bot):\n    pass\n")
    squad = Squad(tmp_path / "idle.py", map=str(YARD), isolation="process")
    with squad.match:
        squad.world.cheats().place(squad.world.seat.id, Vec(900, -500, 44.1))
        first, *_, last = squad.order("follow", 8, to=squad.mates[1])
    assert last[0] == first[0] and last[1].distance(squad.me.position) < 300
    assert squad.reports.players[squad.mates[1]] == pytest.approx(last[1], abs=1)


def test_a_bot_can_give_orders_and_one_can_read_them_without_obeying():
    heard = []

    class Member(ft.Bot):
        def on_start(self):
            self.obeys_radio = self.number != 2
            if self.number == 0:
                self.say(ft.RadioOrder(" Attack"))

        def think(self):
            heard.append((self.number, self.radio_order))

    result = ft.play(Member, map=YARD, size="3:0", minutes=0.4)
    assert [each.flags_taken > 0 for each in result.players] == [False, True, False]
    assert {(0, None), (2, "attack")} <= set(heard)
    with pytest.raises(ft.InputError, match="follow"):
        ft.RadioOrder("folow")
