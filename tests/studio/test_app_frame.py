import shutil

from playwright.sync_api import expect
from support.paths import SAMPLES

from fireteam.lab.report.page import Section, render

# Controls that lie beyond the window's edge, and bars and panes that scroll sideways.
OVERFLOWING = """[
  ...[...document.querySelectorAll("a, button, select, input")].filter(
    (each) => each.getBoundingClientRect().right > innerWidth),
  ...[...document.querySelectorAll("body, .view, .toolbar, .watch-bar, .watch-board, .watch-outcome")].filter(
    (each) => each.scrollWidth > each.clientWidth),
].map((each) => each.outerHTML.slice(0, 100))"""


def test_the_tabs_lead_to_their_views_and_back(studio, page):
    page.goto(studio.url)
    expect(page.locator(".frame-folder")).to_have_text("opened")
    for tab, view in (("Edit", "edit"), ("Watch", "watch"), ("Run", "home")):
        page.get_by_role("navigation", name="Views").get_by_role("link", name=tab).click()
        expect(page.locator(f".view-{view} > *").first).to_be_visible()
        expect(page.locator(".frame-bar [aria-current]")).to_have_text(tab)
    page.go_back()
    expect(page.locator(".frame-bar [aria-current]")).to_have_text("Watch")


def test_a_tab_tells_the_server_that_it_is_open(studio, page):
    with page.expect_websocket(lambda socket: socket.url.endswith("/api/tab")):
        page.goto(studio.link("edit"))


def test_a_question_mark_lists_the_shortcuts(studio, page):
    page.goto(studio.link("edit"))
    expect(page.locator(".frame-folder")).to_have_text("opened")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Show these shortcuts")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_link_from_another_site_is_refused_with_a_page_that_says_what_to_do(studio, browser):
    with browser.new_page() as page:
        page.goto(studio.url.replace("127.0.0.1", "localhost") + "api/folder")  # to a browser, another site
        with page.expect_navigation() as navigation:
            page.evaluate("(url) => { location = url }", studio.link("edit", file="bot.lap"))
        assert navigation.value.status == 403
        expect(page.get_by_role("main")).to_contain_text("paste it into a new tab")
        expect(page.locator("script")).to_have_count(0)
        page.get_by_role("link", name="front page").click()
        expect(page.get_by_role("heading", name="New match")).to_be_visible()


def test_no_view_overflows_half_a_laptops_width(studio, page):
    shutil.copy(SAMPLES / "recording-v1.ftrec", studio.folder.root / "a.ftrec")
    page.set_viewport_size({"width": 683, "height": 700})
    for view, parameters, last in (
        ("watch", {"file": "a.ftrec", "t": "999"}, ".watch-summary"),
        ("watch", {"file": "a.ftrec", "t": "1", "bot": "red-1"}, ".why-card"),
        ("edit", {"shipped": "movement"}, ".edit-entry"),
        ("home", {}, ".home-entry"),
    ):
        page.goto(studio.link(view, **parameters))
        expect(page.locator(last).first).to_be_visible()
        assert page.evaluate(OVERFLOWING) == []


def test_a_report_has_the_studios_colours(studio, page):
    (studio.folder.root / "report.html").write_bytes(render("A", "", "", [Section("All", ["."])]))
    page.goto(studio.link("home", report="report.html"))
    report = page.frame_locator(".home-report").locator("body")
    names = ["--ground", "--panel", "--line", "--text", "--muted", "--accent", "--good", "--red", "--blue"]
    read = "(body, names) => names.map((name) => getComputedStyle(body).getPropertyValue(name))"
    look = [*names, "background-color", "color", "font-family"]
    expect(report).to_contain_text("All")
    assert report.evaluate(read, look) == page.locator("body").evaluate(read, look)
