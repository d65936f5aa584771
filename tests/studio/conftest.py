import shutil

import httpx
import pytest

import fireteam as ft
from fireteam.studio.server import serving

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
# Left to itself, Chromium draws even flat canvases through its slow, emulated graphics card.
PLAIN_CANVASES = ["--disable-gpu-compositing", "--disable-accelerated-2d-canvas"]
PATIENCE = 60_000  # milliseconds; only a failing test waits so long
NOTE_TOASTS = """window.toasts = [];
new MutationObserver(() => {
  for (const toast of document.querySelectorAll(".toast")) toasts.push(toast.textContent);
}).observe(document, {childList: true, subtree: true});"""


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    """So that a match in another process does not spend a test's patience on compiling."""
    ft.play(size=2, minutes=0.5, record=tmp_path_factory.mktemp("first") / "a.ftrec", decisions=True)


@pytest.fixture
def studio(tmp_path):
    """A running studio on an empty folder, `studio.folder.root`."""
    root = tmp_path / "opened"
    root.mkdir()
    with serving(root, 0) as served:
        yield served


@pytest.fixture
def client(studio):
    with httpx.Client(base_url=studio.url, trust_env=False, timeout=PATIENCE / 1000) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    """For one module only: Playwright holds an event loop in the main thread, which other tests may want."""
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not found:
        pytest.skip("Chromium is not on PATH")
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=PATIENCE)
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=found, args=QUIET + SOFTWARE_WEBGL + PLAIN_CANVASES
        )
        yield browser
        browser.close()


@pytest.fixture
def page(browser, studio):
    """A laptop's window. The test fails if the page logs an error or throws."""
    context = browser.new_context(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE)
    errors = []
    context.on("console", lambda message: message.type == "error" and errors.append(message.text))
    context.on("weberror", lambda thrown: errors.append(str(thrown.error)))
    yield context.new_page()
    seen = list(errors)
    context.close()
    assert not seen, f"the browser's console has errors: {seen}"


@pytest.fixture
def expect_toast(page):
    """Waits for a toast with some text. They are noted as they come, since each soon goes."""
    page.add_init_script(NOTE_TOASTS)
    return lambda text: page.wait_for_function("(text) => toasts.some((it) => it.includes(text))", arg=text)
