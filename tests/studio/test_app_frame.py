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
