"""The outcome of a match."""

from typing import TYPE_CHECKING, Any

import msgspec

if TYPE_CHECKING:
    from fireteam.game.scoreboard import Tally
    from fireteam.game.world import Seat

Account = dict[str, dict[str, float]]  # one side's sums, by topic and name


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
    score: int = 0  # its own, in a mode that gives one


class CommanderResult(msgspec.Struct, frozen=True, kw_only=True):
    replans: int
    no_plan: int  # replans that proved that there was no plan
    over_budget: int  # replans that reached a limit
    orders: int  # begun; one that a later plan replaces is neither done nor failed
    orders_done: int
    orders_failed: int
    share_under_orders: float  # of the time for which its bots were alive
    last_trouble: str


class MatchResult(msgspec.Struct, frozen=True, kw_only=True):
    """The outcome of one match."""

    world: str
    mode: str
    map: str
    seed: int
    teams: dict[str, str]  # by side
    game_seconds: float
    cpu_seconds: float  # spent on play, without loading
    digest: str | None
    score: dict[str, int]
    winner: str | None  # a side, or None for a draw
    players: list[PlayerResult]
    commanders: dict[str, CommanderResult] = {}  # by side
    warnings: list[str] = []
    accounts: dict[str, Account] = {}  # by side, if they were asked for; `side_by_side` reads them

    def as_dict(self) -> dict[str, Any]:
        """As `fireteam match --json` prints it."""
        return {key: it for key, it in msgspec.to_builtins(self).items() if it or key != "accounts"}


def player_result(seat: "Seat", tally: "Tally", stuck_seconds: float) -> PlayerResult:
    seconds, counts = round(float(stuck_seconds), 2), msgspec.structs.asdict(tally)
    return PlayerResult(name=seat.name, side=seat.side, stuck_seconds=seconds, **counts)
