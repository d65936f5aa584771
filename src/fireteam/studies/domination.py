"""Hoang's two experiments: HTN strategies against bots that do not coordinate."""

from collections.abc import Sequence

from fireteam.game.settings import SIDES
from fireteam.lab import intervals
from fireteam.lab.report.charts import COLOURS, finish, new_axes, score_over_time
from fireteam.lab.report.page import Block, Cell, Fold, Gallery, Note, Picture, Section, Table
from fireteam.lab.report.verdicts import RECORD_COLUMNS, record_cells, tally
from fireteam.lab.statistics.records import Game, Record
from fireteam.lab.tournament.rows import Entry, Row, Tournament
from fireteam.studies.evidence import record_of, summary
from fireteam.studies.shape import Request, Study, Verdict, above_zero

OPTIONS = ("seeds",)

STANDARD, IMPROVED, DYNAMIC = "dom-standard", "dom-improved", "htn-dynamic"
_STRATEGIES = {"htn-half": "Control Half Plus One Points", "htn-all": "Control All Points"}
_FIRST = [(team, opponent) for team in _STRATEGIES for opponent in (STANDARD, IMPROVED)]  # figures 9 to 12

# The thesis's two sets of 15 games, with the HTN team's score first.
_SETS = (
    "100:70 100:65 100:48 98:100 100:62 98:100 100:54 100:98 "
    "98:100 100:79 100:54 100:75 100:47 100:74 100:75",
    "100:86 100:48 100:73 100:52 100:67 99:100 100:70 100:81 "
    "100:69 100:77 100:80 100:79 100:82 100:66 100:89",
)
THESIS = Record(
    [
        Game("thesis", IMPROVED, f"set {number}", "Stalwart", 5, game, int(scored), int(conceded))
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
    "Both opponents are written from the thesis's description, without the Javabot's faults: they neither "
    "vanish nor stay stuck, and they go straight for a point that they have lost. All bots have the same "
    "body and aim."
)


def run(request: Request) -> Study:
    seeds = range(request.seeds or (2 if request.quick else 15))
    hurried = request.quick and request.world != "arena"

    def play(part: str, title: str, pairs: Sequence[tuple[str, str]], limit: int) -> list[Row]:
        settings = {
            "world": request.world,
            "mode": "dom",
            "size": 2,
            "score_limit": limit,
            "points_known": False,
        }
        tournament = Tournament(
            title=title,
            entries=[Entry(name, name) for name in dict.fromkeys(name for pair in pairs for name in pair)],
            pairs=pairs,
            maps=[_MAPS[request.world]],
            seeds=seeds[: request.seeds or 1] if hurried else seeds,
            settings=settings | ({"minutes": 1} if hurried else {}),
        )
        return request.play(part, tournament)

    pairs = [*_FIRST, (IMPROVED, STANDARD)]
    first_rows = play("first", "First phase, to 50 points", pairs, 50)
    second_rows = play("second", "Second phase, to 100 points", [(DYNAMIC, IMPROVED)], 100)
    first = {pair: record_of(pair[0], first_rows).where(opponent=pair[1]) for pair in pairs}
    second, departures = record_of(DYNAMIC, second_rows), f"{_ON_WORLD[request.world]} {_ON_BOTS}"
    if hurried:
        departures += " This quick run stops each match after a minute."
    return Study(
        "Domination under an HTN commander",
        f"After Hai Hoang, Planning to Coordinate (2005) · {len(first_rows) + len(second_rows)} matches, "
        f"2v2, in {request.world}",
        departures,
        _verdicts(first, second, whole=not hurried),
        [_first_phase(first, _ON_WORLD[request.world]), _second_phase(second, _ON_WORLD[request.world])],
    )


def _verdicts(first: dict[tuple[str, str], Record], second: Record, *, whole: bool) -> list[Verdict]:
    """The size of the paper's lead judges ours only where the matches were played `whole`."""
    verdicts = [
        Verdict(
            f"{_STRATEGIES[team]} beats the {opponent.removeprefix('dom-')} team",
            above_zero(first[team, opponent].lead),
            f"Reported as a win; figure {figure} is missing from our copy",
            summary(first[team, opponent]),
        )
        for figure, (team, opponent) in enumerate(_FIRST, 9)
    ]
    scores = "mean score {:.1f} to {:.1f}".format
    return [
        *verdicts,
        Verdict(
            "Dynamic Domination beats the improved team",
            above_zero(second.lead, paper=THESIS.score[0] - THESIS.score[1] if whole else 0),
            f"{tally(THESIS)}, {scores(*THESIS.score)}",
            summary(second) + (f"; {scores(*second.score)}" if second else ""),
        ),
    ]


def _first_phase(records: dict[tuple[str, str], Record], departures: str) -> Section:
    rows = [[*pair, *record_cells(record)] for pair, record in records.items()]
    charts = [
        score_over_time(records[pair], pair, f"In place of figure {figure}: {pair[0]} against {pair[1]}")
        for figure, pair in enumerate(_FIRST, 9)
        if records[pair]
    ]
    blocks: list[Block] = [
        "Two against two, to 50 points. The bots must find the points. The last row is a control, with no "
        "planner.",
        Note(
            "The paper's numbers are missing.",
            "It gives these results only as figures 9 to 12, of which our copy has the captions and not the "
            "pictures. So there is nothing to set beside ours, but its statement that the HTN teams won.",
        ),
        Note("Our setting.", f"{departures} The opponents are our own. The paper averages 5 runs."),
        Table(["Team", "Against", *RECORD_COLUMNS], rows, layout="ll"),
        "Mean score over time, with 95% bands. A match that has ended keeps its last score.",
        Gallery(charts),
    ]
    return Section("First phase", blocks)


def _second_phase(ours: Record, departures: str) -> Section:
    wins, _, _ = THESIS.tally
    lead = intervals.mean([game.lead for game in THESIS.games])
    count, _, score, _ = record_cells(THESIS)
    rows = [
        ["Here", *record_cells(ours)],
        ["Thesis", count, Cell.of(intervals.share(wins, len(THESIS)), ".0%"), score, Cell.of(lead, "+.1f")],
    ]
    sets = [*(ours.where(side=side) for side in SIDES), *THESIS.by(lambda game: game.side).values()]
    scores = [{game.seed: f"{game.scored} : {game.conceded}" for game in each.games} for each in sets]
    games = [[str(seed + 1), *(each.get(seed, "") for each in scores)] for seed in range(max(map(len, sets)))]
    games.append(["Mean", *(str(record_cells(each)[2]) for each in sets)])
    columns = ["Game", "Here, as red", "Here, as blue", "Thesis, table 1", "Thesis, table 2"]
    blocks: list[Block] = [
        f"{DYNAMIC} against {IMPROVED}, two against two, to 100 points.",
        Note(
            "Our setting.",
            f"{departures} The opponent is our own, and our commander also plans anew as soon as a point "
            "changes hands.",
        ),
        Table(["", *RECORD_COLUMNS], rows),
        Gallery(
            [score_over_time(ours, (DYNAMIC, IMPROVED), "Mean score over time"), _leads(ours)] if ours else []
        ),
        Fold("Every game, as in the paper's figure 13", [Table(columns, games)], open=len(games) < 20),
    ]
    return Section("Second phase", blocks)


def _leads(ours: Record) -> Picture:
    axes = new_axes("percent of games, from the worst", "final lead")
    for record, colour in ((ours, COLOURS[0]), (THESIS, COLOURS[3])):
        leads = sorted(game.lead for game in record.games)
        places = [100 * (rank + 0.5) / len(leads) for rank in range(len(leads))]
        axes.plot(places, leads, "o-", color=colour, markersize=3.5, linewidth=1)
    axes.axhline(0, color="#aab2c0", linewidth=1)
    return finish(axes, "The HTN team's lead at the end of each game", ["here", "thesis"])
