"""How long it takes to refuse a file that is over a limit, or at the limit and wrong only at its end."""

import tempfile
import time
from pathlib import Path

from fireteam import htn, posh
from fireteam.bots.combat.model_file import read_model
from fireteam.common.errors import InputError
from fireteam.lab.tournament.file import read_tournament
from fireteam.match.arena_maps import arena_map
from fireteam.posh.check.script_file import load_script
from fireteam.recording import blocks
from fireteam.recording.archive import Archive
from fireteam.training.weapons.samples import read_samples

FACES = ("0 0 0/0 1 0/0 0 1", "0 0 0/0 0 1/1 0 0", "0 0 0/1 0 0/0 1 0", "64 0 0/0 0 64/0 64 0")
BRUSH = "{\n" + "".join(f"( {face.replace('/', ' ) ( ')} ) stone 0 0 0 1 1\n" for face in FACES) + "}\n"
SPAWN = "spawns = [{ at = [0, 0, 0] }]\n"
HOLES = "".join(
    f"{{ min = [{n}, {n}, {n}], max = [{n + 500}, {n + 500}, {n + 500}] }},\n" for n in range(2000)
)
CALLS = "".join(f"(AP a{n} (a{n + 1} a{n + 1}))" for n in range(60))


def check_plan(path: Path) -> None:
    posh.compile_plan(posh.load_plan(path), posh.Registry())


def read_map(path: Path) -> None:
    arena_map(str(path))


READERS = {
    ".lap": check_plan,
    ".script": load_script,
    ".shop": htn.load_domain,
    ".toml": read_map,
    ".tournament": read_tournament,
    ".map": read_map,
    ".bsp": read_map,
    ".ftrec": Archive,
    ".csv": read_samples,
    ".json": read_model,
}
OPENING = blocks.OPENING.pack(blocks.SIGNATURE, blocks.VERSION)
CASES = {
    **{f"five gigabytes{suffix}": None for suffix in READERS},
    "brackets.lap": "(" * 400_000,
    "words.lap": "(" + "a " * 200_000,
    "doubling.lap": f"((DC d (drives ((x a0)))) {CALLS} (AP a60 (DoNothing)))",
    "brackets.script": "[" * 3_000_000,
    "last tick.script": '{"ticks": [' + "{}," * 1_300_000 + "1]}",
    "brackets.shop": "(" * 9_000_000,
    "last bracket.shop": "(" + "(on block1 block2)\n" * 520_000,
    "brackets.toml": "a = " + "[" * 900_000,
    "rows.toml": "spawns = ["
    + "{ at = [0, 0, 0] },\n" * 49_000
    + "]\nboxes = [{ min = [0, 0, 0], max = [9, 9, 9] }]",
    "cuts.toml": f"rooms = [{HOLES}]\n{SPAWN}",
    "floor.toml": f"rooms = [{{ min = [-20000, -20000, 0], max = [20000, 20000, 200] }}]\n{SPAWN}",
    "matches.tournament": 'teams = ["posh", "stock"]\nmatches = 10_000_001',
    "brushes.map": '{ "classname" "worldspawn"\n' + BRUSH * 20_001 + "}",
    "keys.map": "{" + '"" ""' * 3_000_000,
    "blocks.ftrec": OPENING + blocks.pack(b"FRAM", b"\x90") * 500_001,
    "line.csv": "weapon,distance,damage\n" + "x" * 50_000_000,
}


def main() -> None:
    arena_map("depot").level.can_walk((0, 0, 0), (0, 0, 0))  # loading the kernels is not counted
    with tempfile.TemporaryDirectory() as folder:
        for name, content in CASES.items():
            with (path := Path(folder, name)).open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content or OPENING)
                file.truncate(None if content else 5_000_000_000)  # a hole, which takes no room
            started = time.process_time()
            try:
                READERS[path.suffix](path)
            except InputError as error:
                print(f"{time.process_time() - started:5.2f} s  {name}: {error.cause[:80]}", flush=True)
            else:
                raise SystemExit(f"{name} was not refused")
            path.unlink()


if __name__ == "__main__":
    main()
