"""The Ask why panel, held to the tables of the same recordings."""

import re
import shutil

import pytest

import fireteam as ft
from fireteam.studio.server import serving

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recorded")
    ft.play(
        "posh", "stock", size="2:1", skill="7:0", score_limit=1, record=folder / "ctf.ftrec", decisions=True
    )
    ft.play(size=2, minutes=0.5, record=folder / "plain.ftrec")
    ft.play(mode="dom", size=3, minutes=0.2, record=folder / "dom.ftrec", decisions=True)
    return folder


@pytest.fixture
def copy(studio, recorded):
    return lambda name: ft.Recording(shutil.copy(recorded / name, studio.folder.root))


def rows(recording, table, time=None, **wanted):
    columns = recording.table(table) if time is None else recording.table(table, time, time)
    every = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    return [row for row in every if wanted.items() <= row.items()]


def names(path):
    return path.split(" > ") if isinstance(path, str) else list(path)


def row_of(page, path):
    """A choice and what it calls share a row."""
    path = names(path)
    selector = ", ".join(f'[data-path="{" ".join(each)}"]' for each in (path, path[:-1]))
    return page.locator(".plan-tree:visible").locator(selector).last


def entries(recording, player, *way):
    """The ticks at which the first plan turns to a drive or a choice."""
    times = {
        row["time"]
        for row in rows(recording, "paths", player=player, plan=0)
        if row["path"] and names(row["path"])[: len(way)] == list(way)
    }
    return sorted(time for time in times if time - 0.25 not in times)


def test_drag_to_a_capture_select_the_carrier_and_see_its_active_choice(page, studio, copy):
    recording = copy("ctf.ftrec")
    [capture] = rows(recording, "flag_events", change="captured")
    page.goto(studio.link("watch", file="ctf.ftrec", t="0"))
    line = page.locator(".watch-timeline").bounding_box()
    share = (capture["time"] - 2) / recording.seconds
    page.mouse.move(line["x"] + 20, line["y"] + line["height"] / 2)
    page.mouse.down()
    page.mouse.move(line["x"] + share * line["width"], line["y"] + line["height"] / 2, steps=3)
    page.mouse.up()
    page.locator(f'.watch-player[data-name="{capture["player"]}"]').click()

    expect(page.locator(".why-who")).to_contain_text("has the flag")
    expect(page.locator(".why-panel")).to_have_attribute("data-time", re.compile(r"[1-9]"))
    time = float(page.locator(".why-panel").get_attribute("data-time"))
    own = {"time": time, "player": capture["player"]}
    [intention], [path] = rows(recording, "intentions", **own), rows(recording, "paths", plan=0, **own)
    assert time == pytest.approx(capture["time"] - 2, abs=1)
    expect(page.locator(".why-who")).to_contain_text(capture["player"] + intention["role"])
    expect(page.locator(".why-title")).to_have_text(["movement", "combat", "radio"])
    expect(page.locator(".plan-tree:visible .lit").last).to_contain_text(names(path["path"])[-1])
    expect(row_of(page, path["path"])).to_be_in_viewport()
    steps = rows(recording, "decisions", plan=0, **own)
    refused = [step for step in steps if step["kind"] == "refused"]
    assert refused
    for step in refused:
        expect(row_of(page, step["path"]).get_by_title(f"Refused: {step['text']}")).to_have_count(1)
    read = next(step for step in steps if step["kind"] == "read" and step["value"] is False)
    expect(row_of(page, read["path"]).get_by_title(read["text"]).first).to_contain_text("false")

    page.get_by_role("tab", name="Beliefs").click()
    expect(page.locator('[data-name="blue flag"] td')).to_have_text(
        ["blue flag", f"taken by {capture['player']}", f"taken by {capture['player']}", "right"]
    )
    page.get_by_role("tab", name="Orders").click()
    expect(page.locator(".why-facts")).to_contain_text("({x}, {y}, {z})".format(**intention))
    expect(page.locator(".why-bar")).to_have_count(len(rows(recording, "weapon_scores", **own)))
    page.get_by_role("tab", name="Plans").click()
    page.get_by_label("Widen").click()
    expect(page.locator(".plan-tree:visible")).to_have_count(3)
    for tree in page.locator(".plan-tree").all():
        expect(tree.locator(".lit:has(.badge.good)").first).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_role("link", name="Edit plan")).to_have_attribute(
        "href", re.compile("shipped=movement")
    )


def test_a_breakpoint_pauses_outlasts_other_tabs_and_ports_and_can_be_jumped_to(
    page, studio, copy, expect_toast
):
    recording = copy("ctf.ftrec")
    [capture] = rows(recording, "flag_events", change="captured")
    carrier = capture["player"]
    home = names(rows(recording, "paths", player=carrier, plan=0)[-2]["path"])
    way = next(home[:n] for n in range(1, len(home)) if entries(recording, carrier, *home[:n])[0] > 2)
    first = entries(recording, carrier, *way)[0]
    page.goto(studio.link("watch", file="ctf.ftrec", t="0", bot=carrier))
    row, panel = row_of(page, way), page.locator(".why-panel")
    page.get_by_label("Unfold all").click()
    row.get_by_label("Jump to the last time this fired").click()
    expect_toast("has not fired before")
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_role("button", name="combat").click()
    row.get_by_label("Breakpoint").click()
    row_of(other, ["always"]).get_by_label("Breakpoint").click()
    expect(other.locator(".why-stop")).to_have_count(2)
    other.get_by_label("Remove the breakpoint on always").click()
    expect(other.locator(".why-stop")).to_have_text(way[-1])
    row.get_by_label("Jump to the next time this fires").click()
    expect(panel).to_have_attribute("data-time", f"{first:g}")
    expect(row).to_have_class(re.compile(r"\blit\b"))

    with serving(studio.folder.root, 0) as on_another_port:
        page.goto(on_another_port.link("watch", file="ctf.ftrec", t=str(first - 1), bot=carrier))
        expect(page.locator(".why-stop")).to_have_text(way[-1])
        page.keyboard.press("Space")
        expect_toast(f"Paused: {way[-1]} fires for {carrier}")
        expect(panel).to_have_attribute("data-time", f"{first:g}")
        page.goto("about:blank")


@pytest.mark.parametrize(
    ("name", "objectives"),
    [("ctf.ftrec", ["flags_captured", "flags_taken", "flags_returned"]), ("dom.ftrec", ["points_taken"])],
)
def test_the_summary_and_the_scoreboard_agree_with_the_result(page, studio, copy, name, objectives):
    result, keys = copy(name).result, [*objectives, "frags", "deaths"]
    page.goto(studio.link("watch", file=name, t="999"))
    assert any(player[objectives[0]] for player in result["players"])
    for player in result["players"]:
        figures = [str(player[key]) for key in keys]
        hits = f"{int(100 * player['hits'] / player['shots'] + 0.5)}%" if player["shots"] else "\N{EN DASH}"
        line = page.locator(".watch-summary tr", has_text=player["name"])
        expect(line.locator("td")).to_have_text(["", *figures, hits])
        board = page.locator(f'.watch-player[data-name="{player["name"]}"] > span:nth-child(n + 3)')
        expect(board).to_have_text(figures)
    scores = sorted(result["score"].values(), reverse=True)
    expect(page.locator(".watch-total td:first-of-type")).to_have_text(list(map(str, scores)))
    page.get_by_label("Close the summary").click()
    expect(page.locator(".watch-outcome")).to_be_hidden()


def test_firings_found_piece_by_piece_are_those_of_the_table(client, copy):
    recording = copy("plain.ftrec")
    plan = rows(recording, "plans", player="red-1", plan=0)[0]["name"]
    drives = sorted({names(row["path"])[0] for row in rows(recording, "paths", player="red-1", plan=0)})
    player = next(each["id"] for each in recording.players if each["name"] == "red-1")
    asked = {"file": "plain.ftrec", "player": player, "nodes": [[plan, [drive]] for drive in drives]}
    for until in (0, 3.1, 3.25, 2, 17, 99):
        found = client.post("/api/why/firings", json=asked | {"until": until}).json()
    assert found == {"times": [entries(recording, "red-1", drive) for drive in drives], "until": 30}


def test_a_plain_recording_has_paths_and_says_what_it_lacks(page, studio, copy):
    [path] = rows(copy("plain.ftrec"), "paths", 2, player="red-1", plan=0)
    page.goto(studio.link("watch", file="plain.ftrec", t="2", bot="red-1"))
    expect(row_of(page, path["path"])).to_have_class(re.compile(r"\blit\b"))
    for tab in ("Plans", "Beliefs", "Orders"):
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_role("tab", name=tab)).to_have_attribute("aria-selected", "true")
        expect(page.locator(".why-hint")).to_contain_text("--decisions")
    page.locator('.watch-player[data-name="blue-1"]').click()
    expect(page.locator(".why-tabs button")).to_have_text(["Orders and weapons", "Calls", "Beliefs", "Log"])


def test_a_commanders_facts_tree_and_tasks_are_shown(page, studio, copy):
    recording = copy("dom.ftrec")
    [intention] = rows(recording, "intentions", 3, player="red-2")
    task = intention["task"].strip("()")
    replan = [row for row in rows(recording, "replans") if row["time"] <= 3][-1]
    page.goto(studio.link("watch", file="dom.ftrec", t="3", bot="red-2"))
    expect(page.locator('.why-tasks [data-name="red-2"]')).to_contain_text(task)
    expect(page.locator(".why-task").first).to_contain_text("win")
    expect(page.locator(".why-task.lit")).to_contain_text(task)
    expect(page.locator(".why-replan")).to_contain_text(replan["reason"])
    expect(page.locator(".why-replan dd .why-term")).to_have_count(len(replan["facts"]))


def test_every_step_of_the_thesis_plan_finds_its_row(page, studio, shared):
    path = studio.folder.root / "thesis.ftrec"
    ft.play(shared / "data/posh/plans/thesis-ctf.lap", size="5:1", minutes=0.1, record=path, decisions=True)
    page.goto(studio.link("watch", file=path.name, t="5"))
    for player in ("red-1", "red-3", "red-4"):
        page.locator(f'.watch-player[data-name="{player}"]').click()
        expect(page.locator(".why-who h2")).to_have_text(player)
        page.get_by_label("Unfold all").click()
        steps = rows(ft.Recording(path), "decisions", 5, player=player, plan=0, kind="read")
        places = {(str(step["path"]), step["line"], step["column"]) for step in steps}
        assert places
        expect(page.locator(".plan-tree:visible .why-value")).to_have_count(len(places))
