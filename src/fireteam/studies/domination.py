"""Hoang's two experiments: HTN strategies against bots that do not coordinate."""

import itertools
from collections.abc import Iterator, Sequence

from fireteam.game.settings import SIDES
from fireteam.lab.report.charts import COLOURS, RULE, finish, new_axes, score_over_time
from fireteam.lab.report.formatting import RECORD_COLUMNS, mean_score, record_cells, tally
from fireteam.lab.report.page import Block, Cell, Fold, Gallery, Line, Note, Picture, Section, Table
from fireteam.lab.results.rows import Entry, Tournament
from fireteam.lab.results.team_records import Game, Record
from fireteam.studies.evidence import beats, mean_lead, record_of, singly, summary, win_share
from fireteam.studies.study import Request, Study, Verdict
from fireteam.worlds.catalogue import capabilities_of

OPTIONS = ("seeds",)

Pair = tuple[str, str]  # a team and its opponent

JAVABOT, DYNAMIC = "javabot", "hoang-dynamic"
STANDARD, IMPROVED = HARDER = "dom-standard", "dom-improved"
EAGER = "htn-dynamic-eager"  # as it ships: it also plans as soon as something changes
# With the number of the thesis's figure against its standard team; the next is against the improved one.
_PATROLS = {"hoang-half": ("Control Half Plus One Points", 9), "hoang-all": ("Control All Points", 11)}
_FIRST = [(team, JAVABOT) for team in _PATROLS]
_FURTHER_FIRST = [
    *itertools.product(HARDER, [JAVABOT]),
    (IMPROVED, STANDARD),
    *itertools.product([*_PATROLS, "htn-half", "htn-all"], HARDER),
]
_FURTHER_SECOND = [*itertools.product([DYNAMIC], HARDER), ("htn-dynamic", IMPROVED), (EAGER, IMPROVED)]

# The thesis's two sets of 15 games, with the HTN team's score first.
_SETS = (
    "100:70 100:65 100:48 98:100 100:62 98:100 100:54 100:98 "
    "98:100 100:79 100:54 100:75 100:47 100:74 100:75",
    "100:86 100:48 100:73 100:52 100:67 99:100 100:70 100:81 "
    "100:69 100:77 100:80 100:79 100:82 100:66 100:89",
)
THESIS = Record(
    [
        Game("thesis", JAVABOT, f"set {number}", "Stalwart", 5, game, int(scored), int(conceded))
        for number, line in enumerate(_SETS, 1)
        for game, (scored, conceded) in enumerate(score.split(":") for score in line.split())
    ]
)

_MAPS = {"arena": "depot", "openarena": "czest1dm"}
_ON_WORLD = {
    "arena": "The game is Fireteam's arena, with UT99's scoring and UT2004's weapons, on our own map "
    "depot in place of Dom-Stalwart.",
    "openarena": "The game is OpenArena, where points pay 2.5 times as fast, on czest1dm in place of "
    "Dom-Stalwart.",
}
_ON_BOTS = (
    f"{JAVABOT} stands for the thesis's improved bot, on both sides. It decides as CMU_JBot does, without "
    "the four bugs, but it runs and aims with our body, at skill 5."
)
_ON_ORDERS = "The thesis describes its strategies only in words, so the choice of bot for a point is ours."
_ON_FURTHER = (
    f"The thesis did not play these. {STANDARD} and {IMPROVED} are our own, far stronger bots. The htn- "
    f"teams are {IMPROVED} under our own orders, which patrol, guard and explore until they are replaced."
)


def run(request: Request) -> Study:
    seeds = range(request.seeds or (2 if request.quick else 15))
    hurried = request.quick and capabilities_of(request.world).real_game

    def play(part: str, title: str, pairs: Sequence[Pair], limit: int) -> dict[Pair, Record]:
        settings = dict(world=request.world, mode="dom", size=2, score_limit=limit, points_known=False)
        tournament = Tournament(
            title=title,
            entries=list(map(_entry, dict.fromkeys(name for pair in pairs for name in pair))),
            pairs=pairs,
            maps=[_MAPS[request.world]],
            seeds=seeds[: request.seeds or 1] if hurried else seeds,
            settings=settings | ({"minutes": 1} if hurried else {}),
        )
        rows = request.play(part, tournament)
        return {pair: record_of(pair[0], rows).where(opponent=pair[1]) for pair in pairs}

    further_first, further_second = ([], []) if request.quick else (_FURTHER_FIRST, _FURTHER_SECOND)
    first = play("first", "First phase, to 50 points", [*_FIRST, *further_first], 50)
    second = play("second", "Second phase, to 100 points", [(DYNAMIC, JAVABOT), *further_second], 100)
    departures = f"{_ON_WORLD[request.world]} {_ON_BOTS}"
    if hurried:
        departures += " This quick run stops each match after a minute."
    sections = [_first_phase(first, departures), _second_phase(second[DYNAMIC, JAVABOT], departures)]
    if not request.quick:
        sections.append(_further(first, second))
    matches = sum(part.matches for part in request.parts.values())
    return Study(
        "Domination under an HTN commander",
        f"After Hai Hoang, Planning to Coordinate (2005) · {matches} matches, 2v2, in {request.world}",
        departures,
        list(_verdicts(first, second[DYNAMIC, JAVABOT], whole=not hurried)),
        sections,
    )


def _entry(name: str) -> Entry:
    """The thesis's planner runs every 8 seconds and at no other time (§4.5), as the hoang- teams' does."""
    if name == EAGER:
        return Entry(name, "htn-dynamic")
    return Entry(name, name, {"interval": 8, "replan_on": ""} if name.startswith("htn-") else {})


def _verdicts(first: dict[Pair, Record], second: Record, *, whole: bool) -> Iterator[Verdict]:
    """The thesis's measure is winning. Its own share judges ours only where the matches were `whole`."""
    for team, (strategy, figure) in _PATROLS.items():
        paper = "§7 says so of the HTN teams in general; figure {} is missing from our copy".format
        yield Verdict(
            f"{strategy} beats the standard team",
            "not tested",
            paper(figure),
            "Not played, since we have no bot with the standard team's four bugs",
        )
        pairs = first[team, JAVABOT].pairs
        yield Verdict(
            f"{strategy} beats the improved team", beats(pairs), paper(figure + 1), summary(pairs), _ON_ORDERS
        )
    yield Verdict(
        "Dynamic Domination beats the improved team",
        beats(second.pairs, singly(THESIS) if whole else ()),
        f"§6.2: {summary(singly(THESIS), intervals=False)}",
        summary(second.pairs),
        _ON_ORDERS,
    )


def _table(records: dict[Pair, Record], pairs: Sequence[Pair]) -> Table:
    rows = [[*pair, *record_cells(records[pair])] for pair in pairs]
    return Table(["Team", "Against", *RECORD_COLUMNS], rows, layout="ll")


def _first_phase(records: dict[Pair, Record], departures: str) -> Section:
    charts = [
        score_over_time(record, (team, JAVABOT), f"In place of figure {figure + 1}: {team} against {JAVABOT}")
        for team, (_, figure) in _PATROLS.items()
        if (record := records[team, JAVABOT])
    ]
    blocks: list[Block] = [
        "Two against two, to 50 points. The bots must find the points. The planner runs every 8 seconds, and "
        "its only order sends a bot to a point, after which the bot decides for itself.",
        Note(
            "The paper's numbers are missing.",
            "It gives these results only as figures 9 to 12, of which our copy has the captions and not the "
            "pictures. So there is nothing to set beside ours but its general statement that the HTN teams "
            "beat both opponents.",
        ),
        Note("Our setting.", f"{departures} {_ON_ORDERS} The paper averages 5 runs."),
        _table(records, _FIRST),
        "Mean score over time, with 95% bands. A match that has ended keeps its last score.",
        Gallery(charts),
    ]
    return Section("First phase", blocks)


def _second_phase(ours: Record, departures: str) -> Section:
    rate, lead = Cell.of(win_share(singly(THESIS)), ".0%"), Cell.of(mean_lead(singly(THESIS)), "+.1f")
    rows: list[Line] = [
        ["Here", *record_cells(ours)],
        ["Thesis", tally(THESIS), rate, mean_score(THESIS), lead],
    ]
    sets = [*(ours.where(side=side) for side in SIDES), *THESIS.by(lambda game: game.side).values()]
    scores = [{game.seed: f"{game.scored} : {game.conceded}" for game in each.games} for each in sets]
    seeds = sorted({seed for each in scores for seed in each})
    games = [[str(seed + 1), *(each.get(seed, "") for each in scores)] for seed in seeds]
    games.append(["Mean", *map(mean_score, sets)])
    columns = ["Game", "Here, as red", "Here, as blue", "Thesis, table 1", "Thesis, table 2"]
    blocks: list[Block] = [
        f"{DYNAMIC} against {JAVABOT}, two against two, to 100 points. The planner runs every 8 seconds.",
        Note("Our setting.", f"{departures} {_ON_ORDERS}"),
        Table(["", *RECORD_COLUMNS], rows),
        Gallery(
            [score_over_time(ours, (DYNAMIC, JAVABOT), "Mean score over time"), _leads(ours)] if ours else []
        ),
        Fold("Every game, as in the paper's figure 13", [Table(columns, games)], open=len(games) < 20),
    ]
    return Section("Second phase", blocks)


def _further(first: dict[Pair, Record], second: dict[Pair, Record]) -> Section:
    blocks: list[Block] = [
        _ON_FURTHER,
        "To 50 points. The first three rows have no planner.",
        _table(first, _FURTHER_FIRST),
        f"To 100 points. {EAGER} also plans as soon as something changes.",
        _table(second, _FURTHER_SECOND),
    ]
    return Section("Harder opponents", blocks)


def _leads(ours: Record) -> Picture:
    axes = new_axes("percent of games, from the worst", "final lead")
    for record, colour in ((ours, COLOURS[0]), (THESIS, COLOURS[3])):
        leads = sorted(game.lead for game in record.games)
        places = [100 * (rank + 0.5) / len(leads) for rank in range(len(leads))]
        axes.plot(places, leads, "o-", color=colour, markersize=3.5, linewidth=1)
    axes.axhline(0, color=RULE, linewidth=1)
    return finish(axes, "The HTN team's lead at the end of each game", ["here", "thesis"])
