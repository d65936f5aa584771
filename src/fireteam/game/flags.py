"""What a player learns of the flags: the state of each always, and the rest only by seeing it."""

from collections.abc import Iterable, Mapping

from fireteam.game.percept import Flag, FlagState, Player
from fireteam.game.sides import other_side
from fireteam.geometry.vec import Vec


def unseen_flag(side: str, state: FlagState, base: Vec) -> Flag:
    return Flag(side, state, base if state == "home" else None, None, False)


def flags_as_seen(
    unseen: Mapping[str, Flag], lying: Mapping[str, Vec], players: Iterable[Player]
) -> dict[str, Flag]:
    """Add what is in view: where flags lie, by side, and the players, with the viewer among them."""
    flags = dict(unseen)
    for side, place in lying.items():
        if (flag := flags[side]).state != "taken":
            flags[side] = Flag(side, flag.state, flag.position or place, None, True)
    for player in players:
        if player.has_flag:
            side = other_side(player.side)
            flags[side] = Flag(side, "taken", player.position, player.id, True)
    return flags
