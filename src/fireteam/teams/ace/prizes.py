"""The items that are worth a commander's notice, and when to set off for them."""

from collections.abc import Iterator

import fireteam as ft

_FURTHEST = 10.0  # seconds of running from which a bot is sent
_EARLY = 3.0  # seconds that it may have to wait there
_GAIN = 0.5  # share of the starting health that armour or health must add


@ft.fact("place", "category", "bot", "seconds")
def prize(team: ft.TeamState) -> Iterator[tuple[str, str, str, float]]:
    """This bot can use a prize, and would not be early if it set off now. It has so many seconds to run."""
    for item in team.living[0].items.of(*team.rules.prizes):
        if item.spot is None:
            continue
        name = f"{item.type}-{item.spot}".replace("_", "-")
        due = max(bot.seconds_until(item) for bot in team.living)  # whoever saw it go knows best
        least = 1.0 if item.category == "powerup" else _GAIN * team.rules.start_health
        team.places.pop(name, None)  # every place costs distances in every plan
        for bot in team.living if due < _FURTHEST + _EARLY else ():
            way = bot.route_length(item) / team.rules.movement.run_speed
            if bot.gain(item) >= least and due - _EARLY < way < _FURTHEST:
                team.places[name] = item.position
                yield name, item.category, bot.name, round(way, 1)
