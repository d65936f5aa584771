"""How quickly the studio opens a recording, seeks in it and draws it, in headless Chromium at 1366 x 768.

    python benchmarks/studio.py [RECORDING] [--seeks 40] [--frames 300]

With no recording it first plays the default match: 5 against 5 for 20 minutes. Chromium draws without a
graphics card. Beside the elapsed times stand two CPU times, which a busy machine disturbs less: that of the
server and the page's main thread, and that of the server and every thread of Chromium.
"""

import argparse
import contextlib
import random
import shutil
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

import fireteam as ft
from fireteam.studio.server import serving

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
WINDOW = {"width": 1366, "height": 768}
OPENINGS = 3

# Each resolves once the picture has been drawn, with the milliseconds that it took.
OPEN = """(address) => new Promise((done) => {
  const began = performance.now();
  location.href = address;
  new MutationObserver(() => {
    if (document.querySelector(".watch-viewer")?.dataset.time) done(performance.now() - began);
  }).observe(document.body, {subtree: true, attributeFilter: ["data-time"]});
})"""
SEEK = """async (time) => {
  const {shown} = await import("/static/watch/view.js");
  const began = performance.now();
  shown.session.seek(time);
  await new Promise((done) => {
    const check = () => shown.element.dataset.time === time.toFixed(2) && done();
    new MutationObserver(check).observe(shown.element, {attributeFilter: ["data-time"]});
    check();
  });
  return performance.now() - began;
}"""
# Reading a pixel back makes the canvas do the painting that it would put off.
DRAW = """async (frames) => {
  const {shown} = await import("/static/watch/view.js");
  const context = shown.element.querySelector("canvas[role=img]").getContext("2d");
  const [start, times] = [shown.session.time, []];
  for (let n = 0; n < frames; n++) {
    const began = performance.now();
    shown.session.seek(start + 4.9 * n / frames);
    shown.draw();
    context.getImageData(0, 0, 1, 1);
    times.push(performance.now() - began);
  }
  return times;
}"""


class Meter:
    def __init__(self, page):
        self.page = page
        self._browser = page.context.browser.new_browser_cdp_session()
        self._tab = page.context.new_cdp_session(page)
        self._tab.send("Performance.enable", {"timeDomain": "threadTicks"})

    def _spent(self):
        metrics = {
            each["name"]: each["value"] for each in self._tab.send("Performance.getMetrics")["metrics"]
        }
        processes = self._browser.send("SystemInfo.getProcessInfo")["processInfo"]
        chromium = [metrics["TaskDuration"], sum(each["cpuTime"] for each in processes)]
        return (np.array(chromium) + time.process_time()) * 1000

    def run(self, script, argument):
        """What the script gives, and the two CPU times in milliseconds."""
        before = self._spent()
        return self.page.evaluate(script, argument), self._spent() - before


def report(name, target, runs):
    elapsed = np.hstack([times for times, _ in runs])
    own, whole = sum(cpu for _, cpu in runs) / len(elapsed)
    print(
        f"{name} (target {target} ms): elapsed median {np.median(elapsed):.1f}, worst {elapsed.max():.1f};"
        f" mean CPU of server and page {own:.1f}, with all of Chromium {whole:.1f}"
    )


@contextlib.contextmanager
def fresh_tab(browser, path):
    """With a new server and an empty cache, so that the view's modules have to load too."""
    with serving(path.parent, 0) as studio, contextlib.closing(browser.new_page(viewport=WINDOW)) as page:
        page.goto(studio.link("home"), wait_until="networkidle")
        yield Meter(page), studio.link("watch", file=path.name, t="0")


def measure(browser, path, seeks, frames):
    openings = []
    for _ in range(OPENINGS):
        with fresh_tab(browser, path) as (meter, address):
            openings.append(meter.run(OPEN, address))
    report("open", 2000, openings)
    with fresh_tab(browser, path) as (meter, address):
        meter.run(OPEN, address)
        starts = range(
            10, int(ft.Recording(path).seconds) - 5, 10
        )  # so far apart that each has to be fetched
        times = random.Random(0).sample(starts, min(seeks, len(starts)))
        report("seek", 100, [meter.run(SEEK, each) for each in times])
        drawings = []
        for start in times[:3]:
            meter.run(SEEK, start)
            drawings.append(meter.run(DRAW, frames // 3))
        report("frame", 8, drawings)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("recording", nargs="?", type=Path)
    parser.add_argument("--seeks", type=int, default=40)
    parser.add_argument("--frames", type=int, default=300)
    asked = parser.parse_args()
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = asked.recording or Path(folder, "default.ftrec")
        if not asked.recording:
            ft.play(record=path)
        with contextlib.closing(playwright.chromium.launch(executable_path=found, args=FLAGS)) as browser:
            measure(browser, path.resolve(), asked.seeks, asked.frames)


if __name__ == "__main__":
    main()
