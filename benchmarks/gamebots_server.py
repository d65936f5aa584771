"""Does the GameBots server hold 32 clients in real time, and on how much of a core?

    python benchmarks/gamebots_server.py [--clients 32] [--seconds 60] [--mode dm] [--map crucible]

The clients run in a second process. Each roams the graph and shoots at whoever it sees, and sends a MOVE for
every UPD, which is more than Pogamut's bots do. Run it on a quiet machine: only the CPU figure survives load.
"""

import argparse
import asyncio
import itertools
import math
import multiprocessing
import random
import re
import statistics
import time
from concurrent.futures import ProcessPoolExecutor

WARM_UP = 3.0  # seconds


def values(line):
    return dict(re.findall(r"\{(\w+) ([^}]*)\}", line))


async def play(number, port, seconds):
    """Gives the real and the game time of each batch on the beat, the bytes read, and the deaths."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"READY\r\nINIT {{Name c{number}}} {{Team {number % 2}}} {{DesiredSkill 5}}\r\n".encode())
    dice, points, path, enemy, team = random.Random(number), [], [], None, ""
    batches, size, deaths, began = [], 0, 0, time.monotonic()
    while (now := time.monotonic() - began) < WARM_UP + seconds:
        line = (await reader.readline()).decode()
        name, answer = line.partition(" ")[0].strip(), ""
        size += len(line) * (now > WARM_UP)
        if name == "UPD" and path:
            here, there = (tuple(map(float, text.split(","))) for text in (values(line)["Loc"], path[0]))
            answer = f"MOVE {{FirstLocation {path.pop(0) if math.dist(here, there) < 60 else path[0]}}}"
        elif name == "NAV" and "Location" in line:
            points.append(values(line)["Id"])
        elif name == "IPTH":
            path.append(values(line)["Location"])
        elif name == "SLF":
            team = values(line)["Team"]
        elif name == "PLR" and (team == "255" or values(line)["Team"] != team):
            enemy = values(line)["Id"]
        elif name in ("DIE", "WAL"):
            path, deaths = [], deaths + (name == "DIE")
        elif name == "END":
            answer, enemy = f"SHOOT {{Target {enemy}}}" if enemy else "STOPSHOOT", None
            answer += "" if path else f"\r\nGETPATH {{Target {dice.choice(points)}}}"
            if now > WARM_UP:
                batches.append((now, float(values(line)["Time"])))
        if answer:
            writer.write(answer.encode() + b"\r\n")
    writer.close()
    return batches, size, deaths


def run_clients(count, port, seconds):
    async def everybody():
        return await asyncio.gather(*(play(number, port, seconds) for number in range(count)))

    return asyncio.run(everybody())


def main():
    import fireteam as ft

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--mode", default="dm")
    parser.add_argument("--map", default="crucible")
    options = parser.parse_args()
    with (
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
        ft.serve(mode=options.mode, map=options.map, port=0, control_port=0) as server,
    ):
        pool.submit(int).result()
        cpu = time.process_time()
        results = pool.submit(run_clients, options.clients, server.port, options.seconds).result()
        cpu = time.process_time() - cpu
    first, first_game = min(min(it[0]) for it in results)
    last, last_game = max(max(it[0]) for it in results)
    pace = (last_game - first_game) / (last - first)
    pairs = [pair for batches, _, _ in results for pair in itertools.pairwise(batches)]
    gaps = [b[0] - a[0] for a, b in pairs if abs(b[1] - a[1] - 0.25) < 0.01]  # not across a death
    print(
        f"{options.clients} clients, {options.mode} on {options.map}, {sum(it[2] for it in results)} deaths"
    )
    print(f"game clock: {pace:.3f} s a second (1.1 is real time)")
    print(f"batches to a living client: {1 / statistics.mean(gaps):.2f} a second")
    print(f"between batches: 99% within {statistics.quantiles(gaps, n=100)[-1] * 1000:.0f} ms")
    print(f"server: {cpu / ((WARM_UP + options.seconds) * pace / 1.1):.0%} of a core at real time")
    print(f"sent: {sum(it[1] for it in results) / options.seconds / 1e6:.2f} MB a second")


if __name__ == "__main__":
    main()
