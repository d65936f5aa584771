"""What a Python bot called, noted and drew, and how its journeys went."""

import inspect
import math
import threading

import pytest
from support.paths import SAMPLES
from support.scenes import YARD

import fireteam as ft
from fireteam.recording.archive import Archive
from fireteam.recording.capture import calls
from fireteam.recording.streams import CALLS

ALONE = {"map": YARD, "size": "1:0", "decisions": True}
WALKER = """\
import fireteam as ft

class Walker(ft.Bot):
    def think(self):
        ft.note("health", self.health)
        if self.enemies.nearest() is None:
            self.fetch()

    def fetch(self):
        ft.note("nobody about")
        ft.draw_point(self.enemy_flag, "there", color="lime")
        self.go_to(self.enemy_flag)
"""


def rows(file, table, *columns, time=None):
    found = ft.Recording(file).table(table, *[time] * 2 * (time is not None))
    return list(zip(*(found[column] for column in columns), strict=True))


def play(file, think, seconds=1, **settings):
    bot = type("Doer", (ft.Bot,), {"think": think})
    return ft.play(bot, record=file, minutes=seconds / 60, **ALONE | settings)


def legs(file, time):
    return next(Archive(file).read(CALLS, time, time)).legs


@pytest.mark.parametrize("isolation", ["none", "process", "sandbox"])
def test_calls_have_their_results_and_lines_and_change_nothing(request, file, isolation):
    if isolation == "sandbox":
        request.getfixturevalue("bubblewrap")
    (team := file.with_name("walker.py")).write_text(WALKER)
    methods = dict(vars(ft.Bot))
    recorded = ft.play(team, record=file, minutes=0.05, isolation=isolation, **ALONE)
    assert rows(file, "calls", "call", "result", "file", "line", "function", "source", time=1) == [
        ("nearest()", None, "walker.py", 6, "think", "if self.enemies.nearest() is None:"),
        ("go_to(blue flag)", True, "walker.py", 12, "fetch", "self.go_to(self.enemy_flag)"),
    ]
    assert rows(file, "notes", "text", "value", "line", time=1) == [
        ("health", 100, 5),
        ("nobody about", None, 10),
    ]
    assert rows(file, "drawings", "kind", "label", "x", "y", time=1) == [("point", "there", 0, 1500)]
    assert recorded.digest == ft.play(team, map=YARD, size="1:0", minutes=0.05).digest
    assert dict(vars(ft.Bot)) == methods  # so a later match pays nothing


def test_a_file_edited_between_matches_shows_its_new_lines(file):
    for comment in ("first", "second try"):
        (team := file.with_name("walker.py")).write_text(WALKER.replace("None:", f"None:  # {comment}"))
        ft.play(team, record=file, minutes=0.01, **ALONE)
        assert rows(file, "calls", "source")[0][0].endswith(comment)


def test_no_order_an_arrival_a_stop_and_a_refusal_are_told_apart(file):
    def think(bot):
        if bot.time == 1:
            bot.go_to((-300, -1400, 44))
        elif bot.time == 4:
            bot.steer((1, 0, 0))
        elif bot.time == 4.5:
            bot.stop()
        elif 5 <= bot.time < 6:
            bot.tactics.weigh_links(lambda link: math.inf)
            bot.go_to(bot.enemy_flag)
        elif bot.time == 6:
            bot.respawn()

    play(file, think, 12)
    states = [legs(file, time).state for time in (0.5, 1, 3, 4, 4.75, 11)]
    assert states == ["idle", "going", "arrived", "steering", "stopped", "idle"]
    arrival, refusal = rows(file, "navigation", "time", "event", "goal", "detail", "y")
    assert arrival[1:] == ("arrived", "(-300, -1400, 44)", "", -1400)
    assert arrival[0] == legs(file, 3).since == pytest.approx(2, abs=0.5)  # 400 units away, at 440 a second
    assert refusal == (5, "refused", "blue flag", ft.Refusal.NO_ROUTE, 1500)
    assert rows(file, "calls", "result", "refusal", time=5.5)[-1] == (False, ft.Refusal.NO_ROUTE)


def test_a_stuck_bot_has_alarms_then_gives_up_and_is_refused(file):
    def think(bot):
        bot.go_to((0, 0, 44))  # inside the wall
        if bot.time == 0:
            bot.tactics.taboo.add("corner", 2)
            bot.tactics.taboo.add(bot.items.nearest())

    play(file, think, 20)
    events = rows(file, "navigation", "event", "detail", "time")
    given_up = [event for event, *_ in events].index("gave up")
    assert [event for event, *_ in events[: given_up + 2]] == ["stuck"] * 4 + ["gave up", "refused"]
    assert events[0][1].endswith("so it plans its route again")
    assert events[given_up + 1][1] == ft.Refusal.GIVEN_UP
    time = events[given_up][2]
    assert legs(file, time + 1).state == "gave up"
    assert ("place", 0, 0, time + 15) in rows(file, "taboos", "kind", "x", "y", "until", time=time + 1)
    assert rows(file, "taboos", "text", "until", time=1) == [("'corner'", 2), ("shield_pack", None)]
    assert rows(file, "taboos", "text", time=2) == [("shield_pack",)]


def test_drawings_last_as_long_as_they_are_told_to_and_heat_replaces_heat(file):
    def think(bot):
        if bot.time == 1:
            ft.draw_line([bot.our_flag.base, bot.enemy_flag], "brief", color="#0f0")
            ft.draw_point((1, 2, 3), "long", seconds=4.5)
            ft.draw_heat({(0, 0, 0): 1, (5, 5, 5): math.inf}, "old", seconds=math.inf)
        elif bot.time == 4:
            ft.draw_heat([((0, 0, 0), 2.5)], "new", seconds=math.inf)

    play(file, think, 8)
    shown = {time: Archive(file).drawings(0, time) for time in (0.75, 1, 1.25, 3.75, 4, 5.25, 5.5, 7.75)}
    assert [" ".join(each.label for each in drawings) for drawings in shown.values()] == [
        *("", "old brief long", "old long", "old long"),
        *("new long", "new long", "new", "new"),
    ]
    assert (shown[1][0].values, shown[1][1].color, shown[7.75][0].values) == ([1], "#00ff00", [2.5])


def test_slips_and_floods_become_notes_and_never_end_the_match(file):
    def think(bot):
        ft.draw_point(None)
        ft.draw_point(bot.position, color="reddish")
        ft.draw_heat((bot.position, 1 / each) for each in (1, 0))
        ft.draw_line(iter(lambda: bot.position, None))
        for number in range(300):
            ft.draw_point((number, 0, 0))
            ft.note("n", number)
            bot.distance_to((number, 0, 0))
        bot.stop()

    play(file, think, 0.5)
    texts = [text for (text,) in rows(file, "notes", "text", time=0)]
    for text, cause in zip(
        texts, ("expected a place", "reddish", "ZeroDivision", "2,000 places"), strict=False
    ):
        assert "drew nothing" in text and cause in text
    assert texts[4:] == ["n"] * 64
    assert [call.partition("(")[0] for (call,) in rows(file, "calls", "call", time=0)] == [
        *["distance_to"] * 3,
        "stop",
    ]
    assert rows(file, "drawings", "x", time=0) == [(number,) for number in range(100, 300)]


def test_outside_a_recorded_bots_turn_nothing_is_kept_or_evaluated(file):
    def think(bot):
        ft.draw_heat(pytest.fail("evaluated") for _ in "x")

    def elsewhere(bot):
        thread = threading.Thread(target=lambda: (ft.note("other thread"), think(bot)))
        thread.start()
        thread.join()

    play(file, think, decisions=False)
    play(file, elsewhere, on_tick=lambda *_: ft.note("between ticks"))
    assert rows(file, "notes", "text") == []


def test_a_bots_own_versions_of_the_orders_are_left_alone(file):
    class Careful(ft.Bot):
        stop = "mine"

        def go_to(self, place):
            return super().go_to(place=place) and self.stop

        def think(self):
            assert self.go_to(self.enemy_flag) == "mine"

    ft.play(Careful, record=file, minutes=0.01, **ALONE)
    assert rows(file, "calls", "call", "function", time=0) == [("go_to(place=blue flag)", "go_to")]


def test_the_first_sample_with_calls_opens():
    sample = SAMPLES / "recording-v1-calls.ftrec"
    assert ("go_to(blue flag)", True, 12) in rows(sample, "calls", "call", "result", "line")
    assert rows(sample, "navigation", "event", "goal") == [("arrived", "blue flag")]
    assert set(rows(sample, "drawings", "label")) == {("there",)}


def test_every_method_with_which_a_bot_orders_or_asks_is_recorded():
    watched = {(owner, name) for owner, name, _ in calls._watched_methods()}
    hooks = ("on_", "think", "react", "choose_weapon")
    methods = {
        (owner, name)
        for owner in (ft.Bot, calls.Knowledge, calls.Tactics)
        for name, member in vars(owner).items()
        if inspect.isfunction(member) and not name.startswith(("_", *hooks))
    }
    assert (ft.Bot, "go_to") in methods
    assert methods - watched == set()
