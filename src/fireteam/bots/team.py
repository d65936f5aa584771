"""`Team`: which bots a side fields, and in which roles."""

import math
from collections.abc import Mapping
from typing import Any

from fireteam.bots.bot import Bot
from fireteam.common.arguments import take
from fireteam.common.errors import InputError


class Team:
    """Set `bot` and `roles`, or override `create_bot` to mix kinds of bot."""

    bot: type[Bot] = Bot
    roles: Mapping[str, float] = {}  # each role's share of the team; the first gets the first bot

    def create_bot(self, number: int, role: str) -> Bot:
        """The team's bot of this number, counted from 0."""
        return self.bot()


def deal_roles(shares: Mapping[str, float], size: int) -> list[str]:
    """Each next bot takes the role furthest short of its share, so any size comes out near the ratio."""
    shares = take("roles", shares or {}, Mapping[Any, float])
    for role, share in shares.items():
        if not 0 <= share < math.inf:
            raise InputError(f"the role {role} cannot have the share {share}", cure="Give a number from 0 up")
    dealt: list[str] = []
    for _ in range(size):
        dealt.append(max(shares, key=lambda role: shares[role] / (2 * dealt.count(role) + 1), default=""))
    return dealt
