"""Hoang's two experiments: HTN strategies against bots that do not coordinate."""

from collections.abc import Sequence

from fireteam.game.settings import SIDES
from fireteam.lab.report.charts import COLOURS, RULE, finish, new_axes, score_over_time
from fireteam.lab.report.formatting import RECORD_COLUMNS, mean_score, record_cells, tally
from fireteam.lab.report.page import Block, Cell, Fold, Gallery, Line, Note, Picture, Section, Table
from fireteam.lab.results.rows import Entry, Row, Tournament
from fireteam.lab.results.team_records import Game, Record
from fireteam.studies.evidence import beats, mean_lead, record_of, singly, summary, win_share
from fireteam.studies.study import Request, Study, Verdict
from fireteam.worlds.catalogue import capabilities_of

OPTIONS = ("seeds",)

STANDARD, IMPROVED, DYNAMIC = "dom-standard", "dom-improved", "htn-dynamic"
EAGER = "htn-dynamic-eager"  # as it ships: it also plans as soon as something changes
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
    "The thesis says little of how its bots play, so ours are our own. All have the same body and aim, at "
    "skill 5. They choose weapons, and all but dom-standard collect items; the thesis's did neither."
)
_ON_OPPONENTS = {
    STANDARD: f"{STANDARD} has none of the Javabot's bugs, and goes for points that it has lost.",
    IMPROVED: f"{IMPROVED} is our own, and goes straight for a point that it has lost.",
}


def run(request: Request) -> Study:
    seeds = range(request.seeds or (2 if request.quick else 15))
    hurried = request.quick and capabilities_of(request.world).real_game

    def play(part: str, title: str, pairs: Sequence[tuple[str, str]], limit: int) -> list[Row]:
        settings = dict(world=request.world, mode="dom", size=2, score_limit=limit, points_known=False)
        tournament = Tournament(
            title=title,
            entries=list(map(_entry, dict.fromkeys(name for pair in pairs for name in pair))),
            pairs=pairs,
            maps=[_MAPS[request.world]],
            seeds=seeds[: request.seeds or 1] if hurried else seeds,
            settings=settings | ({"minutes": 1} if hurried else {}),
        )
        return request.play(part, tournament)

    pairs = [*_FIRST, (IMPROVED, STANDARD)]
    first_rows = play("first", "First phase, to 50 points", pairs, 50)
    finals = [(team, IMPROVED) for team in ([DYNAMIC] if request.quick else [DYNAMIC, EAGER])]
    second_rows = play("second", "Second phase, to 100 points", finals, 100)
    first = {pair: record_of(pair[0], first_rows).where(opponent=pair[1]) for pair in pairs}
    second, eager = record_of(DYNAMIC, second_rows), record_of(EAGER, second_rows)
    on_world = _ON_WORLD[request.world]
    departures = f"{on_world} {_ON_BOTS}"
    if hurried:
        departures += " This quick run stops each match after a minute."
    return Study(
        "Domination under an HTN commander",
        f"After Hai Hoang, Planning to Coordinate (2005) · {len(first_rows) + len(second_rows)} matches, "
        f"2v2, in {request.world}",
        departures,
        _verdicts(first, second, whole=not hurried),
        [_first_phase(first, on_world), _second_phase(second, eager, on_world)],
    )


def _entry(name: str) -> Entry:
    """The thesis's planner runs every 8 seconds and at no other time (§4.5)."""
    if name == EAGER:
        return Entry(name, DYNAMIC)
    return Entry(name, name, {} if name in _ON_OPPONENTS else {"interval": 8, "replan_on": ""})


def _verdicts(first: dict[tuple[str, str], Record], second: Record, *, whole: bool) -> list[Verdict]:
    """The thesis's measure is winning. Its own share judges ours only where the matches were `whole`."""
    verdicts = [
        Verdict(
            f"{_STRATEGIES[team]} beats the {opponent.removeprefix('dom-')} team",
            beats(first[team, opponent].pairs),
            f"§7 says so of the HTN teams in general; figure {figure} is missing from our copy",
            summary(first[team, opponent].pairs),
            _ON_OPPONENTS[opponent],
        )
        for figure, (team, opponent) in enumerate(_FIRST, 9)
    ]
    dynamic = Verdict(
        "Dynamic Domination beats the improved team",
        beats(second.pairs, singly(THESIS) if whole else ()),
        f"§6.2: {summary(singly(THESIS), intervals=False)}",
        summary(second.pairs),
        _ON_OPPONENTS[IMPROVED],
    )
    return [*verdicts, dynamic]


def _first_phase(records: dict[tuple[str, str], Record], departures: str) -> Section:
    rows = [[*pair, *record_cells(record)] for pair, record in records.items()]
    charts = [
        score_over_time(records[pair], pair, f"In place of figure {figure}: {pair[0]} against {pair[1]}")
        for figure, pair in enumerate(_FIRST, 9)
        if records[pair]
    ]
    blocks: list[Block] = [
        "Two against two, to 50 points. The bots must find the points, and the planner runs every 8 "
        "seconds. The last row is a control, with no planner.",
        Note(
            "The paper's numbers are missing.",
            "It gives these results only as figures 9 to 12, of which our copy has the captions and not the "
            "pictures. So there is nothing to set beside ours but its general statement that the HTN teams "
            "beat both opponents.",
        ),
        Note("Our setting.", f"{departures} The opponents are our own. The paper averages 5 runs."),
        Table(["Team", "Against", *RECORD_COLUMNS], rows, layout="ll"),
        "Mean score over time, with 95% bands. A match that has ended keeps its last score.",
        Gallery(charts),
    ]
    return Section("First phase", blocks)


def _second_phase(ours: Record, eager: Record, departures: str) -> Section:
    rate, lead = Cell.of(win_share(singly(THESIS)), ".0%"), Cell.of(mean_lead(singly(THESIS)), "+.1f")
    rows: list[Line] = [
        ["Here", *record_cells(ours)],
        ["Thesis", tally(THESIS), rate, mean_score(THESIS), lead],
    ]
    if eager:
        rows.append(["Here, also planning as soon as something changes", *record_cells(eager)])
    sets = [*(ours.where(side=side) for side in SIDES), *THESIS.by(lambda game: game.side).values()]
    scores = [{game.seed: f"{game.scored} : {game.conceded}" for game in each.games} for each in sets]
    seeds = sorted({seed for each in scores for seed in each})
    games = [[str(seed + 1), *(each.get(seed, "") for each in scores)] for seed in seeds]
    games.append(["Mean", *map(mean_score, sets)])
    columns = ["Game", "Here, as red", "Here, as blue", "Thesis, table 1", "Thesis, table 2"]
    blocks: list[Block] = [
        f"{DYNAMIC} against {IMPROVED}, two against two, to 100 points. The planner runs every 8 seconds.",
        Note("Our setting.", f"{departures} {_ON_OPPONENTS[IMPROVED]}"),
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
    axes.axhline(0, color=RULE, linewidth=1)
    return finish(axes, "The HTN team's lead at the end of each game", ["here", "thesis"])
