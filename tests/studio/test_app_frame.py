from playwright.sync_api import expect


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
