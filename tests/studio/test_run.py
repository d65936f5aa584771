"""The Run view, and a match that is started from it."""

import os
import re
import shutil
import time

import pytest
from support.paths import EXAMPLES, SAMPLES

import fireteam as ft
from fireteam.game.modes.catalogue import GAME_MODES
from fireteam.game.settings import Settings
from fireteam.lab.report.page import Section, render
from fireteam.match.match import Match
from fireteam.studio.run.matches import matches_of

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.usefixtures("compiled")

SAMPLE = SAMPLES / "recording-v1.ftrec"
PLAN = """(
  vars($keen=1)
  (DC life (drives
    ((attack (trigger (($keen 0 >))) defend_base))
    ((rest DoNothing))
  ))
)
"""
SENSE = "from fireteam import posh\n\n@posh.sense\ndef is_keen(bot):\n    return True\n"
SLOW = """import sys, time, numba
print("Compiling my bot.", file=sys.stderr)
numba.njit(lambda: 1)()
time.sleep(200)
"""
MODE = """import os, pathlib, fireteam as ft

pathlib.Path(__file__).with_suffix(".ran").write_text(str(os.getpid()))

class Moat(ft.GameMode):
    title, defaults = "The moat", {"size": 1, "minutes": 0.02}

    def on_start(self):
        self.add_zone("moat", (0, 0, 0), 1000, label="Moat")

    def on_end(self):
        self.score(self.players[0], 4)
        self.announce("<b>Over</b>")
        self.end("blue")
"""
# Pixels of the map in the faint yellow that fills a zone.
COUNT_ZONE = """(() => {
  const canvas = document.querySelector('canvas[aria-label="The match from above"]');
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const isZone = (n) => Math.abs(data[n] - 240) < 6 && Math.abs(data[n + 1] - 203) < 6 && data[n + 3] === 41;
  return data.filter((_, n) => n % 4 === 0 && isZone(n)).length;
})()"""
FAILING = """import fireteam as ft

class Clumsy(ft.Bot):
    def think(self):
        print("<b>about to trip</b>", self.name)
        raise ValueError("tripped")
"""


def until(page, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(100)


def start(page, studio, team, enemies=1):
    page.goto(studio.url)
    page.get_by_label("Team of red").select_option(team)
    page.get_by_label("Size of red").fill("1")
    page.get_by_label("Size of blue").fill(str(enemies))
    page.get_by_label("Skill of blue").select_option("2")
    page.get_by_role("button", name="Start match").click()


def test_a_match_is_started_paused_stepped_and_given_new_variables_and_plans(page, studio, expect_toast):
    (plan := studio.folder.root / "mine.lap").write_text(PLAN)
    start(page, studio, "mine.lap", enemies=0)  # so that red-1 lives, however late the pause comes
    expect(page.locator(".watch-player")).to_have_count(1)
    page.keyboard.press("Space")
    [showing] = matches_of(studio.app).all()
    until(page, lambda: showing.match.status.phase == "paused")
    page.locator('.watch-player[data-name="red-1"]').click()
    panel, trail = page.locator(".why-panel"), page.locator(".why-trail").first
    newest = f"{showing.match.status.time - 0.25:g}"
    until(page, lambda: page.keyboard.press("ArrowRight") or panel.get_attribute("data-time") == newest)
    expect(trail).to_have_text("attack")

    def step():
        due = showing.match.status.time
        page.keyboard.press(".")
        expect(panel).to_have_attribute("data-time", f"{due:g}")
        until(page, lambda: showing.match.status.time == due + 0.25)

    page.get_by_role("tab", name="Variables").click()
    page.get_by_label("keen").fill("lots")
    page.keyboard.press("Enter")
    expect_toast("$keen cannot be set to 'lots'")
    expect(page.get_by_label("keen")).to_have_value("1")
    page.get_by_label("keen").fill("0")
    page.keyboard.press("Enter")
    until(page, lambda: showing.match.status.variables["red"][0] == {"keen": 0})
    page.get_by_role("tab", name="Plans").click()
    step()
    expect(trail).to_have_text("rest")

    page.get_by_role("tab", name="Variables").click()
    page.get_by_label("Reset keen").click()
    expect(page.get_by_label("keen", exact=True)).to_have_value("1")
    page.get_by_label("keen", exact=True).fill("0")
    page.keyboard.press("Enter")
    until(page, lambda: showing.match.status.variables["red"][0] == {"keen": 0})
    page.get_by_role("tab", name="Plans").click()

    plan.write_text(PLAN.replace("DoNothing", "do_nuffing"))
    expect_toast("Red keeps its old plan. mine.lap:5")
    plan.write_text(PLAN.replace("rest", "doze"))
    until(page, lambda: "taken up" in showing.match.status.notices[-1].text)
    step()
    expect(trail).to_have_text("doze")

    page.get_by_role("link", name="Edit plan").click()
    expect(page).to_have_url(re.compile(r"#/edit\?file=mine.lap"))
    page.get_by_role("link", name="Run").click()
    expect(page.locator(".home-match .badge")).to_have_text("paused")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".home-entry")).to_contain_text("stopped")
    expect(page.get_by_label("Team of red")).to_have_value("mine.lap")
    assert showing.match.ended.is_set()
    assert showing.match.request.settings["skill"] == "5:2"


def test_two_tabs_share_a_match_and_a_reloaded_editor_hears_from_it(page, studio, client, expect_toast):
    (studio.folder.root / "mine.lap").write_text(PLAN)
    file = client.post("/api/run/start", json={"red": "mine.lap", "settings": {"size": "1:0"}}).json()["file"]
    match, other = matches_of(studio.app).find(file).match, page.context.new_page()
    page.goto(studio.link("watch", file=file, live="1"))
    expect(page.get_by_label("Stop the match")).to_be_visible()
    page.keyboard.press("[")
    page.keyboard.press("Space")
    expect(page.locator(".watch-paused")).to_have_text("Match paused")
    until(page, lambda: match.status.phase == "paused")
    other.goto(studio.link("watch", file=file, live="1"))
    expect(other.get_by_text("Paused in another tab")).to_be_visible()
    for key in ("Space", "Space", "["):  # its own pause comes and goes, and the first tab's stays
        other.keyboard.press(key)
    expect(page.get_by_label("Speed")).to_have_value("0.25")
    assert match.status.phase == "paused"
    other.get_by_role("button", name="Resume").click()
    expect(other.locator(".watch-live")).to_have_text("Live")
    expect(page.locator(".watch-live")).to_have_text("Back to live")
    other.keyboard.press("Space")

    page.goto("about:blank")
    page.goto(studio.link("edit", file="mine.lap"))
    badge = page.locator(".edit-matches")
    expect(badge).to_have_text("Match has the last save")
    page.get_by_label("Plan text").fill(PLAN.replace("$keen 0 >", "is_keen"))
    page.keyboard.press("ControlOrMeta+s")
    expect_toast("Red keeps its old plan")
    expect(badge).to_have_text("Match refused the save")
    expect_toast("Saved mine.lap with errors")
    (studio.folder.root / "mine.py").write_text(SENSE)
    page.evaluate("toasts.length = 0; document.querySelector('.toasts').replaceChildren()")
    page.keyboard.press("ControlOrMeta+s")
    expect(badge).to_have_text("Match has the last save")
    expect_toast("Saved mine.lap")
    assert not page.evaluate("toasts.some((it) => it.includes('with errors'))")
    time = match.status.time
    other.keyboard.press("Space")
    until(page, lambda: match.status.time > time)

    other.get_by_label("Stop the match").click()
    other.get_by_role("button", name="Stop", exact=True).click()
    expect(badge).to_be_empty()
    assert match.status.phase == "stopped"
    assert "is_keen" in ft.Recording(studio.folder.file(file)).table("plans")["text"][-3]


def test_a_failing_bot_shows_its_traceback_and_its_log_as_text(page, studio):
    (studio.folder.root / "clumsy.py").write_text(FAILING)
    start(page, studio, "clumsy.py")
    failure = page.locator(".home-match .why-failure")
    expect(failure).to_contain_text('File "clumsy.py", line 6')
    expect(failure).to_contain_text("ValueError: tripped")
    page.get_by_label("Log of").click()
    expect(page.get_by_role("log")).to_contain_text("<b>about to trip</b> red-1")
    page.get_by_label("Bot", exact=True).select_option(label="blue-1")
    expect(page.get_by_role("log")).to_contain_text("Nothing printed")


def test_a_slow_start_says_what_it_is_waiting_for_and_can_be_stopped(page, studio):
    (studio.folder.root / "slow.py").write_text(SLOW + FAILING)
    start(page, studio, "slow.py")
    expect(page.locator(".home-detail")).to_contain_text("Compiling my bot.1 function compiled")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".home-match")).to_have_count(0)
    assert matches_of(studio.app).all()[0].match.ended.is_set()


def test_the_choices_follow_the_mode(page, studio):
    page.goto(studio.url)
    page.get_by_role("button", name="Domination", exact=True).click()
    command = page.locator(".home-command")
    expect(command).to_have_text(
        "fireteam match --red htn-dynamic --blue dom-improved --mode dom --map depot"
    )
    expect(page.get_by_label("Team of red").locator('option[value="posh"]')).to_have_count(0)
    page.get_by_role("button", name="Double Domination").click()
    expect(command).to_have_text("fireteam match --red stock --blue stock --mode ddom --map depot")
    page.get_by_role("button", name="Deathmatch", exact=True).click()
    page.get_by_role("button", name="Add a player").click()
    page.get_by_role("button", name="badlands").click()
    expect(command).to_have_text(
        "fireteam match --red stock --blue stock --also stock --mode dm --map badlands"
    )
    page.get_by_label("Skill of blue").select_option("2")
    expect(command).to_contain_text("--also stock@5 ")
    page.get_by_label("Skill of player 3").select_option("7")
    page.get_by_label("Minutes").fill("0.01")
    page.get_by_role("button", name="Start match").click()
    expect(page.locator(".watch-outcome")).to_be_visible()
    [recorded] = studio.folder.root.glob("recordings/*")
    assert [player["skill"] for player in ft.Recording(recorded).players] == [5, 2, 7]


def test_new_files_are_offered_without_a_reload_and_nothing_typed_is_lost(page, studio):
    page.goto(studio.url)
    page.get_by_label("Seed").fill("77")
    (studio.folder.root / "base.py").write_text(FAILING)
    (studio.folder.root / "heir.py").write_text("from base import Clumsy\n\nclass Heir(Clumsy): pass")
    shutil.copy(SAMPLE, studio.folder.root / "old.ftrec")
    expect(page.get_by_label("Team of red").locator('option[value="heir.py"]')).to_have_count(1)
    expect(page.locator('[data-file="old.ftrec"]')).to_be_visible()
    (studio.folder.root / "boss.hddl").write_text("(define (domain boss) (:task win))")
    expect(page.get_by_label("Team of red").locator('option[value="boss.hddl"]')).to_have_count(1)
    expect(page.get_by_label("Seed")).to_have_value("77")
    expect(page.get_by_label("Seed")).to_be_focused()


def test_recordings_and_reports_are_browsed(page, studio):
    root = studio.folder.root
    shutil.copy(SAMPLE, root / "old.ftrec")
    (root / "broken.ftrec").write_text("nothing of the kind")
    for folder, title in (("study", "A & B"), ("study/part", "A part")):
        (root / folder).mkdir()
        (root / folder / "report.html").write_bytes(
            render(title, "2 teams", "A wins.", [Section("All", ["."])])
        )
    page.goto(studio.url)
    expect(page.locator('[data-file="broken.ftrec"]')).to_contain_text("not a Fireteam recording")
    page.get_by_role("link", name="Watch").click()
    expect(page.locator('.view-watch [data-file="old.ftrec"] .home-score')).to_contain_text("posh")
    found = "Raid yard capture"  # a team, the map and the mode
    for words, files in (("posh dom", []), (found, ["old"]), ("BROK", ["broken"]), ("OLD", ["old"])):
        page.get_by_label("Search").fill(words)
        expect(page.locator(".home-entry small > span")).to_have_text([f"{each}.ftrec" for each in files])
    page.locator('[data-file="old.ftrec"]').click()
    expect(page.locator(".watch-timeline")).to_be_visible()
    page.get_by_role("link", name="Run").click()
    page.get_by_role("button", name="Reports").click()
    expect(page.locator(".home-entry strong")).to_have_text(["A & B"])
    page.locator(".home-entry a").click()
    expect(page.frame_locator(".home-report").locator(".lead")).to_have_text("A wins.")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open in a new tab").click()
    expect(opened.value.locator(".lead")).to_have_text("A wins.")


def test_a_mode_in_a_file_is_offered_unread_and_then_played_and_drawn(page, studio):
    (studio.folder.root / "moat.py").write_text(MODE)
    page.goto(studio.url)
    page.get_by_role("button", name="moat.py").click()
    expect(page.locator(".home-command")).to_have_text(
        "fireteam match --red stock --blue stock --mode moat.py"
    )
    assert not (studio.folder.root / "moat.ran").exists()
    page.get_by_role("button", name="Start match").click()
    expect(page.locator(".watch-outcome")).to_contain_text("stock (blue) wins")
    assert (studio.folder.root / "moat.ran").read_text() != str(os.getpid())
    expect(page.locator(".watch-player")).to_have_count(2)
    expect(page.locator(".watch-events")).to_contain_text("<b>Over</b>")
    expect(page.locator('.watch-player[data-name="red-1"]')).to_contain_text("score 4")
    expect(page.get_by_text("The moat")).to_be_visible()
    until(page, lambda: page.evaluate(COUNT_ZONE) > 1000)


def test_a_rules_file_is_chosen_and_its_weapon_is_in_hand(page, studio):
    shutil.copy(EXAMPLES / "more/instagib.toml", studio.folder.root)
    page.goto(studio.url)
    page.get_by_label("Rules").select_option("instagib.toml")
    expect(page.locator(".home-command")).to_contain_text("--rules instagib.toml")
    page.get_by_role("button", name="Start match").click()
    expect(page.locator(".watch-player")).to_have_count(10)
    page.locator('.watch-player[data-name="blue-1"]').click()
    page.get_by_role("tab", name="Orders and weapons").click()
    expect(page.locator(".why-panel")).to_contain_text("super shock")


def test_only_teams_and_maps_are_offered_as_such(studio, client):
    files = {"a.py": FAILING, "test_a.py": "import fireteam", "pyproject.toml": "[project]", "b.lap": PLAN}
    files |= {"team.toml": 'plans = ["b.lap"]', "yard.toml": "rooms = []"}
    files["two.toml"] = '[modes.dom.commander]\ndomain = "half"'
    files |= {"drawn.MAP": '{\n"classname" "worldspawn"\n}', "page.js.map": '{"version": 3}'}
    files |= {"moon.toml": "[movement]", "cheap.toml": "items.adrenaline.amount = 9"}
    files["yard.toml"] += "\n[[items]]\nremove_links = []"
    files["c.py"] = "from a import Clumsy as Old\nclass Son(\n    Mixin,\n    Old,\n):\n  def unfinished("
    files |= {"d.py": "import c\nclass Grandson(c.Son): pass", "e.py": "class A(B): pass\nclass B(A): pass"}
    files |= {"moat.py": MODE, "ditch.py": "from moat import Moat\nclass Ditch(Moat): pass"}
    for name, text in files.items():
        (studio.folder.root / name).write_text(text)
    choices = client.get("/api/run/choices").json()
    assert choices["team_files"] == ["a.py", "b.lap", "c.py", "d.py", "team.toml", "two.toml"]
    assert choices["modes"].keys() - GAME_MODES.keys() == {"ditch.py", "moat.py"}
    assert choices["map_files"] == ["drawn.MAP", "yard.toml"]
    assert choices["rules_files"] == ["cheap.toml", "moon.toml"]


@pytest.mark.parametrize("mode", GAME_MODES)
def test_the_form_offers_first_what_a_plain_match_plays(client, mode):
    usual = client.get("/api/run/choices").json()["usual"]
    with Match(None, None, {"mode": mode, "size": 1}) as match:
        assert usual["teams"][mode] == [entrant.name for entrant in match.entrants.values()]
        assert usual["maps"]["arena"][mode] == match.world.briefing.level.name
    assert Settings().changed(usual["settings"]) == Settings()


def test_a_maps_flags_stand_on_the_floor_of_its_sketch(client):
    sketch = client.get("/api/run/sketch", params={"file": "ramparts"}).json()
    assert sorted(side for _, _, side in sketch["flags"]) == ["blue", "red"]
    assert all(sketch["shades"][int(y)][int(x)] for x, y, _ in sketch["flags"])
    assert sketch["shades"][len(sketch["shades"]) // 2][0] == 0  # the drop


@pytest.mark.parametrize(
    ("order", "status"),
    [
        ({"red": "../outside.py"}, 403),
        ({"blue": "link.py@3"}, 403),
        ({"also": ["../outside.py"]}, 403),
        ({"settings": {"Mode": "../outside.py"}}, 403),
        ({"settings": {"MAP": "../outside.toml"}}, 403),
        ({"settings": {"rules": "../outside.toml"}}, 403),
        ({"settings": {"map": "../outside.pk3/yard"}}, 403),
        ({"settings": {"world": "gamebots://127.0.0.1?links=../outside.toml"}}, 403),
        ({"record": "../x.ftrec"}, 400),
        ({"variables": {"red.keen": "1"}}, 400),
        ({"settings": {"demo": "x.dm_71"}}, 400),
        ({"settings": {"log-wire": "x.log"}}, 400),
        ({"settings": {"size": 99}}, 400),
        ({"speed": -1}, 400),
    ],
)
def test_a_bad_order_starts_nothing(studio, client, order, status):
    (outside := studio.folder.root.parent / "outside.py").write_text(FAILING)
    (studio.folder.root / "link.py").symlink_to(outside)
    assert client.post("/api/run/start", json=order).status_code == status
    assert client.get("/api/run/matches").json() == []


def test_a_report_can_run_no_script_and_opens_no_other_file(studio, client):
    for name in ("report.html", "secret.txt"):
        (studio.folder.root / name).write_text("<script></script>")
    policy = client.get("/api/run/report/report.html").headers["content-security-policy"]
    assert policy.startswith("sandbox") and "script" not in policy
    assert client.get("/api/run/report/secret.txt").status_code == 400
    assert client.get("/api/run/report/..%2Freport.html").status_code == 403
