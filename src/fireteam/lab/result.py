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

    def as_dict(self) -> dict[str, Any]:
        """As `fireteam match --json` prints it."""
        plain: dict[str, Any] = msgspec.to_builtins(self)
        return plain
