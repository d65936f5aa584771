"""The facts from which single orders make up a patrol."""

from collections.abc import Iterator

import fireteam as ft


@ft.fact("point", "number")
def found(team: ft.TeamState) -> Iterator[tuple[str, int]]:
    """The team found this point first, second, and so on."""
    return ((point, number) for number, point in enumerate(team.places, 1))


@ft.fact("bot", "point", "time")
def last_visit(team: ft.TeamState) -> Iterator[tuple[str, str, float]]:
    """The game time at which an order last brought the bot to the point, or 0."""
    for bot in team.bots:
        for point in team.places:
            yield bot, point, team.arrivals.get((bot, point), 0.0)
