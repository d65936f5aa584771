"""Which of the yaPOSH thesis's findings hold. Its own figures are worked out from its tables as ours are.

The size of an effect in the thesis judges ours only where our matches were `whole`: as long as its own.
"""

import math
import statistics
from collections.abc import Collection, Iterator, Sequence
from operator import attrgetter

from fireteam.lab.results.rows import Row
from fireteam.lab.results.team_records import Game, Record, as_red
from fireteam.stats.significance import Tested, holm
from fireteam.studies.ctf import thesis_scores as thesis
from fireteam.studies.ctf.setting import TEAM, Setting
from fireteam.studies.evidence import beats, contrast, singly, summary, tested
from fireteam.studies.frag_ratio import frag_record
from fireteam.studies.study import Verdict, above_zero

_UNLIKE = "These maps are not made after the thesis's."
_FIXTURE, _OPPOSITION = attrgetter("map", "skill", "seed"), attrgetter("opponent", "skill", "seed")
_LEAD = attrgetter("lead")


def on_matches(ours: Record, setting: Setting, *, whole: bool) -> Iterator[Verdict]:
    mine = [ours.where(opponent=entry.name) for entry in setting.opponents]
    theirs = [thesis.MATCHES.where(opponent=name) for name in thesis.OPPONENTS]
    for number, (paper, here) in enumerate(zip(theirs, mine, strict=True)):
        yield Verdict(
            f"The team beats {thesis.OPPONENTS[number]}",
            beats(here.pairs, paper.pairs if whole else ()),
            f"§6.{number + 1}: {summary(paper.pairs, intervals=False)}",
            summary(here.pairs),
            setting.on_opponents[number],
        )
    yield _on_losses(ours, whole)
    paper_gap, gap = (contrast(one, other, _FIXTURE, _LEAD) for one, other in (theirs, mine))
    yield _compared(
        "Tuma's bots are the harder opponent",
        "Asked in §5.1.2, and read from its tables. Fall in the lead against them",
        paper_gap,
        gap,
        "It compares {} with {}, which only stand in for the thesis's opponents.".format(
            *(entry.name for entry in reversed(setting.opponents))
        ),
        whole,
    )
    yield from _on_skill(theirs, mine, setting, whole)
    yield _on_pace(ours, setting)


def _compared(claim: str, measure: str, paper: Tested, here: Tested, departure: str, whole: bool) -> Verdict:
    outcome = above_zero(here, paper=paper.estimate.low if whole else -math.inf)
    ours = tested(here) if here.samples else "Not played"
    if outcome == "does not hold" and not here.sign:
        ours += f"; the thesis's tables show at least {paper.estimate.low:+.1f}"
    return Verdict(claim, outcome, f"{measure}: {paper.estimate.value:+.1f}", ours, departure)


def _on_losses(ours: Record, whole: bool) -> Verdict:
    """A plain count, which fewer or shorter matches than the thesis's cannot bear out."""
    lost, enough = ours.tally[2], whole and len(ours) >= len(thesis.MATCHES)
    return Verdict(
        "It loses no match",
        "not tested" if not ours else "does not hold" if lost else "holds" if enough else "undecided",
        f"§6.3: {thesis.MATCHES.tally[2]} lost of {len(thesis.MATCHES)}",
        f"{lost} lost of {len(ours)}",
        "Neither opponent is the thesis's.",
    )


def _on_skill(
    theirs: Sequence[Record], mine: Sequence[Record], setting: Setting, whole: bool
) -> Iterator[Verdict]:
    """The thesis says this of its first opponent on two of the maps only, and denies it of Citadel."""
    first, second = setting.opponents
    citadel = _fall_with_skill(theirs[0], thesis.MAPS[:1]).estimate.value
    varies = first.skill is None
    yield _compared(
        f"The lead over {thesis.OPPONENTS[0]} shrinks as skill rises, on the two larger maps",
        f"§6.1; not on Citadel ({citadel:+.1f}). Fall from skill 5 to 7",
        _fall_with_skill(theirs[0], thesis.MAPS[1:]),
        _fall_with_skill(mine[0], setting.maps[1:] if varies else ()),
        "Skill sets both teams' bodies alike. In the thesis it set only its team's aim, and gave the game's "
        "bots unfair advantages."
        if varies
        else f"The skill of {first.name} stays the same.",
        whole,
    )
    yield _compared(
        f"The lead over {thesis.OPPONENTS[1]} shrinks as skill rises",
        "§6.2. Fall from skill 5 to 7",
        _fall_with_skill(theirs[1], thesis.MAPS),
        _fall_with_skill(mine[1], setting.maps),
        f"The thesis puts it down to Tuma's tuning for skill 7, and {second.name} is not his code.",
        whole,
    )


def on_sides(ours: Record, setting: Setting, *, whole: bool) -> Verdict:
    """`ours` was played on the setting's uneven map."""
    return _compared(
        "Red has the advantage on a small map where the way to its base is better covered",
        "§6.1.1. Red's lead on Citadel",
        as_red(thesis.MATCHES.where(map=thesis.MAPS[0]).games).lead,
        as_red(ours.games).lead,
        f"{setting.uneven} is not Citadel. It has only the asymmetry that the thesis gives as the cause."
        if setting.uneven
        else _UNLIKE,
        whole,
    )


def gain(one: Record, other: Record) -> Tested:
    """How much more one team leads by than another, against the same opponents in the same settings."""
    return contrast(one, other, attrgetter("opponent", "map", "skill", "seed"), _LEAD)


def _on_pace(ours: Record, setting: Setting) -> Verdict:
    *others, large = setting.maps
    on_large = ours.where(map=large)
    falls = {name: contrast(ours.where(map=name), on_large, _OPPOSITION, _captures) for name in others}
    here = [f"Fall from {name} to {large}: {tested(fall)}" for name, fall in falls.items() if fall.samples]
    return Verdict(
        "The largest map sees the fewest captures",
        above_zero(*falls.values()) if setting.alike else "not tested",
        f"§6.1.3, §6.2.3: a match has {_pace(thesis.MATCHES)}",
        ". ".join([_pace(ours), *here]) if ours else "Not played",
        "The maps are our own." if setting.alike else _UNLIKE,
    )


def on_fighting(rows: Sequence[Row], opponent: str) -> Verdict:
    lead = frag_record(opponent, rows).lead
    return Verdict(
        "Tuma's bots are the better fighters",
        above_zero(lead),
        "§6.3: said of duels and weapon choice, with no figures",
        f"Lead of {opponent} in frags: {tested(lead)}" if lead.samples else "Not played",
        f"These are the frags of whole matches. {opponent} chooses weapons and dodges as {TEAM.name} does.",
    )


def on_long_matches(ours: Record | None, setting: Setting, *, whole: bool) -> Verdict:
    """Hours into a match, nothing is left of the start that its pair shares, so each match is a sample."""
    claim, theirs = "Over eight hours on the largest map it beats Tuma's bots", singly(thesis.LONG_MATCHES)
    paper = f"§6.2.4: {summary(theirs, intervals=False)}"
    if ours is None:
        return Verdict(claim, "not tested", paper, "Add --long")
    if not whole:
        return Verdict(claim, "not tested", paper, summary(singly(ours)), "These matches were far shorter.")
    return Verdict(claim, beats(singly(ours), theirs), paper, summary(singly(ours)), setting.on_opponents[1])


def adjusted(ours: Record) -> dict[str, Tested]:
    """The whole team's lead over each variant of itself, with Holm's p."""
    leads = {name: part.lead for name, part in ours.by(lambda game: game.opponent).items()}
    ps = holm([lead.p for lead in leads.values()])
    return {name: lead._replace(p=p) for (name, lead), p in zip(leads.items(), ps, strict=True)}


_ARGUED = (  # the claim, how its variants' names begin, what the thesis has, and how our test departs
    (
        "Radio makes the team stronger",
        "no-radio",
        "§3.5, §6.3: argued, with no figures",
        "The team plays a copy of itself.",
    ),
    (
        "Adrenaline makes the team stronger",
        "no-adrenaline",
        "§6.2.4: thought to have decided the 8-hour matches, with no figures",
        "The team plays a copy of itself, in short matches, where the thesis expects little of adrenaline.",
    ),
    (
        "Three attackers, a defender and a roamer is the best ratio",
        "roles",
        "§4.2.4: the most robust in trials that it does not report",
        "The team plays copies of itself, with two other ratios only.",
    ),
)


def on_variants(ours: Record | None, variants: Collection[str]) -> Iterator[Verdict]:
    """`variants` are those that the world allows. One of which no match ended leaves its finding untested."""
    leads = adjusted(ours or Record())
    for claim, prefix, paper, departure in _ARGUED:
        own = {name: leads.get(name, Record().lead) for name in variants if name.startswith(prefix)}
        if ours is None or not own:
            yield Verdict(claim, "not tested", paper, "Add --extras" if own else "This game has none")
            continue
        here = "; ".join(
            f"Lead over {name}: {tested(lead) if lead.samples else 'no pair of matches ended'}"
            for name, lead in own.items()
        )
        here += f". Only p is adjusted for the {len(leads)} comparisons" * (len(leads) > 1)
        yield Verdict(claim, above_zero(*own.values()), paper, here, departure)


def _captures(game: Game) -> float:
    return game.scored + game.conceded


def _fall_with_skill(record: Record, maps: Collection[str]) -> Tested:
    record = Record([game for game in record.games if game.map in maps])
    return contrast(record.where(skill=5), record.where(skill=7), attrgetter("map", "seed"), _LEAD)


def _pace(record: Record) -> str:
    parts = record.by(lambda game: game.map).items()
    return ", ".join(f"{statistics.fmean(map(_captures, part.games)):.1f} on {name}" for name, part in parts)
