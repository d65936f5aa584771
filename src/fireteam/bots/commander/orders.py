"""The orders that every domain can give. They move the legs; fighting stays the bot's own business."""

import itertools
from collections.abc import Iterator

from fireteam.bots.bot import Bot
from fireteam.bots.commander.state import CannotObey, TeamState
from fireteam.bots.commander.vocabulary import order
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.bots.skills.guard import guard

# In seconds of running.
_TOGETHER = 1.5  # within which a member of a group counts as with its leader
_STRAGGLING = 3.0  # beyond which the leader goes back for it
_FIGHTING_DISTANCE = 1.5
_CHASE = 6.0  # within which a group goes after an enemy that the team knows of

_FRESH = 2.0  # seconds for which news of an enemy is worth a chase


@order
def go_to(bot: Bot, team: TeamState, place: str) -> Iterator[None]:
    """Go to the place. The order is done on arrival, and a bot with no further order decides for itself."""
    while True:
        team.headings[bot.name] = place
        if not bot.go_to(team.locate(place)):
            raise CannotObey(f"there is no way to {place}")
        if bot.destination is None:
            team.arrivals[bot.name, place] = bot.time
            return
        yield


@order
def patrol(bot: Bot, team: TeamState, places: tuple[str, ...], first: str) -> Iterator[None]:
    """Go round a list of places again and again, starting at `first`."""
    if not isinstance(places, tuple) or first not in places:
        raise CannotObey(f"a patrol needs a list of places that holds {first}")
    for place in itertools.islice(itertools.cycle(places), places.index(first), None):
        yield from go_to(bot, team, place)
        yield


@order
def defend(bot: Bot, team: TeamState, place: str) -> Iterator[None]:
    """Stand at the place, and strafe around it in a fight."""
    while True:
        team.headings[bot.name] = place
        if not guard(bot, team.locate(place)):
            raise CannotObey(f"there is no way to {place}")
        yield


@order
def assign(bot: Bot, team: TeamState, role: str, place: str) -> Iterator[None]:
    """Give a bot's plans a role and an objective, and let them steer. A bot without plans just goes there."""
    before = bot.role
    try:
        while True:
            team.headings[bot.name], objective = place, team.locate(place)
            if isinstance(bot, PlanBot):
                bot.role = bot.own_role = str(role)
                bot.objective = objective
            elif not bot.go_to(objective):
                raise CannotObey(f"there is no way to {place}")
            yield
    finally:
        if isinstance(bot, PlanBot):
            bot.role, bot.own_role, bot.objective = before, before, None


@order
def explore(bot: Bot, team: TeamState) -> Iterator[None]:
    """Search the places that the team has not seen, away from other searchers."""
    try:
        while True:
            _search(bot, team)
            yield
    finally:
        team.explorer.leave(bot)


@order
def search_and_destroy(bot: Bot, team: TeamState, leader: str) -> Iterator[None]:
    """Hunt enemies as a group with all who name this leader. While it is dead, each hunts alone."""
    if leader not in team.bots:
        raise CannotObey(f"the leader {leader} is no bot of the team")
    head, second = team.bots[leader], bot.rules.movement.run_speed
    try:
        while True:
            if (enemy := bot.target) and enemy.visible:
                bot.strafe(enemy, _FIGHTING_DISTANCE * second)
            elif head is bot or head not in team.living:
                _lead(bot, team)
            elif bot.distance_to(head.position) > _TOGETHER * second:
                bot.go_to(head.position)
            else:
                bot.go_to(head.destination or head.position)
            yield
    finally:
        team.explorer.leave(bot)


def _lead(bot: Bot, team: TeamState) -> None:
    second = bot.rules.movement.run_speed
    fresh = [enemy for enemy in team.enemies.values() if team.time - enemy.known_at < _FRESH]
    quarry = min(fresh, key=bot.distance_to, default=None)
    if quarry and bot.distance_to(quarry) < _CHASE * second and bot.go_to(quarry) and bot.destination:
        return
    for mate in team.living:
        follows = team.orders.get(mate.name) == ("search-and-destroy", bot.name)
        if follows and bot.distance_to(mate.position) > _STRAGGLING * second and bot.go_to(mate.position):
            return
    _search(bot, team)


def _search(bot: Bot, team: TeamState) -> None:
    team.explorer.look(bot)
    if not team.explorer.search(bot):
        raise CannotObey("there is no way to anywhere")
