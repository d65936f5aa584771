"""`ace` against its earlier self, the studies' best teams and OpenArena's bots, and what each method adds.

    python benchmarks/ace.py ctf|dom|tdm|outnumbered [--map NAME]... [--seeds N] [--jobs N]
    python benchmarks/ace.py openarena-ctf|openarena-dom [--team TEAM]
    python benchmarks/ace.py no-commander|no-plans|no-learning [--map NAME]... [--seeds N]
    python benchmarks/ace.py hoang-ctf|hoang-dom|hoang-tdm

Every match is at skill 5, and every seed is played from both sides. Tuning used seeds from 100 up.
The held-out maps were drawn by lot before any tuning, among those that work in both worlds and are no variant
of a tuning map. Only this benchmark plays them.
"""

import argparse
import io
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import zipfile
from functools import partial
from pathlib import Path
from typing import NamedTuple

import fireteam as ft
from fireteam.stats import intervals
from fireteam.teams.catalogue import SHIPPED

EARLIER = "1d14c81"
HELD_OUT = {
    "ctf": ("mlctf1beta", "oa_ctf2", "am_lavactfxl", "czest2ctf", "oa_reptctf11"),
    "dom": ("islanddm", "sleekgrinder", "ctf_inyard"),
    "tdm": ("fan", "oa_pvomit", "blitzkrieg3"),
}
# Tuning also used oa_ctf4ish, ctf_gate1, mlca1, am_lavaarena, ctf_compromise and hydronex2.
MAPS = {
    "ctf": ("ramparts", "boilerworks", "badlands", "ps37ctf", "oasago1", *HELD_OUT["ctf"]),
    "dom": ("depot", "czest1dm", *HELD_OUT["dom"]),
    "tdm": ("crucible", "aggressor", *HELD_OUT["tdm"]),
}
OPENARENA_MAPS = {
    "ctf": ("ps37ctf", "oasago1", "oa_bases3", *HELD_OUT["ctf"][:3]),
    "dom": ("czest1dm", "am_lavaarena", "mlca1", *HELD_OUT["dom"]),
}


def earlier(folder):
    """The files of an earlier `ace`, from the repository's history."""
    command = "git", "archive", "--format=zip", f"{EARLIER}:src/fireteam/teams/ace"
    archive = subprocess.run(command, cwd=Path(__file__).parents[1], check=True, stdout=subprocess.PIPE)
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return Path(folder, "team.toml")


def variant(folder, *, commander=True, bot=None, learning=True):
    """A copy of `ace` with parts taken out. `bot` names a shipped team whose bots replace the plans."""
    source = SHIPPED["ace"].path
    copy = Path(shutil.copytree(source.parent, folder, dirs_exist_ok=True))
    text = source.read_text()
    if not commander:
        text = re.sub(r"(?m)^\[modes\.\w+\.commander\][^\n]*\n(.+\n)*", "", text)
    if bot:
        text = re.sub(r"(?m)^plans = .*\n|^\[modes\.\w+\.variables\][^\n]*\n(.+\n)*", "", text)
        text = re.sub(r"(?m)^domain = ", f"bot = '{SHIPPED[bot].path.as_posix()}'\ndomain = ", text)
    if not learning:
        text = re.sub(r"(?m)^weapons = .*\n", "", text)
        domain = copy / "ctf.shop"
        domain.write_text(re.sub(r"(?m)^ +as-good-as-home .*\n", "", domain.read_text()))
    (copy / source.name).write_text(text)
    return copy / source.name


class Trial(NamedTuple):
    team: object  # a name, or a function that writes a team into a folder
    opponent: object
    mode: str
    seeds: int = 1
    settings: tuple = ()


def in_openarena(mode, seeds, **settings):
    settings |= {"world": "openarena", "maps": OPENARENA_MAPS[mode]}
    return Trial("ace", "native@5", mode, seeds, tuple(settings.items()))


COMMANDED_STOCK = partial(variant, bot="stock", learning=False)
TRIALS = {
    "ctf": Trial("ace", earlier, "ctf"),
    "dom": Trial("ace", "htn-dynamic", "dom"),
    "tdm": Trial("ace", "neural", "tdm"),
    "outnumbered": in_openarena("ctf", 1, size=(3, 5)),
    "openarena-ctf": in_openarena("ctf", 3, minutes=5),
    "openarena-dom": in_openarena("dom", 2, minutes=2),
    "no-commander": Trial("ace", partial(variant, commander=False), "ctf"),
    "no-plans": Trial("ace", partial(variant, bot="dom-improved"), "ctf"),
    "no-learning": Trial("ace", partial(variant, learning=False), "ctf"),
    # Hoang's conjecture: a commander over the game's own bots would beat those bots.
    "hoang-ctf": Trial(COMMANDED_STOCK, "stock", "ctf", 1, (("minutes", 4),)),
    "hoang-dom": Trial(COMMANDED_STOCK, "stock", "dom", 4, (("minutes", 2),)),
    "hoang-tdm": Trial(COMMANDED_STOCK, "stock", "tdm", 2, (("minutes", 2),)),
}


def tell(match):
    print(match.result.map, match.result.seed, match.side, match.result.score, file=sys.stderr)


def play(trial, **more):
    settings = {"maps": MAPS[trial.mode], "minutes": 10} | dict(trial.settings) | more
    with tempfile.TemporaryDirectory() as folder:
        teams = (each(folder) if callable(each) else each for each in (trial.team, trial.opponent))
        return ft.play_series(*teams, mode=trial.mode, account=True, on_result=tell, **settings)


def row(name, matches):
    """The record, the share won of the decided matches, the mean score and the mean lead."""
    series = ft.Series(matches)
    scored = statistics.fmean(match.result.score[match.side] for match in matches)
    pairs = zip(matches[::2], matches[1::2], strict=True)
    decided = list(filter(None, ([match.lead > 0 for match in pair if match.lead] for pair in pairs)))
    cells = (
        name,
        f"{series.wins}-{series.draws}-{series.losses}",
        f"{intervals.grouped_share(decided):.0%}" if decided else "",
        f"{scored:.1f} : {scored - series.mean_lead.value:.1f}",
        intervals.spell(series.mean_lead, "+.1f"),
    )
    print(f"| {' | '.join(cells)} |", flush=True)


def report(series, mode):
    row("all", series.matches)
    if held_out := [match for match in series.matches if match.result.map in HELD_OUT[mode]]:
        row("held out", held_out)
    for name in dict.fromkeys(match.result.map for match in series.matches):
        row(name, [match for match in series.matches if match.result.map == name])
    print(series.account, *series.warnings[:1], sep="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("trial", choices=TRIALS)
    parser.add_argument("--team", help="in place of ace")
    parser.add_argument("--map", action="append", help="only these")
    parser.add_argument("--seeds", type=int, help="counted from 0")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    trial = TRIALS[options.trial]
    trial = trial._replace(team=options.team or trial.team)
    maps = {"maps": options.map} if options.map else {}
    report(play(trial, seeds=options.seeds or trial.seeds, jobs=options.jobs, **maps), trial.mode)


if __name__ == "__main__":
    main()
