"""What the commander knows in a deathmatch, beyond the facts that every domain has."""

import math
from collections.abc import Iterator

import fireteam as ft


@ft.fact("place")
def quarry(team: ft.TeamState) -> Iterator[str]:
    """The last known place of the enemy that the whole team can reach soonest. Stale news counts as far."""

    def seconds(enemy: ft.Contact) -> float:
        way = sum(bot.route_length(enemy) for bot in team.living) / len(team.living)
        return way / team.rules.movement.run_speed + team.time - enemy.known_at

    enemy = min(team.enemies.values(), key=seconds, default=None)
    if enemy and seconds(enemy) < math.inf:
        team.places["quarry"] = enemy.position
        yield "quarry"


@ft.fact("bot", "points")
def strength(team: ft.TeamState) -> Iterator[tuple[str, int]]:
    """Health and armour."""
    for bot in team.living:
        yield bot.name, bot.health + bot.me.armor
