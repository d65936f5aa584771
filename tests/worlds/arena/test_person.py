"""A person's body and senses, step by step. The numbers are UT2004's for a human player."""

import math
import random

import msgspec
import pytest
from support.scenes import YARD

import fireteam as ft
from fireteam import Vec
from fireteam.game.controls import Controls, Deed
from fireteam.game.modes.catalogue import GAME_MODES
from fireteam.game.overview import Fired
from fireteam.match.match import Match
from fireteam.recording import streams
from fireteam.recording.archive import Archive
from fireteam.recording.recorder import Recorder
from fireteam.running.live.sight import sight_of

NORTH = math.pi / 2
OPEN = Vec(0, -1100, 44.1)  # south of the yard's wall


class Person:
    """In a match whose every tick is one step."""

    def __init__(self, blue=ft.Bot, **settings):
        settings = {"map": str(YARD), "size": 1, "tick": 0.05, "spawn_protection": 0} | settings
        self.match = Match(ft.Bot, blue, settings, person="red")
        self.world, self.id = self.match.world, self.match.world.seat.id
        self.enemy = next(seat.id for seat in self.world.briefing.roster if seat.side == "blue")
        self.cheats = self.world.cheats()
        self.put(OPEN)

    def put(self, place, yaw=NORTH):
        self.cheats.place(self.id, place, yaw)
        self.view = self.world.view()
        self.controls = Controls(yaw=yaw, turned=self.view.turned)
        self.hold()

    def hold(self, **keys):
        self.controls = msgspec.structs.replace(self.controls, **keys)
        self.world.body.take(self.controls)
        return self

    def do(self, kind, **more):
        self.world.body.take(Deed(kind, **more))
        return self

    def steps(self, count=1):
        self.views = []
        for _ in range(count):
            self.match.tick()
            self.views.append(self.world.view())
        self.view = self.views[-1]
        return self.view.percept and self.view.percept.me

    def arm(self, weapon):
        self.steps()
        self.cheats.give(self.id, weapon)
        assert self.steps(20).weapon == weapon  # it takes up what it finds

    @property
    def shots(self):
        return [it for view in self.views for it in view.known.happenings if type(it) is Fired]


@pytest.fixture
def person():
    return Person()


def test_keys_run_relative_to_the_view_at_full_speed_and_no_faster_diagonally():
    person = Person(skill=0)
    assert person.hold(ahead=1).steps(8).velocity == pytest.approx((0, 440, 0), abs=0.1)
    person.put(OPEN)
    assert person.hold(ahead=-1, right=1).steps(8).velocity == pytest.approx((311.1, -311.1, 0), abs=0.1)


def test_the_view_turns_in_one_step_and_shots_go_exactly_along_it(person):
    person.arm("shock_rifle")
    dice = random.Random(0)
    for _ in range(10):
        yaw, pitch = dice.uniform(-math.pi, math.pi), dice.uniform(-1.5, 1.5)
        person.hold(yaw=yaw, pitch=pitch, fire=True).hold(yaw=0.0, pitch=0.0, fire=False).steps(15)
        (shot,) = person.shots  # a click that is over before the step counts, where it was aimed
        way = shot.end - shot.start
        assert (way.yaw, math.asin(way.z / way.length)) == pytest.approx((yaw, pitch), abs=1e-6)


def test_a_second_jump_works_only_near_the_top():
    def peak(delay):
        person = Person()
        person.do("jump").steps(delay)
        first = person.views
        person.do("jump").steps(25)
        return max(view.percept.me.position.z for view in first + person.views) - OPEN.z

    single = 340**2 / (2 * 950)
    assert [peak(2), peak(11)] == pytest.approx([single, single], abs=1)
    assert peak(7) == pytest.approx(single + 365**2 / (2 * 950), abs=1.5)


def test_a_dodge_keeps_the_speed_across_it_and_its_landing_stops_and_rests(person):
    person.hold(ahead=1).steps(8)
    me = person.hold(ahead=0).do("dodge", right=1).steps()
    assert me.velocity == pytest.approx((660, 440, 210 - 950 * 0.05), abs=0.1)
    while not me.on_ground:
        me = person.steps()
    assert me.velocity == pytest.approx((66, 44, 0), abs=0.1)
    waited = 0
    while person.do("dodge", right=-1).steps().on_ground:
        waited += 1
    assert waited * 0.05 == pytest.approx(0.35)


def test_rockets_load_while_the_trigger_is_held_and_leave_when_it_is_let_go(person):
    person.arm("rocket_launcher")
    person.hold(second=True, pitch=0.5).steps(22)
    assert not person.shots and 0.5 < person.view.charge < 0.6
    me = person.hold(second=False).steps(2)
    assert (len(person.view.known.missiles), me.ammo["rockets"]) == (2, 10)
    person.steps(40)
    assert not person.shots and sum(len(view.burst) for view in person.views) == 2


def test_a_zoom_does_not_block_the_other_trigger_and_a_dry_weapon_is_put_away(person):
    person.arm("lightning_gun")
    person.hold(second=True).steps(5)
    assert not person.shots
    me = person.hold(fire=True).steps(15 * 32 + 20)
    assert (me.ammo["lightning"], me.weapon) == (0, "assault_rifle")


def test_what_a_body_cannot_do_is_ignored_and_a_flood_gains_nothing(person):
    for _ in range(100):
        person.do("jump").do("switch", name="flak_cannon").do("combo", name="speed").hold(ahead=1)
    me = person.do("switch", name="no such").steps()
    assert (me.weapon, me.combo, me.velocity.z) == ("assault_rifle", None, pytest.approx(340 - 47.5))


def test_after_a_respawn_the_old_view_is_ignored_until_the_page_has_caught_up(person):
    assert person.hold(yaw=-2.0).steps().yaw == -2.0
    assert person.do("respawn").steps() is None
    assert person.view.known.players == []
    assert person.steps(40).yaw == pytest.approx(NORTH)
    assert person.hold(turned=person.view.turned).steps().yaw == -2.0


def test_the_page_is_told_of_no_enemy_behind_a_wall_or_behind_its_back_nor_of_its_health():
    class Gunman(ft.Bot):
        def think(self):
            self.turn_to(NORTH)
            self.shoot_ahead(secondary=self.time % 2 < 1)

    person = Person(Gunman)

    def told(place):
        person.cheats.place(person.enemy, place, NORTH)
        person.steps(40)
        return [sight_of(view, person.world.briefing.rules, [], None) for view in person.views]

    for sight in told(Vec(0, 300, 44.1)):
        assert ([body.id for body in sight.frame.players], sight.frame.missiles) == ([person.id], [])
        assert sight.events == []
    (_, seen), events = told(Vec(300, -700, 44.1))[-1].frame.players, person.shots
    assert (seen.id, seen.health, seen.armor, seen.weapon) == (person.enemy, 0, 0, "assault_rifle")
    assert {shot.player for shot in events} == {person.enemy}
    assert all(len(sight.frame.players) == 1 for sight in told(Vec(300, -1300, 44.1)))
    assert {shot.player for shot in person.shots} == {-1}  # only where its bullets land
    assert all(shot.start.distance(shot.end) < 201 for shot in person.shots)


def test_a_person_acts_between_the_bots_ticks_and_its_lift_and_pitch_are_recorded(tmp_path):
    person = Person(tick=0.25)
    person.put(Vec(1100, -1500, 52.1))
    seen = []
    person.world.on_step = lambda: seen.append(person.world.now)
    with Recorder(person.match, tmp_path / "a.ftrec"):
        person.hold(pitch=-0.4).steps(12)
    assert seen == [step / 20 for step in range(60)]
    frames = list(Archive(tmp_path / "a.ftrec").read(streams.FRAMES))
    rides = [(frame.lifts[0], frame.players[person.id].position[2] - 52) for frame in frames]
    assert max(rides)[0] == 392 and all(abs(lift - feet) <= 1 for lift, feet in rides)
    assert frames[-1].pitches == {person.id: -0.4}


@pytest.mark.parametrize("mode", GAME_MODES)
def test_random_input_plays_in_every_mode(mode):
    dice, sights = random.Random(mode), []
    with Match(None, None, {"mode": mode, "minutes": 0.2}, person="red") as match:
        world = match.world

        def act():
            view = world.view()
            sights.append(msgspec.json.encode(sight_of(view, world.briefing.rules, world.tallies(), None)))
            axes = [dice.randint(-1, 1) for _ in range(2)]
            keys = [dice.random() < 0.3 for _ in range(2)]
            world.body.take(Controls(*axes, *keys, dice.uniform(-3, 3), dice.uniform(-1.5, 1.7), view.turned))
            kind = dice.choices(["jump", "dodge", "switch", "throw", "respawn"], [30, 30, 30, 3, 0.3])[0]
            world.body.take(Deed(kind, *axes, dice.choice(list(world.briefing.rules.weapons))))

        world.on_step = act
        result = match.play()
    assert len(sights) == round(20 * result.game_seconds) > 0
    assert result.teams["red"].startswith("person") and "person" in [each.name for each in result.players]


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"size": "0:2"}, "red has no seat"), ({"world": "openarena"}, "only in the arena")],
)
def test_a_match_with_no_seat_is_refused(settings, message):
    with pytest.raises(ft.InputError, match=message):
        Match("stock", "stock", settings, person="red")
