"""Exported pages, the Share control, a report's results, and the Calls tab."""

import base64
import gzip
import json
import re
import shutil

import pytest
from PIL import Image
from support.desk import Desk
from support.paths import ROOT, SAMPLES
from support.scenes import YARD

import fireteam as ft
from fireteam.recording.archive import Archive
from fireteam.studio.share.paths import PathRemover

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "</script><img src=x onerror=alert(1)>"
TALKER = f"""\
import fireteam as ft

class Talker(ft.Bot):
    def think(self):
        if self.time == 7:
            self.say({MARKUP!r} + " in " + __file__)
            print("loaded", __file__)
        ft.note({MARKUP!r}, self.time > 6)
        ft.draw_point(self.our_flag.base, radius=300, color="#00ff00")
        if self.time >= 6:
            self.go_to((0, 0, 44))  # inside the secret wall
"""


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    """Each of its files is named by a whole path."""
    folder = tmp_path_factory.mktemp("private home")
    (team := folder / "<b>talker.py").write_text(TALKER)
    (rules := folder / "house.toml").write_text("start_health = 100")
    files = {"map": shutil.copy(YARD, folder), "rules": rules, "record": folder / "match.ftrec"}
    ft.play("posh", team, size=1, skill="0:5", minutes=0.5, decisions=True, **files)
    return files["record"]


def unpacked(page):
    """All that is in the file, whether packed or not."""
    text = page.read_text(encoding="utf-8")
    answers = (gzip.decompress(base64.b64decode(it)) for it in re.findall(r'data-key="[^"]*">([^<]*)', text))
    modules = map(base64.b64decode, re.findall(r"base64,([\w+/=]*)", text))
    return text + b"".join([*answers, *modules]).decode()


def open_offline(page, file):
    """Gives a list of what the page asks for, beyond itself."""
    asked = []
    page.context.set_offline(True)
    page.on("request", lambda it: it.url.startswith(("data:", file.as_uri())) or asked.append(it.url))
    page.on("websocket", asked.append)
    page.goto(file.as_uri())
    return asked


def test_a_page_has_no_paths_and_has_plans_only_if_asked(recording, tmp_path):
    plain, full = (unpacked(ft.export(recording, tmp_path / f"{it}.html", plans=it)) for it in (False, True))
    for text in (plain, full):
        assert "private home" not in text and str(recording.parents[1]) not in text and str(ROOT) not in text
        assert "talker.py" in text and "house.toml" in text
    for private in ("run_home", "my_bot_holds_enemy_flag", "secret wall", '"loaded '):
        assert (private in plain, private in full) == (False, True)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ('File "/home/ann/My Bots/bot.py", line 3', 'File "…/bot.py", line 3'),
        ("saved\n/home/åsa/x.json and ~/runs/y", "saved\n…/x.json and ~…/y"),
        (r"in C:\Users\Ann Lee\bot.py", "in C…/bot.py"),
        (repr(r"C:\Users\ann\bot.py"), "'C…/bot.py'"),
        (r"\\school\ann\bot.py", "…/bot.py"),
        ("file:///home/ann/x", "file://…/x"),
        *(
            (same, same)
            for same in ("3/4/5 hits", "a / b / c", "<i></i>/<b></b>", "https://a.example/b/c", "x:\ny\\")
        ),
    ],
)
def test_folders_are_cut_from_any_text_and_other_slashes_stay(recording, text, left):
    assert json.loads(PathRemover(Archive(recording))(json.dumps(text, ensure_ascii=False).encode())) == left


def test_a_page_opens_from_disk_with_the_network_off_at_its_moment(page, recording, tmp_path):
    asked = open_offline(page, ft.export(recording, tmp_path / "page.html", start="0:07.5", end=12))
    viewer = page.locator(".watch-viewer")
    expect(viewer).to_have_attribute("data-time", "7.50")
    expect(page.locator('.watch-side[data-side="blue"]')).to_contain_text("<b>talker.py")
    page.get_by_role("button", name="Radio").click()
    expect(page.locator(".watch-said")).to_contain_text(MARKUP)
    page.locator('.watch-player[data-name="red-1"]').click()
    for absent in ("Why", "Share"):
        expect(page.get_by_role("button", name=absent)).to_have_count(0)
    expect(page.locator("img, .why-panel")).to_have_count(0)
    page.keyboard.press("4")  # the heat map
    page.get_by_label("Speed").select_option("16")
    page.keyboard.press("Space")
    expect(viewer).to_have_attribute("data-time", "12.00")
    expect(page.locator(".watch-times span")).to_have_text(["0:08", "0:09", "0:10", "0:11", "0:12"])
    expect(page.locator(".watch-outcome")).to_be_hidden()
    page.keyboard.press("Home")
    expect(viewer).to_have_attribute("data-time", "7.50")
    assert asked == []


def test_a_page_whose_address_changes_while_it_loads_shows_the_match_once(page, recording, tmp_path):
    open_offline(page, ft.export(recording, tmp_path / "page.html", end=12))
    expect(page.locator(".watch-viewer")).to_have_attribute("data-time", "0.00")
    page.evaluate("""() => {
      window.drawn = 0;
      const counter = new MutationObserver((changes) => (window.drawn += changes.length));
      counter.observe(document.querySelector(".view-watch"), { childList: true });
      history.replaceState(null, "", "#/watch?t=5");
      for (const _ of [1, 2]) dispatchEvent(new Event("hashchange"));
    }""")
    expect(page.locator(".watch-viewer")).to_have_attribute("data-time", "5.00")
    page.keyboard.press("Space")
    expect(page.locator(".watch-viewer")).not_to_have_attribute("data-time", "5.00")
    assert page.evaluate("drawn") == 1


def test_with_plans_every_tab_of_the_why_panel_works_offline(page, recording, tmp_path):
    asked = open_offline(
        page, ft.export(recording, tmp_path / "page.html", start=7.1, bot="red-1", plans=True)
    )
    paths = ft.Recording(recording).table("paths", 7, 7)
    expect(page.locator(".plan-tree:visible .lit").last).to_contain_text(paths["path"][0].split(" > ")[-1])
    page.locator(".plan-tree:visible .lit").last.get_by_label("Breakpoint").click()
    for bot in ("blue-1", "red-1", "blue-1"):
        page.locator(f'.watch-player[data-name="{bot}"]').click()
        expect(page.locator(".why-who h2")).to_have_text(bot)
        for tab in page.get_by_role("tab").all():
            tab.click()
            expect(tab).to_have_attribute("aria-selected", "true")
    expect(page.locator(".why-line")).to_contain_text("loaded …/<b>talker.py")
    expect(page.locator(".toast")).to_have_count(0)
    assert asked == []


def test_the_calls_tab_tells_a_refusal_from_no_order_and_the_map_has_the_drawings(page, studio, recording):
    events = ft.Recording(shutil.copy(recording, studio.folder.root)).table("navigation")
    kinds = list(zip(events["player"], events["event"], strict=True))
    first_alarm, refused = (events["time"][kinds.index(("blue-1", kind))] for kind in ("stuck", "refused"))
    page.goto(studio.link("watch", file="match.ftrec", t=str(refused + 0.5), bot="blue-1"))
    expect(page.locator(".why-legs")).to_contain_text(f"refused{ft.Refusal.GIVEN_UP}")
    expect(page.locator(".why-source").last).to_contain_text("# inside the secret wallthink <b>talker.py:11")
    expect(page.locator(".why-call")).to_have_text(
        [f"{MARKUP}True", f"go_to((0, 0, 44))False{ft.Refusal.GIVEN_UP}"]
    )
    expect(page.locator(".why-history").first).to_contain_text("(0, 0, 44)it got stuck")
    page.wait_for_function("""() => {
      const canvas = document.querySelector(".watch-map canvas[role=img]");
      const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
      return new Uint32Array(pixels.buffer).includes(0xff00ff00);
    }""")
    page.locator(".why-history button", has_text="stuck").last.click()
    expect(page.locator(".why-panel")).to_have_attribute("data-time", f"{first_alarm:g}")
    page.keyboard.press("Home")
    expect(page.locator(".why-legs")).to_contain_text("no order")
    page.get_by_role("tab", name="Orders").click()
    expect(page.locator(".why-facts")).to_contain_text("Going tono order")


def test_share_saves_a_page_or_a_picture_and_explains_a_slip(page, studio):
    shutil.copy(SAMPLES / "recording-v1.ftrec", studio.folder.root / "old.ftrec")
    page.goto(studio.link("watch", file="old.ftrec", t="12", bot="red-1"))
    page.get_by_role("tab", name="Calls").click()
    expect(page.locator(".why-calls")).to_contain_text("from before Fireteam kept calls")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_label("From", exact=True)).to_have_value("0:12.00")
    page.get_by_label("To", exact=True).fill("soon")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be 'soon'")
    page.get_by_label("To", exact=True).clear()
    page.get_by_role("button", name="Picture").click()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save").click()
    assert (saving.value.suggested_filename, Image.open(saving.value.path()).format) == ("old.png", "PNG")
    page.get_by_role("button", name="Share").click()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save").click()
    assert '"t":"12.0","bot":"red-1"' in unpacked(saving.value.path())


def test_a_result_in_a_report_is_played_again_and_a_changed_team_is_owned_up_to(
    page, studio, client, compiled
):
    (studio.folder.root / "class").mkdir()
    desk = Desk(studio.folder.root / "class")
    desk.bot("mine.py", "self.go_to(self.random.choice(self.level.graph.nodes))")
    cup = desk.tournament(["mine.py", "rush"], 'seed = 7\nisolation = "none"')
    first, second = ft.run_tournament(cup, desk.out, jobs=1).rows
    report = studio.link_to(desk.out / "report.html")
    results = page.frame_locator("iframe").locator("a[data-result]")
    page.goto(report)
    results.first.click()
    expect(page.locator(".watch-viewer")).to_have_attribute("data-time", re.compile(r"\d"))
    [replay] = (desk.out / "replays").iterdir()
    assert ft.Recording(replay).result["digest"] == first.result.digest != second.result.digest
    assert ft.Recording(replay).table("calls")["time"]

    asked = {
        "report": "class/out/report.html",
        "red": first.red.name,
        "blue": first.blue.name,
        "map": first.map,
    }
    asked |= {"skill": first.skill, "seed": 7}
    assert client.post("/api/share/result", json=asked).json()["is_replay"] is False  # it is kept
    assert "do not have this match" in client.post("/api/share/result", json=asked | {"seed": 8}).text

    desk.bot("mine.py", "self.jump()")
    page.goto(report)
    results.last.click()
    expect(page.get_by_role("heading", name="This is not the match in the report")).to_be_visible()

    replay.unlink()
    (desk.folder / "mine.py").unlink()
    (desk.folder / "mine.py").symlink_to(ROOT / "examples/1_bot.py")
    assert client.post("/api/share/result", json=asked).status_code == 403


def test_a_reports_link_to_a_recording_opens_it_in_watch(page, studio):
    shutil.copy(SAMPLES / "recording-v1.ftrec", studio.folder.root / "a b.ftrec")
    (studio.folder.root / "report.html").write_text('<a href="a%20b.ftrec">1 : 0</a>')
    page.goto(studio.link("home", report="report.html"))
    page.frame_locator("iframe").get_by_role("link").click()
    expect(page.locator(".watch-title")).to_contain_text("a b.ftrec")
