"""Actions that say where to go."""

from collections.abc import Iterator

from fireteam.bots.kernels.state import RECENT
from fireteam.bots.plans.library.arguments import FAILED, RUNNING, Part, Whose, base_of, flag_of, running_if
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.posh.primitives import Result, action

_ESCORT_GAP = 0.6  # seconds of running kept from a teammate, so as not to block it
_GUARD_RANGE = 1.0  # seconds of running from the flag within which a defender moves about in a fight
_TRIES = 5  # random places, before roaming fails


@action(channel="legs")
def go_to_base(bot: PlanBot, team: Whose) -> Result:
    """Run to a team's base, and stay there."""
    base = base_of(bot, team)
    return running_if(base and bot.go_to(base))


@action(channel="legs")
def go_to_flag(bot: PlanBot, team: Whose) -> Result:
    """Run to a team's flag. If its place is unknown, run to the base that its carrier would make for."""
    flag = flag_of(bot, team)
    is_coming_home = team == "enemy" and flag.state == "taken"
    return RUNNING if bot.go_to(flag) else go_to_base(bot, "our" if is_coming_home else "enemy")


@action(channel="legs")
def go_to_map_part(bot: PlanBot, part: Part = "any") -> Iterator[None]:
    """Roam from place to place in a part of the map."""
    places = bot._mind.tables.places_of_part[part]
    while True:
        place = next((place for place in bot.random.choices(places, k=_TRIES) if bot.go_to(place)), None)
        yield
        while place and bot.destination == place:
            yield


@action(channel="legs")
def follow_player(bot: PlanBot) -> Result:
    """Run after the player that the last `see_player`, `see_flag_holder` or `enemy_distance` found."""
    player = bot.subject
    if player is None or player.known_at < bot.time - RECENT:
        return FAILED
    if player.side == bot.side and bot.distance_to(player) < bot.running(_ESCORT_GAP):
        bot.stop()
        return RUNNING
    return running_if(bot.go_to(player))


@action(channel="legs")
def defend_base(bot: PlanBot) -> Result:
    """Stand on our flag, looking the way that enemies come; in a fight, move about beside it."""
    base, enemy = base_of(bot, "our"), bot.enemies.nearest()
    if base is None:
        return FAILED
    near = bot.distance_to(base) < bot.running(_GUARD_RANGE)
    if near and enemy and enemy.visible and bot.strafe(enemy):
        return RUNNING
    if near and not enemy:
        bot.glance(bot._mind.tables.approach)
    return running_if(bot.go_to(base))


@action(channel="legs")
def strafe(bot: PlanBot, seconds: float | None = None) -> Result:
    """Run from side to side, about `seconds` of running away from the nearest enemy in view."""
    enemy = bot.enemies.visible.nearest()
    return running_if(enemy and bot.strafe(enemy, None if seconds is None else bot.running(seconds)))


@action(channel="legs")
def stand_still(bot: PlanBot) -> None:
    """Stop moving."""
    bot.stop()
