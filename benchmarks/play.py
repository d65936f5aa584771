"""How well a person's seat keeps up, in the default match of 5 against 5. It takes about 40 seconds.

    python benchmarks/play.py [--keys 60] [--frames 100]

Headless Chromium plays. There is no graphics card, and drawing by software would take every core. So the
window is small, and while keys are timed the page's script runs in full but its WebGL draw calls do nothing.
Frames are then timed with everything drawn, and with ten players and every item in the scene.
"""

import argparse
import contextlib
import json
import os
import random
import shutil
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from fireteam.running.live.messages import MatchRequest
from fireteam.studio.run.matches import matches_of
from fireteam.studio.server import serving

FLAGS = ["--disable-background-networking", "--disable-component-update", "--use-angle=swiftshader"]
FLAGS += ["--enable-unsafe-swiftshader", "--disable-gpu-compositing", "--disable-accelerated-2d-canvas"]
WINDOW = {"width": 160, "height": 140}

# A weapon's key is timed until the page is told that the server has taken it, so the way back counts too.
INSTRUMENT = """async () => {
  const game = (window.game = (await import("/static/play/view.js")).shown);
  const [hear, draw] = [game.hear.bind(game), game.draw.bind(game)];
  window.times = {keys: [], sights: [], frames: []};
  game.picture.renderer.painter.gl.drawArrays = () => {};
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
    if (window.crowd && message.kit) crowd(message.frame);
    hear(message);
    times.sights.push(performance.now() - began);
  };
  game.draw = (now) => {
    const began = performance.now();
    draw(now);
    times.frames.push(performance.now() - began);
  };
}"""
CROWD = """() => {
  window.crowd = (frame) => {
    const [, [x, y, z], ...rest] = frame[1][0];
    const others = game.known.head.roster.filter((seat) => seat !== game.known.own);
    const place = (n) => [x + 200 * Math.cos(n), y + 200 * Math.sin(n), z];
    frame[1] = [frame[1][0], ...others.map(({id}, n) => [id, place(n), ...rest])];
    frame[3] = []; // the empty spots
  };
}"""
DRAW_ROUND = """(count) => {
  for (let n = 0; n < count; n++) {
    game.input.yaw = (2 * Math.PI * n) / count - Math.PI;
    game.draw(performance.now());
  }
}"""


def spread(times):
    return f"median {np.median(times):.1f}, 95% {np.percentile(times, 95):.1f}, worst {max(times):.1f} ms"


def cpu_seconds():
    """Of the studio, which is this process, and of the match's."""
    own = psutil.Process()
    children = [each for each in own.children(recursive=True) if each.exe() == own.exe()]
    return np.array([sum(own.cpu_times()[:2]), sum(sum(each.cpu_times()[:2]) for each in children)])


def time_socket(studio, file, count):
    """The same keys with no browser, which tells the server's part."""
    dice, times = random.Random(0), []
    with connect(f"{studio.url.replace('http', 'ws')}api/play/seat?file={file}", proxy=None) as socket:

        def kits():
            news = json.loads(socket.recv(60))
            socket.send('{"type": "ready"}')
            return [each["kit"] for each in news if "kit" in each]

        socket.send('{"type": "presence", "present": true}')
        for press in range(count):
            while not (latest := kits()) or not latest[-1]:
                pass
            time.sleep(dice.uniform(0, 0.05))  # anywhere within a step
            kit = latest[-1]
            name, began = next(each for each in kit["ammo"] if each != kit["next_weapon"]), time.monotonic()
            socket.send(json.dumps({"type": "deed", "kind": "switch", "name": name}))
            while kit and kit["next_weapon"] != name:
                kit = [kit, *kits()][-1]
            if kit and press:  # it was not killed meanwhile, and the match was under way
                times.append((time.monotonic() - began) * 1000)
    print(f"input to server and back, with no browser: {spread(times)}, of {len(times)}")


def time_keys(page, count):
    dice, clock = random.Random(0), lambda: page.evaluate("[game.known.frame.time, performance.now() / 1000]")
    began, spent = np.array(clock()), cpu_seconds()
    for press in range(count):
        page.keyboard.press("12"[press % 2])
        time.sleep(dice.uniform(0.2, 0.3))
    (game, real), (studio, match) = clock() - began, cpu_seconds() - spent
    keys = page.evaluate("times.keys")
    print(f"key to server and back (target 100 ms): {spread(keys)}, of {len(keys)} keys")
    print(
        f"share of a core (target 0.5): match {match / real:.2f}, studio and this script {studio / real:.2f};"
        f" {game:.1f} s of game in {real:.1f} s"
    )


def time_frames(page, count):
    page.evaluate(CROWD)
    page.wait_for_function("() => game.known.frame.players.length === 10", polling=50)
    print(f"CPU of the page's thread for a frame: mean {cpu_of_frame(page, 100):.1f} ms")
    page.evaluate("delete game.picture.renderer.painter.gl.drawArrays")
    page.mouse.down()
    page.evaluate("times.sights.length = times.frames.length = 0")
    page.wait_for_function(f"() => times.frames.length >= {count}", polling=200)
    times = page.evaluate("times")
    print(f"script of a frame (target 8 ms): {spread(times['frames'])}")
    print(f"script of a sight, 20 a second: {spread(times['sights'])}")


def cpu_of_frame(page, count):
    """In milliseconds, without the draw calls. A busy machine disturbs it less than an elapsed time."""
    tab = page.context.new_cdp_session(page)
    tab.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        metrics = tab.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    page.evaluate(DRAW_ROUND, count)  # so that it is compiled, as it soon is in play
    before = spent()
    page.evaluate(DRAW_ROUND, count)
    return (spent() - before) / count * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--keys", type=int, default=60)
    parser.add_argument("--frames", type=int, default=100)
    asked = parser.parse_args()
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    print(f"load average before: {os.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder), 0) as studio:
        showing = matches_of(studio.app).start(MatchRequest(folder=folder, record="", person="red"))
        while showing.match.status.phase == "starting":
            time.sleep(0.1)
        time_socket(studio, showing.file, asked.keys)
        with (
            sync_playwright() as playwright,
            contextlib.closing(playwright.chromium.launch(executable_path=found, args=FLAGS)) as browser,
        ):
            page = browser.new_page(viewport=WINDOW)
            page.set_default_timeout(180_000)
            page.goto(studio.link("play", file=showing.file))
            page.get_by_role("button", name="Resume").press("Enter")
            page.evaluate(INSTRUMENT)
            page.wait_for_function("() => game.standing.phase === 'playing'")
            page.keyboard.press("c")
            time_keys(page, asked.keys)
            time_frames(page, asked.frames)


if __name__ == "__main__":
    main()
