"""The report's sections on who is better."""

import itertools
import math
from collections import Counter

from fireteam.lab.report.formatting import RECORD_COLUMNS, p_equals, plural, record_cells, spell_p, tally
from fireteam.lab.report.page import Block, Cell, Fold, Line, Note, Section, Span, Table, Tone
from fireteam.lab.report.summary import Summary
from fireteam.lab.results.team_records import Record, as_red, split
from fireteam.stats.intervals import spell
from fireteam.stats.significance import LEVEL, Tested, holm

_FEW = 6  # teams, up to which everything is laid open


def anchor(summary: Summary, *teams: str) -> str:
    """Of the list of two teams' matches."""
    return "matches-" + "-".join(map(str, sorted(summary.teams.index(team) + 1 for team in set(teams))))


def adjusted_ps(summary: Summary) -> dict[tuple[str, str], float]:
    """For each two teams that met, the better placed first."""
    met = [pair for pair in itertools.combinations(summary.teams, 2) if pair in summary.meetings]
    return dict(zip(met, holm([summary.meetings[pair].test.p for pair in met]), strict=True))


def headline(summary: Summary) -> str:
    counts = {team: each.opponents.total() for team, each in summary.troubles.items()}
    errors, text = counts.pop(None, 0), _answer(summary)
    if counts:
        own = f", {counts[best]:,} by {best}" if (best := summary.teams[0]) in counts else ""
        text += f" Of all the matches, {sum(counts.values()):,} ended in a forfeit{own}."
    if errors and summary.games:
        text += f" This leaves out {plural(errors, 'match')} that failed through nobody's fault."
    return text


def _answer(summary: Summary) -> str:
    ps = adjusted_ps(summary)
    if not ps:
        return "No match was played to its end or forfeited."
    if (groups := summary.standings.groups) > 1:
        return f"The teams fall into {groups} groups that never met, so none heads them all."
    (first, second), p = next(iter(ps.items()))
    record = summary.meetings[first, second]
    lead, (wins, draws, losses) = record.lead, record.tally
    text = f"{first} won {wins:,}, drew {draws:,} and lost {losses:,} against {second}"
    if len(summary.records) > 2:
        best, runner_up = (place.rating.value for place in summary.standings.places[:2] if place.rating)
        top = "shares the best rating" if math.isclose(best, runner_up, abs_tol=0.001) else "heads the table"
        text = f"{first} {top}. It{text.removeprefix(first)}"
    if (test := record.test).samples < 2:
        return f"{text}. That is too few matches for a test."
    by_lead = test is lead
    text += f", with a mean lead of {spell(lead.estimate, '+.1f')}." if by_lead else ", counting forfeits."
    if not test.estimate.value:
        return f"{text} Neither {'outscored' if by_lead else 'beat'} the other."
    if p >= LEVEL:
        return f"{text} That could be chance ({p_equals(p)})."
    ahead, behind = (first, second) if test.sign > 0 else (second, first)
    return f"{text} So {ahead} {'outscores' if by_lead else 'beats'} {behind} ({p_equals(p)})."


def standings(summary: Summary) -> Section:
    table = summary.standings
    ends = [abs(end) for place in table if place.rating for end in place.rating if math.isfinite(end)]
    columns = ["", "Team", "Rating", "", "Won", "Drawn", "Lost", "Mean score", "Mean lead", "Forfeits"]
    rows, counted = [], Counter[int]()
    for place in table:
        record = summary.records.get(place.team, Record())
        counted[place.group] += 1
        number = f"{place.group}.{counted[place.group]}" if table.groups > 1 else str(counted[place.group])
        rates = (spell(record.rate(points), ".0%") if record else "" for points in (1, 0.5, 0))
        forfeits = Cell(f"{place.forfeits:,}", tone="bad", link="#forfeits")
        rows.append(
            [
                Cell(number if place.rating else "", tone="faint"),
                Cell(place.team, tone="name"),
                Cell.of(place.rating, "+.0f"),
                Span(place.rating, max(ends)) if place.rating else "",
                *(Cell(f"{count:,}", rate) for count, rate in zip(record.tally, rates, strict=True)),
                *record_cells(record)[2:],
                forfeits if place.forfeits else Cell("0", tone="faint"),
            ]
        )
    blocks: list[Block] = [
        Table(columns, rows, layout="rl"),
        "Small print holds 95% intervals, in which the two matches of a seed count as one sample. Ratings "
        "are Bradley-Terry's on Elo's scale: the mean is 0, and 200 points ahead is about three points of "
        "every four. A forfeit counts as a loss, and as a win for the opponent, but has no score.",
    ]
    if table.groups > 1:
        text = "Places are numbered group.place. Ratings compare only within a group."
        blocks.append(Note("Groups.", text))
    if len(summary.meetings) < math.perm(len(summary.records), 2):
        text = "Not every team met every other. Only the ratings allow for whom each one played."
        blocks.append(Note("Unequal opponents.", text))
    if any(place.rating and math.isinf(place.rating.high - place.rating.low) for place in table):
        text = "A team that won or lost all of its matches has a rating with a limit on one side only."
        blocks.append(Note("Open intervals.", text))
    blocks += [
        Note(f"{team}: a warning in {plural(len(texts), 'match')}.", texts[0])
        for team, texts in summary.warnings.items()
        if texts
    ]
    return Section("Standings", blocks if rows else [])


def head_to_head(summary: Summary) -> Section:
    ps = adjusted_ps(summary)
    rows = []
    for (team, opponent), p in ps.items():
        record = summary.meetings[team, opponent]
        names = Cell(team, tone="name"), Cell(opponent, tone="name")
        matches = Cell("matches", link=f"#{anchor(summary, team, opponent)}")
        verdict = _verdict(record.test, p, ("ahead", "behind"))
        rows.append([*names, *record_cells(record), str(record.test.samples), *verdict, matches])
    table = Table(["Team", "Against", *RECORD_COLUMNS, "Pairs", "p", "", ""], rows, layout="llrrrrrrl")
    method = "The test is Student's, on the mean lead of each pair of matches with the sides swapped."
    if any(summary.troubles):
        method += " Where either team forfeited, it is on the share of the points instead."
    if (count := len(ps)) > 1:
        method += f" Its p is adjusted by Holm's method for the {count:,} comparisons; the intervals are not."
    blocks: list[Block] = [_matrix(summary, ps)] if len(summary.records) > 2 else []
    blocks += [method, table if len(ps) <= math.comb(_FEW, 2) else Fold("Each pairing in full", [table])]
    for column in ("map", "skill"):
        if len({getattr(game, column) for game in summary.games}) > 1:
            blocks.append(_breakdown(summary, column))
    return Section("Head to head", blocks if ps else [])


def _verdict(
    lead: Tested, p: float, words: tuple[str, str], tones: tuple[Tone, Tone] = ("good", "bad")
) -> tuple[str, Cell]:
    """`p` is the lead's own, adjusted. Gives it spelt, and what it means."""
    if lead.samples < 2:
        return "-", Cell("too few to test", tone="faint")
    if p >= LEVEL:
        return spell_p(p), Cell("could be chance", tone="open")
    return spell_p(p), Cell(words[lead.sign < 0], tone=tones[lead.sign < 0])


def _matrix(summary: Summary, ps: dict[tuple[str, str], float]) -> Table:
    teams = [team for team in summary.teams if team in summary.records]
    dense, rows = len(teams) > _FEW, []
    for team in teams:
        cells = [Cell(team, tone="name")]
        for opponent in teams:
            if not (record := summary.meetings.get((team, opponent))):
                cells.append(Cell("·", tone="faint"))
                continue
            share = sum(game.points for game in record.games) / len(record)
            shown = ps.get((team, opponent), ps.get((opponent, team), 1.0)) < LEVEL
            lead = f"lead {spell(record.lead.estimate, '+.1f')}"
            text, detail = (f"{100 * share:.0f}", "") if dense else (tally(record), lead)
            tip, link = f"{team} against {opponent}: {tally(record)}, {lead}", anchor(summary, team, opponent)
            cells.append(Cell(text, detail, "name" if shown else "", f"#{link}", tip, 2 * share - 1))
        rows.append(cells)
    what = "Percent of the points that each row took from" if dense else "Won-drawn-lost of each row against"
    return Table(["", *teams], rows, f"{what} each column; bold if the lead is beyond chance", dense=dense)


def _breakdown(summary: Summary, column: str) -> Block:
    teams = [team for team in summary.teams if team in summary.records]
    rows = [
        [Cell(team, tone="name"), str(value), *record_cells(part)]
        for team in (teams[:1] if len(teams) == 2 else teams)
        for value, part in summary.records[team].by(lambda game: getattr(game, column)).items()
    ]
    table = Table(["Team", column.capitalize(), *RECORD_COLUMNS], rows, layout="ll")
    return Fold(f"By {column}", [table], open=len(teams) == 2)


def sides(summary: Summary) -> Section:
    red = as_red(Record(summary.games).played.games)
    parts = split(red.games, lambda game: game.map)
    tested = list(zip(parts, parts.values(), holm([part.lead.p for part in parts.values()]), strict=True))
    if len(parts) > 1:
        tested.append(("All", red, red.lead.p))
    rows: list[Line] = []
    for name, part, p in tested:
        verdict = _verdict(part.lead, p, ("favours red", "favours blue"), ("red", "blue"))
        rows.append([name, *(f"{n:,}" for n in part.tally), Cell.of(part.lead.estimate, "+.2f"), *verdict])
    table = Table(["Map", "Red won", "Drawn", "Blue won", "Red's lead", "p", ""], rows, layout="lrrrrrl")
    text = "Over a pair of matches each team plays red once, so what is left of red's lead is the side's."
    if len(parts) > 1:
        text += " A map's p is adjusted for the number of maps; its interval is not."
    return Section("Side bias", [text, table] if rows else [])
