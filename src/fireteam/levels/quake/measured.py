"""Where a lone bot was measured to get about. `benchmarks/openarena_maps.py` writes the table."""

import csv
from pathlib import Path

from fireteam.common.files import write_file

WORLDS = ("arena", "openarena")
MEASURED_MODES = ("ctf", "dom", "dm")

# For each map and trial ("arena ctf"), the game seconds that the bot needed; None where it failed.
Measured = dict[str, dict[str, int | None]]

_FILE = Path(__file__).with_name("measured.csv")
_TRIALS = [f"{world} {mode}" for world in WORLDS for mode in MEASURED_MODES]
_FAILED = "failed"


def load_measured() -> Measured:
    rows = csv.DictReader(_FILE.read_text(encoding="utf-8").splitlines())
    return {
        row["map"]: {
            trial: None if row[trial] == _FAILED else int(row[trial]) for trial in _TRIALS if row[trial]
        }
        for row in rows
    }


def save_measured(table: Measured) -> None:
    rows = [["map", *_TRIALS]]
    for name, results in sorted(table.items()):
        cells = (results.get(trial, "") for trial in _TRIALS)
        rows.append([name, *(_FAILED if cell is None else str(cell) for cell in cells)])
    write_file(_FILE, "".join(",".join(row) + "\n" for row in rows))
