import pytest
from support.scenes import Puppet, once, yard

import fireteam as ft


class Silent(Puppet):
    reports = False


def test_an_enemy_is_remembered_out_of_sight_and_then_forgotten():
    scene = yard()
    bot = scene.red[0]
    scene.place(bot, (0, -1000, 0), facing=(0, 0, 0))
    scene.place("blue-1", (0, -500, 0))
    scene.step()
    assert bot.enemies.visible.nearest().name == "blue-1"
    scene.place("blue-1", (0, 1000, 0))
    scene.run(3)
    assert not bot.enemies.visible
    assert bot.enemies.nearest().position[:2] == (0, -500)
    scene.run(5)
    assert not bot.enemies


@pytest.mark.parametrize(("kind", "informed"), [(Puppet, True), (Silent, False)])
def test_teammates_know_what_a_bot_saw_only_if_it_tells_them(kind, informed):
    scene = yard(kind, size="2:1")
    scout, other = scene.red
    scene.place(other, (0, -1900, 0), facing=(0, -2000, 0))
    scene.place(scout, (0, 600, 0), facing=(0, 2000, 0))
    scene.place("blue-1", (100, 1000, 0))
    scene.place_flag("red", (-300, 1200, 0))
    scene.step(3)
    assert scout.our_flag.position[:2] == (-300, 1200)
    assert (other.our_flag.position == scout.our_flag.position) == informed
    assert [enemy.position[:2] for enemy in other.enemies] == [(100, 1000)] * informed
    assert (scout.position in [mate.position for mate in other.teammates]) == informed


def test_a_message_arrives_on_the_next_tick_and_only_where_it_was_sent():
    scene = yard(size="3:1")
    scene.run(1)
    first, second, third = scene.red
    sent_at = scene.time

    def talk(bot):
        bot.say("to all")
        bot.say("to one", bot.teammates.where(lambda mate: mate.name == "red-3").nearest())

    once(first, talk)
    scene.step(2)
    assert second.heard("tuple") == [(sent_at + 0.25, "red-1", "to all")]
    assert [text for _, _, text in third.heard("tuple")] == ["to all", "to one"]
    assert first.heard("tuple") == scene.blue[0].heard("tuple") == []


def test_the_whole_team_times_an_item_that_one_bot_took():
    scene = yard(size="2:0")
    taker, other = scene.red
    scene.place(other, (0, 1000, 0), facing=(0, 2000, 0))
    scene.place(taker, (0, -200, 0), health=50)
    scene.step(3)
    pack = next(item for item in other.items.of("health") if item.position.y < 0)
    assert other.seconds_until(pack) == pytest.approx(29.5, abs=0.5)
    assert pack not in list(other.items.available)
    scene.run(29)
    assert pack in list(other.items.available)


def test_an_empty_spot_is_noticed_by_sight():
    scene = yard()
    bot = scene.red[0]
    scene.place("blue-1", (0, -200, 0), health=50)
    scene.place(bot, (0, -1900, 0), facing=(0, -2000, 0))
    scene.run(2)
    pack = bot.items.of("health").nearest()
    assert bot.seconds_until(pack) == 0
    scene.place(bot, facing=pack)
    scene.step()
    assert bot.seconds_until(pack) > 5


def test_items_are_useful_only_if_they_would_add_something():
    scene = yard(size="1:0")
    bot = scene.red[0]
    assert {item.type for item in bot.items.useful} == {"minigun", "flak_cannon", "shock_rifle"}
    scene.give(bot, "flak_cannon")
    scene.place(bot, health=60)
    scene.run(30)
    assert {item.type for item in bot.items.useful} == {
        "minigun",
        "shock_rifle",
        "health_pack",
        "flak_ammo",
        "shield_pack",
    }
    once(bot, lambda bot: bot.go_to(bot.items.of("armor").nearest()))
    assert scene.run(5, until=lambda: bot.me.armor == 50)
    scene.run(31)
    assert bot.items.available.of("armor") and not bot.items.useful.of("armor")  # small packs do not stack


def test_nearest_goes_by_the_route_and_not_through_walls():
    scene = yard(size="1:0")
    bot = scene.red[0]
    scene.place(bot, (0, -70, 0))
    scene.step()
    assert [item.type for item in bot.items.within(1300)][:1] == ["health_pack"]
    beyond = next(item for item in bot.items if item.position[:2] == (0, 200))
    assert bot.distance_to(beyond) == 270
    assert beyond not in list(bot.items.within(1000))
    assert {item.type for item in bot.items.in_part("enemy")} <= {"health_pack", "flak_cannon", "shock_rifle"}


def test_a_loose_item_is_seen_and_fetched():
    scene = yard(size="1:0")
    bot = scene.red[0]
    scene.place(bot, (0, -1200, 0), facing=(0, 0, 0))
    scene.place_item("rocket_launcher", (100, -700, 0))
    bot.script = lambda bot: (item := bot.items.useful.of("rocket_launcher").nearest()) and bot.go_to(item)
    assert scene.run(3, until=lambda: "rocket_launcher" in bot.me.weapons)
    assert not bot.items.of("rocket_launcher")


def test_a_dropped_flag_that_is_not_where_it_was_thought_to_be_is_unknown():
    scene = yard(size="1:0")
    bot = scene.red[0]
    scene.place_flag("red", (0, 900, 0))
    scene.place(bot, scene.level.bases["red"])
    scene.run(2)
    assert (bot.our_flag.state, bot.our_flag.position) == ("dropped", None)
    assert bot.go_to(bot.our_flag) is False


def test_an_unknown_kind_of_item_is_named():
    with pytest.raises(ft.InputError, match="Did you mean 'health'"):
        yard().red[0].items.of("helth")


def test_players_are_measured_from_any_place():
    scene = yard(size="3:0")
    bot, near, far = scene.red
    for each, y in ((bot, -1800), (near, -1400), (far, -400)):
        scene.place(each, (500, y, 0))
    scene.step(3)
    mates, wall = bot.teammates, (500, -100, 44)
    assert (mates.nearest().id, mates.nearest(to=wall).id) == (near.id, far.id)
    assert [each.id for each in mates.within(400, of=wall)] == [far.id]
    assert mates.within(2000, of=wall).nearest().id == near.id  # a later filter measures from the bot again


def test_items_are_measured_along_routes_from_any_place():
    bot = yard().red[0]
    ours, theirs = packs = bot.items.of("health")
    beyond = (0, 100, 44)  # of the wall, and 300 units from our pack in a straight line
    assert (packs.nearest(), packs.nearest(to=beyond)) == (ours, theirs)
    assert (
        list(packs.within(500, of=beyond).available) == [theirs] == [packs.within(500, of=beyond).nearest()]
    )
    assert not packs.within(500, of=beyond).within(500, of=ours)
    assert not packs.within(2000).within(500, of=beyond)
    assert [item for _, item in packs.with_distances(bot.enemy_flag)] == [theirs, ours]


def test_points_are_measured_from_any_place():
    scene = ft.Scenario(mode="dom", map="depot")
    scene.step()
    points = scene.red[0].points
    assert [points.nearest(to=each) for each in points] == points
    assert [points.within(300, of=each) for each in points] == [[each] for each in points]
    assert points.within(1e6) == points
