"""The verdicts on the weapon paper. Each repeat is one sample, since all its duels share its networks."""

import statistics
from collections.abc import Sequence

from fireteam.bots.combat.weapons import Choice
from fireteam.stats import intervals
from fireteam.stats.intervals import Estimate, spell
from fireteam.stats.significance import Tested, paired
from fireteam.studies.evidence import contrast, tested
from fireteam.studies.frag_ratio import frag_ratio
from fireteam.studies.study import Verdict, above_zero
from fireteam.studies.weapons.setting import INHUMAN, NOVICE, ON_SIGHT, RANDOM, Repeat

MISSING = "figure 2 is missing from our copy"

MOSTLY = ("assault_rifle", "bio_rifle")
ALSO = ("minigun", "link_gun", "sniper_rifle")
SELDOM = ("lightning_gun", "shock_rifle", "flak_cannon", "rocket_launcher")


def verdicts(repeats: Sequence[Repeat]) -> list[Verdict]:
    harder = gain(repeats, INHUMAN, NOVICE)
    return [
        _beats(repeats, RANDOM, "The networks beat random choice made between fights"),
        _beats(repeats, ON_SIGHT, "The networks beat random choice made when they choose"),
        Verdict(
            "Training against a harder enemy gives a better bot",
            above_zero(harder),
            "Trained on level 7 it outscores levels 1 and 2; trained on level 1, only that level",
            f"Lead in frags, less the novice-trained bot's: {tested(harder)}"
            if harder.samples
            else "Not played",
        ),
        _weapons_used(repeats),
    ]


def gain(repeats: Sequence[Repeat], one: str, other: str) -> Tested:
    """In the lead in frags, between duels with the same enemy and seed."""
    contrasts = (
        contrast(
            records[one], records[other], lambda game: (game.opponent, game.seed), lambda game: game.lead
        )
        for records, _, _ in repeats
        if one in records and other in records
    )
    return paired([each.estimate.value for each in contrasts if each.samples])


def ratio(repeats: Sequence[Repeat], bot: str, **where: object) -> Estimate:
    games = (each.records[bot].where(**where).games for each in repeats)
    return frag_ratio([(sum(it.scored for it in each), sum(it.conceded for it in each)) for each in games])


def share(repeats: Sequence[Repeat], *weapons: str) -> Estimate:
    """Of the time with the enemy in sight, for an average one of these weapons."""
    value, low, high = intervals.mean([_share(each, weapons) for each in repeats])
    return Estimate(value, max(low, 0.0), min(high, 1.0))


def _share(repeat: Repeat, weapons: Sequence[str]) -> float:
    return statistics.fmean(repeat.usage.get(Choice(weapon), 0.0) for weapon in weapons)


def _beats(repeats: Sequence[Repeat], control: str, claim: str) -> Verdict:
    gains = {name: gain(repeats, name, control) for name in (NOVICE, INHUMAN) if name in repeats[0].records}
    listed = "; ".join(f"{name} {tested(each)}" for name, each in gains.items())
    return Verdict(
        claim,
        above_zero(*gains.values()),
        f"A major improvement over a random bot, with no number; {MISSING}",
        f"Lead in frags, less the random bot's, in a duel: {listed}",
    )


def _weapons_used(repeats: Sequence[Repeat]) -> Verdict:
    """It holds if each of the paper's two favourites is used more than the average of its last four."""
    claim = "The bot prefers the Assault Rifle and the Bio Rifle"
    paper = (
        "In one match it mostly used those two, and seldom the Lightning Gun, the Shock Rifle, the Flak "
        "Cannon and the Rocket Launcher. The shares are missing from our copy"
    )
    if not {*MOSTLY, *SELDOM} <= {each.weapon for each in repeats[0].model.networks}:
        return Verdict(claim, "not tested", paper, "This game has other weapons")
    excesses = (paired([_share(each, [name]) - _share(each, SELDOM) for each in repeats]) for name in MOSTLY)
    assault, bio, rest = (spell(share(repeats, *names), ".0%") for names in (*zip(MOSTLY), SELDOM))
    return Verdict(
        claim,
        above_zero(*excesses),
        paper,
        f"Time with the enemy in sight: Assault Rifle {assault}, Bio Rifle {bio}, the average of those "
        f"four {rest}",
        "Every life begins with the Assault Rifle, and what else the bot owns depends on the map.",
    )
