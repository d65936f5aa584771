"""Which of the yaPOSH thesis's findings hold. Its own figures are worked out from its tables as ours are."""

import statistics
from collections.abc import Iterator, Sequence

from fireteam.lab.report.verdicts import tally
from fireteam.lab.statistics.records import Game, Record, as_red, games_of
from fireteam.lab.statistics.significance import Tested, holm
from fireteam.lab.tournament.rows import Row
from fireteam.studies import ctf_thesis as thesis
from fireteam.studies.ctf_setting import TEAM, Setting
from fireteam.studies.evidence import contrast, summary, tested
from fireteam.studies.shape import Verdict, above_zero

_UNLIKE = "These maps are not made after the thesis's"


def on_matches(ours: Record, setting: Setting, scale: float) -> Iterator[Verdict]:
    """`scale` is our matches' length over the thesis's; its leads are scaled so before they judge ours."""
    mine = [ours.where(opponent=entry.name) for entry in setting.opponents]
    theirs = [thesis.MATCHES.where(opponent=name) for name in thesis.OPPONENTS]
    opponents = list(zip(thesis.OPPONENTS, setting.opponents, theirs, mine, strict=True))
    for name, entry, paper, here in opponents:
        outcome = above_zero(here.lead, paper=scale * paper.lead.estimate.value)
        yield Verdict(
            f"The team beats {name}", outcome, _brief(paper), f"Against {entry.name}: {summary(here)}"
        )
    yield Verdict(
        "It loses no match",
        "not tested" if not ours else "does not hold" if ours.tally[2] else "holds",
        *(f"{each.tally[2]} lost of {len(each)}" for each in (thesis.MATCHES, ours)),
    )
    gaps = (contrast(one, other, _fixture, _lead) for one, other in (theirs, mine))
    yield _compared(
        "Tuma's bots are the harder opponent", "Fall in the lead against them", *gaps, scale=scale
    )
    for name, entry, paper, here in opponents:
        lacking = "" if entry.skill is None else f"The skill of {entry.name} stays the same"
        claim, falls = f"The lead over {name} shrinks as skill rises", map(_fall_with_skill, (paper, here))
        yield _compared(claim, "Fall from skill 5 to 7", *falls, scale=scale, lacking=lacking)
    yield from _on_maps(ours, setting, scale)


def _compared(
    claim: str, measure: str, paper: Tested, here: Tested, *, scale: float, lacking: str = ""
) -> Verdict:
    size = paper.estimate.value
    if lacking or not here.samples:
        return Verdict(claim, "not tested", f"{measure}: {size:+.1f}", lacking or "Not played")
    return Verdict(claim, above_zero(here, paper=scale * size), f"{measure}: {size:+.1f}", tested(here))


def _on_maps(ours: Record, setting: Setting, scale: float) -> Iterator[Verdict]:
    small, *_, large = setting.maps
    yield _compared(
        "Red has the advantage on the small, open map",
        "Red's lead",
        as_red(thesis.MATCHES.where(map=thesis.MAPS[0]).games).lead,
        as_red(ours.where(map=small).games).lead,
        scale=scale,
        lacking="" if setting.alike else _UNLIKE,
    )
    faster = [
        contrast(
            ours.where(map=name),
            ours.where(map=large),
            lambda game: (game.opponent, game.skill, game.seed),
            _captures,
        )
        for name in setting.maps[:2]
    ]
    yield Verdict(
        "The largest map sees the fewest captures",
        above_zero(*faster) if setting.alike else "not tested",
        f"A match has {_pace(thesis.MATCHES)}",
        _pace(ours) if setting.alike else _UNLIKE,
    )


def on_fighting(rows: Sequence[Row], opponent: str) -> Verdict:
    def frags(row: Row, *, own: bool) -> int:
        players = row.result.players if row.result else ()
        return sum(each.frags for each in players if (row.entry(each.side).name == opponent) == own)

    fights = Record(
        [
            game._replace(scored=frags(row, own=True), conceded=frags(row, own=False))
            for row in rows
            for game in games_of(row)
            if game.team == opponent
        ]
    )
    here = f"Lead of {opponent} in frags: {tested(fights.lead)}"
    return Verdict(
        "Tuma's bots are the better fighters", above_zero(fights.lead), "Said of duels, with no figures", here
    )


def on_long_matches(ours: Record | None, scale: float) -> Verdict:
    claim, paper = "Over eight hours on the largest map it beats Tuma's bots", _brief(thesis.LONG_MATCHES)
    if ours is None:
        return Verdict(claim, "not tested", paper, "Add --long")
    return Verdict(
        claim,
        above_zero(ours.lead, paper=scale * thesis.LONG_MATCHES.lead.estimate.value),
        paper,
        summary(ours),
    )


def adjusted(ours: Record) -> dict[str, Tested]:
    """The whole team's lead over each variant of itself, with Holm's p."""
    leads = {name: part.lead for name, part in ours.by(lambda game: game.opponent).items()}
    ps = holm([lead.p for lead in leads.values()])
    return {name: lead._replace(p=p) for (name, lead), p in zip(leads.items(), ps, strict=True)}


def on_variants(ours: Record | None) -> Iterator[Verdict]:
    leads = adjusted(ours) if ours else {}
    for claim, prefix in (
        ("Radio makes the team stronger", "no-radio"),
        ("Adrenaline makes the team stronger", "no-adrenaline"),
        ("Three attackers, a defender and a roamer is the best ratio", "roles"),
    ):
        own = {name: lead for name, lead in leads.items() if name.startswith(prefix)}
        here = "; ".join(f"{TEAM.name}'s lead over {name}: {tested(lead)}" for name, lead in own.items())
        lacking = "Add --extras" if ours is None else "This game has none"
        yield Verdict(claim, above_zero(*own.values()), "Argued, with no figures", here or lacking)


def _brief(record: Record) -> str:
    return f"{tally(record)}, lead {record.lead.estimate.value:+.1f}"


def _fixture(game: Game) -> tuple[str, int, int]:
    return game.map, game.skill, game.seed


def _lead(game: Game) -> float:
    return game.lead


def _captures(game: Game) -> float:
    return game.scored + game.conceded


def _fall_with_skill(record: Record) -> Tested:
    return contrast(record.where(skill=5), record.where(skill=7), lambda game: (game.map, game.seed), _lead)


def _pace(record: Record) -> str:
    parts = record.by(lambda game: game.map).items()
    return ", ".join(f"{statistics.fmean(map(_captures, part.games)):.1f} on {name}" for name, part in parts)
