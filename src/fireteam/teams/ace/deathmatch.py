"""What the commander knows in a deathmatch."""

from collections.abc import Iterator

from fireteam.bots.command.state import TeamState
from fireteam.bots.command.vocabulary import fact


@fact("place", "seconds")
def prize(team: TeamState) -> Iterator[tuple[str, float]]:
    yield from ()


@fact("enemy", "seconds")
def quarry(team: TeamState) -> Iterator[tuple[str, float]]:
    """Each enemy that is known of, and how far the team is from it on average."""
    for name, enemy in team.enemies.items():
        lengths = [bot.route_length(enemy) for bot in team.living]
        if (seconds := sum(lengths) / len(lengths) / team.rules.movement.run_speed) < 1e6:
            yield name, round(seconds + team.time - enemy.known_at, 1)


@fact("bot", "points")
def strength(team: TeamState) -> Iterator[tuple[str, int]]:
    for bot in team.living:
        yield bot.name, bot.health + bot.me.armor
