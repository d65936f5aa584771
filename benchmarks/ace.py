"""`ace` against the best team of each study and against OpenArena's bots, and what each of its methods adds.

    python benchmarks/ace.py arena|openarena|hoang [--mode ctf|dom|tdm] [--jobs N]
    python benchmarks/ace.py openarena --team rush [--seeds N]

Every match is five a side at skill 5, and every seed is played from both sides.
Tuning used seeds from 100 up. The held-out maps were drawn by lot before it began, among those
that work in both worlds and are no variant of a tuning map, and `ace` played none of them until it was done.
"""

import argparse
import re
import shutil
import statistics
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import fireteam as ft
from fireteam.stats import intervals
from fireteam.teams.catalogue import SHIPPED


class Trial(NamedTuple):
    opponent: str
    tuned: tuple[str, ...]
    held_out: tuple[str, ...]
    seeds: int
    minutes: int
    few_seeds: int = 0  # for a team with a part taken out

    @property
    def maps(self):
        return self.tuned + self.held_out


HELD_OUT = {
    "ctf": ("mlctf1beta", "oa_ctf2", "am_lavactfxl", "czest2ctf", "oa_reptctf11"),
    "dom": ("islanddm", "sleekgrinder", "ctf_inyard"),
    "tdm": ("fan", "oa_pvomit", "blitzkrieg3"),
}
ARENA = {
    "ctf": Trial(
        "posh", ("ramparts", "boilerworks", "badlands", "ps37ctf", "oasago1"), HELD_OUT["ctf"], 5, 4, 2
    ),
    "dom": Trial("htn-dynamic", ("depot", "czest1dm"), HELD_OUT["dom"], 10, 2, 2),
    "tdm": Trial("neural", ("crucible", "aggressor"), HELD_OUT["tdm"], 10, 2, 2),
}
OPENARENA = {  # capture the flag was also tuned on oa_ctf4ish and ctf_gate1
    "ctf": Trial("native@5", ("ps37ctf", "oasago1", "oa_bases3"), HELD_OUT["ctf"][:3], 3, 5),
    "dom": Trial("native@5", ("czest1dm", "am_lavaarena", "mlca1"), HELD_OUT["dom"], 2, 2),
}
HOANG_SEEDS = {"ctf": 1, "dom": 4, "tdm": 2}


def tell(match):
    print(match.result.map, match.result.seed, match.side, match.result.score, file=sys.stderr)


def play(team, trial, options, mode, **more):
    settings = {"maps": trial.maps, "seeds": trial.seeds, "minutes": trial.minutes} | more
    series = ft.play_series(team, trial.opponent, mode=mode, jobs=options.jobs, on_result=tell, **settings)
    for warning in series.warnings[:1]:
        print(f"{len(series.warnings)} warnings, the first that {warning}")
    return series


def part(series, keep):
    return ft.Series([match for match in series.matches if keep(match.result)])


def total(series, key, *, ours):
    players = (p for match in series.matches for p in match.result.players if (p.side == match.side) == ours)
    return sum(getattr(player, key) for player in players)


def row(name, series, *more):
    """Tally, share won of all matches and of the decided ones, mean score, mean lead, and frag ratio."""
    scored = statistics.fmean(match.result.score[match.side] for match in series.matches)
    pairs = zip(series.matches[::2], series.matches[1::2], strict=True)
    decided = [[match.lead > 0 for match in pair if match.lead] for pair in pairs]
    cells = (
        name,
        f"{series.wins}-{series.draws}-{series.losses}",
        f"{series.win_rate:.0%}",
        f"{intervals.grouped_share(list(filter(None, decided))):.0%}",
        f"{scored:.1f} : {scored - series.mean_lead.value:.1f}",
        f"{series.mean_lead:+.1f}",
        f"{total(series, 'frags', ours=True) / max(1, total(series, 'frags', ours=False)):.2f}",
        *more,
    )
    print(f"| {' | '.join(cells)} |", flush=True)


def report(series, trial):
    row("all", series)
    row("tuned", part(series, lambda result: result.map in trial.tuned))
    row("held out", part(series, lambda result: result.map in trial.held_out))
    for name in trial.maps:
        row(name, part(series, lambda result, name=name: result.map == name))
    hits = (total(series, "hits", ours=ours) / total(series, "shots", ours=ours) for ours in (True, False))
    seconds = sum(5 * match.result.game_seconds for match in series.matches)
    stuck = total(series, "stuck_seconds", ours=True) / seconds
    print("hit rates {:.0%} and {:.0%};".format(*hits), f"stuck {stuck:.2%}", flush=True)


def variant(folder, *, commander=True, bot=None, weapons=True):
    """A copy of `ace` with parts taken out. `bot` names a shipped team whose bots replace the plans."""
    source = SHIPPED["ace"].path
    copy = Path(shutil.copytree(source.parent, tempfile.mkdtemp(dir=folder), dirs_exist_ok=True))
    text = source.read_text()
    if not commander:
        text = re.sub(r"(?m)^\[modes\.\w+\.commander\][^\n]*\n(.+\n)*", "", text)
    if bot:
        text = re.sub(r"(?m)^plans = .*\n|^\[modes\.\w+\.variables\][^\n]*\n(.+\n)*", "", text)
        text = re.sub(r"(?m)^domain = ", f"bot = '{SHIPPED[bot].path.as_posix()}'\ndomain = ", text)
    if not weapons:
        text = re.sub(r"(?m)^weapons = .*\n", "", text)
    (copy / source.name).write_text(text)
    return copy / source.name


def arena(options, folder):
    played = {}
    for mode, trial in chosen(ARENA, options):
        played[mode] = play("ace", trial, options, mode)
        report(played[mode], trial)
    for mode, trial in chosen(ARENA, options):
        take_out(played[mode], trial._replace(seeds=trial.few_seeds), options, mode, folder)


def take_out(series, trial, options, mode, folder):
    """The last column is the change in the lead, on the same maps and seeds."""
    whole = part(series, lambda result: result.seed < trial.seeds)
    row("whole", whole)
    for name, team in (
        ("no commander", variant(folder, commander=False)),
        ("no plans", variant(folder, bot="dom-improved")),
        ("no learned weapons", variant(folder, weapons=False)),
    ):
        less = play(team, trial, options, mode)
        changes = [a.lead - b.lead for a, b in zip(less.matches, whole.matches, strict=True)]
        pairs = [(red + blue) / 2 for red, blue in zip(changes[::2], changes[1::2], strict=True)]
        row(name, less, f"{intervals.mean(pairs):+.1f}")


def openarena(options, folder):
    for mode, trial in chosen(OPENARENA, options):
        seeds = options.seeds or trial.seeds
        report(play(options.team, trial, options, mode, world="openarena", seeds=seeds), trial)


def hoang(options, folder):
    """His conjecture: a commander over the game's own bots would beat those bots."""
    team = variant(folder, bot="stock", weapons=False)
    for mode, trial in chosen(ARENA, options):
        against_stock = trial._replace(opponent="stock", seeds=HOANG_SEEDS[mode])
        row("commanded", play(team, against_stock, options, mode))


def chosen(trials, options):
    for mode in options.mode or trials:
        if mode in trials:
            print(f"\n{mode}", flush=True)
            yield mode, trials[mode]


def main():
    parts = {each.__name__: each for each in (arena, openarena, hoang)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=parts)
    parser.add_argument("--mode", choices=ARENA, action="append", help="only these")
    parser.add_argument("--team", default="ace", help="in OpenArena")
    parser.add_argument("--seeds", type=int, help="in OpenArena, counted from 0")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        parts[options.part](options, folder)


if __name__ == "__main__":
    main()
