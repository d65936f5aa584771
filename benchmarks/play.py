"""How well a person's seat keeps up, in the default match of 5 against 5. It takes about 45 seconds.

    python benchmarks/play.py [--keys 60] [--frames 60]

Headless Chromium plays, with its teammates told to follow it. There is no graphics card, and drawing by
software would take every core. So keys are timed in a very small window, and frames at 1366 x 768.
"""

import argparse
import contextlib
import os
import random
import shutil
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from fireteam.running.live.messages import MatchRequest
from fireteam.studio.run.matches import matches_of
from fireteam.studio.server import serving

FLAGS = ["--disable-background-networking", "--disable-component-update", "--use-angle=swiftshader"]
FLAGS += ["--enable-unsafe-swiftshader", "--disable-gpu-compositing", "--disable-accelerated-2d-canvas"]
SMALL, LAPTOP = {"width": 160, "height": 140}, {"width": 1366, "height": 768}

# A weapon's key is timed until the page is told that the server has taken it, so the way back counts too.
INSTRUMENT = """async () => {
  const game = (window.game = (await import("/static/play/view.js")).shown);
  const [hear, draw] = [game.hear.bind(game), game.draw.bind(game)];
  window.times = {keys: [], sights: [], frames: [], players: []};
  let pressed = null;
  const send = game.input.send;
  game.input.send = (message) => {
    const {kit} = game.known.sight;
    if (message.kind === "switch" && kit && kit.next_weapon !== message.name)
      pressed = {name: message.name, at: event.timeStamp};
    send(message);
  };
  game.hear = (message) => {
    const began = performance.now();
    if (message.type === "sight" && !message.kit) pressed = null;
    if (pressed && message.kit?.next_weapon === pressed.name) {
      times.keys.push(began - pressed.at);
      pressed = null;
    }
    hear(message);
    times.sights.push(performance.now() - began);
  };
  game.draw = (now) => {
    const began = performance.now();
    draw(now);
    times.frames.push(performance.now() - began);
    times.players.push(game.known.frame.players.length);
  };
}"""


def spread(times):
    return f"median {np.median(times):.1f}, 95% {np.percentile(times, 95):.1f}, worst {max(times):.1f} ms"


def cpu_seconds():
    """Of the studio, which is this process, and of the match's."""
    own = psutil.Process()
    children = [each for each in own.children(recursive=True) if each.exe() == own.exe()]
    return np.array([sum(own.cpu_times()[:2]), sum(sum(each.cpu_times()[:2]) for each in children)])


def time_keys(page, count):
    dice, clock = random.Random(0), lambda: page.evaluate("[game.known.frame.time, performance.now() / 1000]")
    began, spent = np.array(clock()), cpu_seconds()
    for press in range(count):
        page.keyboard.press("12"[press % 2])
        page.mouse.move(80 + 15 * press, 70)
        time.sleep(dice.uniform(0.2, 0.3))
    (game, real), (studio, match) = clock() - began, cpu_seconds() - spent
    keys = page.evaluate("times.keys")
    print(f"key to server and back (target 100 ms): {spread(keys)}, of {len(keys)} keys")
    print(
        f"share of a core (target 0.5): match {match / real:.2f}, studio and this script {studio / real:.2f};"
        f" {game:.1f} s of game in {real:.1f} s"
    )


def time_frames(page, count):
    page.set_viewport_size(LAPTOP)
    page.evaluate("times.sights.length = times.frames.length = times.players.length = 0")
    page.mouse.down()
    while (drawn := page.evaluate("times.frames.length")) < count:
        page.mouse.move(80 + 50 * drawn, 70)
        time.sleep(0.1)
    times = page.evaluate("times")
    players = max(times["players"])
    print(f"script of a frame (target 8 ms): {spread(times['frames'])}, with up to {players} players")
    print(f"script of a sight, 20 a second: {spread(times['sights'])}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--keys", type=int, default=60)
    parser.add_argument("--frames", type=int, default=60)
    asked = parser.parse_args()
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    print(f"load average before: {os.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder), 0) as studio:
        showing = matches_of(studio.app).start(MatchRequest(folder=folder, record="", person="red"))
        with (
            sync_playwright() as playwright,
            contextlib.closing(playwright.chromium.launch(executable_path=found, args=FLAGS)) as browser,
        ):
            page = browser.new_page(viewport=SMALL)
            while showing.match.status.phase == "starting":
                time.sleep(0.1)
            page.goto(studio.link("play", file=showing.file))
            page.get_by_role("button", name="Play", exact=True).press("Enter")
            page.evaluate(INSTRUMENT)
            page.wait_for_function("() => game.known.frame.time > 1")
            page.keyboard.press("c")
            time_keys(page, asked.keys)
            time_frames(page, asked.frames)


if __name__ == "__main__":
    main()
