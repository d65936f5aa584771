"""The facts that every domain can test. Distances are in seconds of running, which suit every world."""

import itertools
import math
from collections.abc import Iterable

from fireteam.bots.commander.state import TeamState
from fireteam.bots.commander.vocabulary import fact
from fireteam.bots.plans.library import odds

_NEAR = 4.0  # seconds of running, in a straight line

Rows = Iterable[object]


@fact("bot")
def bot(team: TeamState) -> Rows:
    """The bot is on the team."""
    return team.bots


@fact("count")
def team_size(team: TeamState) -> Rows:
    """The number of bots on the team."""
    return [len(team.bots)]


@fact("bot")
def alive(team: TeamState) -> Rows:
    """The bot is alive."""
    return [bot.name for bot in team.living]


@fact("bot", "points")
def health(team: TeamState) -> Rows:
    """A living bot's health."""
    return [(bot.name, bot.health) for bot in team.living]


@fact("bot")
def armed(team: TeamState) -> Rows:
    """The bot is alive and has picked up a weapon."""
    return [bot.name for bot in team.living if len(bot.me.weapons) > len(team.rules.start_weapons)]


@fact("bot", "order")
def doing(team: TeamState) -> Rows:
    """The name of the bot's current order, such as `patrol`."""
    return [(name, team.orders[name][0]) for name in team.bots if name in team.orders]


@fact("bot", "role", "place")
def assigned(team: TeamState) -> Rows:
    """The bot's current order, if that is `!assign`."""
    orders = ((name, team.orders.get(name, ("",))) for name in team.bots)
    return [(name, *order[1:]) for name, order in orders if order[0] == "assign" and len(order) == 3]


@fact("bot", "place")
def heading(team: TeamState) -> Rows:
    """The place to which the bot's order is taking it."""
    return [(name, team.headings[name]) for name in team.bots if name in team.headings]


@fact("bot", "order")
def done(team: TeamState) -> Rows:
    """The bot has finished this order since the last plan."""
    return [(name, order) for name, order, succeeded in team.outcomes if succeeded]


@fact("bot", "order")
def failed(team: TeamState) -> Rows:
    """The bot has failed at this order since the last plan."""
    return [(name, order) for name, order, succeeded in team.outcomes if not succeeded]


@fact("points")
def lead(team: TeamState) -> Rows:
    """Our score minus theirs."""
    return [team.living[0].lead]


@fact("seconds")
def time_left(team: TeamState) -> Rows:
    """The time until the match ends."""
    return [round(team.settings.seconds - team.time)]


@fact("place")
def known(team: TeamState) -> Rows:
    """The team knows where this place is."""
    return team.places


@fact("bot", "place", "seconds")
def distance(team: TeamState) -> Rows:
    """The running time from a living bot to a place."""
    for bot in team.living:
        here, node = bot.position, bot._mind.navigator.node()
        for place in team.places:
            if (seconds := team.seconds(here, node, place)) < math.inf:
                yield bot.name, place, round(seconds, 1)


@fact("place", "place", "seconds")
def between(team: TeamState) -> Rows:
    """The running time from one place to another."""
    for start, end in itertools.permutations(team.places, 2):
        if (seconds := team.seconds(team.places[start], team.node_of(start), end)) < math.inf:
            yield start, end, round(seconds, 1)


@fact("place", "number")
def luck(team: TeamState) -> Rows:
    """A random number from 0 to 99, to sort by. As a fact, it lets a saved problem give the same plan."""
    return [(place, team.random.randrange(100)) for place in team.places]


@fact("enemy")
def enemy(team: TeamState) -> Rows:
    """The enemy was seen or heard in the last 7 s."""
    return team.enemies


@fact("place", "count")
def enemies_near(team: TeamState) -> Rows:
    """The number of known enemies within 4 s of a place, in a straight line."""
    enemies, near = team.enemies.values(), _NEAR * team.rules.movement.run_speed
    for name, place in team.places.items():
        yield name, sum(math.dist(place, enemy.position) < near for enemy in enemies)


@fact("point")
def point(team: TeamState) -> Rows:
    """A point of Domination, whether found or not."""
    return team.points


@fact("count")
def point_count(team: TeamState) -> Rows:
    """The number of points."""
    return [len(team.points)]


@fact("point", "whose")
def owner(team: TeamState) -> Rows:
    """Who owns the point: `us`, `them` or `nobody`."""
    words = {team.side: "us", None: "nobody"}
    return [(name, words.get(point.owner, "them")) for name, point in team.points.items()]


@fact("point", "seconds")
def held_for(team: TeamState) -> Rows:
    """The time since the point last changed owner."""
    return [(name, round(team.time - point.since, 1)) for name, point in team.points.items()]


@fact("whose", "state")
def flag(team: TeamState) -> Rows:
    """Whether `our` or the `enemy` flag is `home`, `taken` or `dropped`."""
    return [(whose, belief.state) for whose, belief in team.flags.items()]


@fact("bot")
def carrier(team: TeamState) -> Rows:
    """The bot is carrying a flag."""
    return [bot.name for bot in team.living if bot.me.has_flag]


@fact("name", "value")
def published(team: TeamState) -> Rows:
    """The mode has published this value to the whole team, or a list that holds it."""
    return team._terms.values


@fact("name", "key", "value")
def published_entry(team: TeamState) -> Rows:
    """An entry of a dict that the mode has published to the whole team."""
    return team._terms.entries


@fact("bot", "name", "value")
def published_to(team: TeamState) -> Rows:
    """A value, or a member of a list or dict, that the bot was told and not the whole team."""
    return team._terms.personal


@fact("bot", "id", "side")
def published_as(team: TeamState) -> Rows:
    """The id and side by which published values name the bot. It holds once the mode has published any."""
    return [(bot.name, bot.id, bot.side) for bot in team.bots.values() if bot._mind.published]


@fact("bot", "odds")
def fight_odds(team: TeamState) -> Rows:
    """The learned odds, from 0 to 1, that a bot which sees an enemy wins the fight."""
    return [(bot.name, odds.fight_odds(bot)) for bot in team.living if bot.enemies.visible]


@fact("bot", "odds")
def capture_odds(team: TeamState) -> Rows:
    """The learned odds, from 0 to 1, that the carrier gets the flag home."""
    return [(bot.name, odds.capture_odds(bot)) for bot in team.living if bot.me.has_flag]
