"""The outcome of a match."""

from typing import Any

import msgspec


class PlayerResult(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    side: str
    frags: int  # enemies killed
    deaths: int
    shots: int
    hits: int  # shots that hurt an enemy
    flags_taken: int
    flags_returned: int
    flags_captured: int
    points_taken: int
    stuck_seconds: float


class CommanderResult(msgspec.Struct, frozen=True, kw_only=True):
    replans: int
    no_plan: int  # replans that showed there to be none
    over_budget: int  # and those that ran into a limit
    orders: int  # begun; one that a later plan replaces is neither done nor failed
    orders_done: int
    orders_failed: int
    share_under_orders: float  # of the time for which its bots were alive
    last_trouble: str


class MatchResult(msgspec.Struct, frozen=True, kw_only=True):
    world: str
    mode: str
    map: str
    seed: int
    teams: dict[str, str]  # by side
    game_seconds: float
    cpu_seconds: float  # of play, without loading
    digest: str | None
    score: dict[str, int]
    winner: str | None
    players: list[PlayerResult]
    commanders: dict[str, CommanderResult] = {}  # by side
    warnings: list[str] = []

    def as_dict(self) -> dict[str, Any]:
        """As `fireteam match --json` prints it."""
        plain: dict[str, Any] = msgspec.to_builtins(self)
        return plain
