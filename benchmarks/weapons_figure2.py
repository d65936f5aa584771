"""The weapon paper's figure 2 as a table: the weapons study, with fewer hits to learn from.

python benchmarks/weapons_figure2.py DIR [--hits N] [--seeds N] [--jobs N]
"""

import argparse
from pathlib import Path

from fireteam.lab.report.page import Table, render
from fireteam.studies import weapons
from fireteam.studies.study import Request

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--hits", type=int, default=1_000)
    parser.add_argument("--seeds", type=int)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    request = Request(folder=options.folder, seeds=options.seeds, jobs=options.jobs)
    study = weapons.experiment(request, weapons.SETTINGS["arena", False]._replace(hits=options.hits))
    (options.folder / "figure2.html").write_bytes(render(study.title, study.subtitle, "", study.sections))
    (table,) = (block for block in study.sections[0].blocks if isinstance(block, Table))
    print(f"| {' | '.join(table.columns)} |\n|{'---|' * len(table.columns)}")
    for enemy, *cells in table.rows:
        print(f"| `{enemy}` | {' | '.join(f'{cell.text} ({cell.detail})' for cell in cells)} |")
    for verdict in study.verdicts:
        print(f"{verdict.claim}: {verdict.outcome}. {verdict.ours}")
