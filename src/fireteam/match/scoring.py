"""What a score or a result means for a side, and an event for its players."""

from collections.abc import Iterator, Mapping, Sequence

from fireteam.game.overview import Died, FlagMoved, Happening, Hurt, PointWon, Took
from fireteam.game.world import Seat
from fireteam.match.result import MatchResult

_FLAG_CHANGES = {"taken": "flag_taken", "returned": "flag_returned", "captured": "flag_captured"}
CREDITS = ("frag", "death", "damage_dealt", "damage_taken", "pickup", *_FLAG_CHANGES.values(), "point_taken")


def lead_of(scores: Mapping[str, int], side: str) -> int:
    """Over the best of the other sides."""
    return scores[side] - max(score for other, score in scores.items() if other != side)


def points_of(result: MatchResult, side: str) -> float:
    """1 for a win and 0.5 for a draw. A mode may name a winner whatever the score."""
    return 0.5 if result.winner is None else float(result.winner == side)


def side_of(player: int, roster: Sequence[Seat]) -> str:
    return roster[player].side if 0 <= player < len(roster) else ""  # a person may join late


def are_foes(one: int, other: int, roster: Sequence[Seat]) -> bool:
    return side_of(one, roster) != side_of(other, roster)


def credits_for(happening: Happening, roster: Sequence[Seat]) -> Iterator[tuple[int, str, float]]:
    """Each is a player, one of `CREDITS`, and an amount."""
    if type(happening) is Died:
        yield happening.victim, "death", 1
        if happening.killer is not None and are_foes(happening.killer, happening.victim, roster):
            yield happening.killer, "frag", 1
    elif type(happening) is Hurt:
        attacker = happening.attacker
        yield happening.victim, "damage_taken", happening.damage
        if attacker is not None and are_foes(attacker, happening.victim, roster):
            yield attacker, "damage_dealt", happening.damage
    elif type(happening) is Took:
        yield happening.player, "pickup", 1
    elif type(happening) is FlagMoved and happening.player is not None and happening.change in _FLAG_CHANGES:
        yield happening.player, _FLAG_CHANGES[happening.change], 1
    elif type(happening) is PointWon and happening.player is not None:
        yield happening.player, "point_taken", 1
