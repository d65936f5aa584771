"""The default match beside ViZDoom, in game seconds per CPU second on one core.

    python benchmarks/match_speed.py [--rounds 3]

Each run has a process of its own, and the two take turns so that both meet the same load. ViZDoom's figure
covers play only, in Python and in the engine.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

DOOM_SECONDS = 600
DOOM_TICS = 35  # a second
FRAME_SKIP = 8


def run(command, **options):
    """The command's output, its CPU seconds and its peak memory in MB."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command} failed")
    return output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def fireteam(*arguments):
    output, cpu, megabytes = run([sys.executable, "-m", "fireteam", "match", "--json", *arguments])
    result = json.loads(output)
    return result["game_seconds"] / cpu, result["game_seconds"] / result["cpu_seconds"], megabytes


def vizdoom():
    with tempfile.TemporaryDirectory() as folder:  # it writes its settings where it runs
        command = [sys.executable, str(Path(__file__).resolve()), "--doom"]
        (_, idle, _), (_, cpu, _) = (run([*command, str(n)], cwd=folder) for n in (0, DOOM_SECONDS))
    return DOOM_SECONDS / (cpu - idle)


def play_doom(seconds):
    import random

    import vizdoom

    game = vizdoom.DoomGame()
    game.load_config(str(Path(vizdoom.scenarios_path) / "cig.cfg"))
    game.set_doom_map("map01")
    game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
    game.set_window_visible(False)
    game.set_mode(vizdoom.Mode.PLAYER)
    game.add_game_args("-host 1 -deathmatch +timelimit 0 +sv_forcerespawn 1 +sv_noautoaim 1 +viz_nocheat 1")
    game.set_episode_timeout(0)
    game.init()
    for _ in range(9):
        game.send_game_command("addbot")
    dice, buttons = random.Random(0), game.get_available_buttons_size()
    while game.get_episode_time() < seconds * DOOM_TICS:
        game.get_state()
        game.make_action([dice.randint(0, 1) for _ in range(buttons)], FRAME_SKIP)
        if game.is_player_dead():
            game.respawn_player()
    players = game.get_server_state().player_count
    game.close()
    assert not seconds or players == 10, f"{players} players"
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime > 0, "the engine's time was not counted"


def cpu_seconds(*arguments, **options):
    return run([sys.executable, "-m", "fireteam", *arguments], **options)[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--first-run", action="store_true", help="also time a match with an empty cache")
    parser.add_argument("--doom", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.doom is not None:
        return play_doom(options.doom)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode, as ViZDoom does
    fireteam("--minutes", "1")
    rounds = [(*fireteam("--seed", str(seed)), vizdoom()) for seed in range(options.rounds)]
    ours, playing, megabytes, theirs = zip(*rounds, strict=True)
    for name, rates in (
        ("Fireteam, whole command", ours),
        ("Fireteam, play only", playing),
        ("ViZDoom, play only", theirs),
    ):
        print(
            f"{name}: {statistics.median(rates):.0f} game s per CPU s ({min(rates):.0f} to {max(rates):.0f})"
        )
    for name, rates in (("play only", playing), ("whole command", ours)):
        times = [rate / other for rate, other in zip(rates, theirs, strict=True)]
        spread = f"{min(times):.2f} to {max(times):.2f}"
        print(f"Times ViZDoom's rate, {name}: {statistics.median(times):.2f} ({spread})")
    print(f"Peak memory of a match: {max(megabytes):.0f} MB")
    print(
        f"A match of one tick: {min(cpu_seconds('match', '--minutes', '0.004') for _ in range(3)):.2f} CPU s"
    )
    print(f"--help: {min(cpu_seconds('--help') for _ in range(3)):.2f} CPU s")
    if options.first_run:
        with tempfile.TemporaryDirectory() as cache:
            began = time.perf_counter()
            seconds = cpu_seconds("match", env=os.environ | {"FIRETEAM_CACHE": cache})
        print(f"The very first match: {time.perf_counter() - began:.0f} s, and {seconds:.0f} CPU s")
    return None


if __name__ == "__main__":
    main()
