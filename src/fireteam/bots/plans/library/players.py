"""Senses of other players. One that finds somebody makes that player the subject of `follow_player`."""

from fireteam.bots.kernels.state import RECENT
from fireteam.bots.memory.contacts import Contact, Contacts
from fireteam.bots.plans.library.arguments import Whose
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.posh.primitives import sense


def _side(bot: PlanBot, team: Whose) -> Contacts:
    return bot.teammates if team == "our" else bot.enemies


def _found(bot: PlanBot, contact: Contact | None) -> bool:
    if contact is not None and contact is not bot.subject:
        bot.subject = contact
    return contact is not None


@sense
def see_player(bot: PlanBot, team: Whose) -> bool:
    """Whether a player of this team is in view."""
    players = bot._mind.players
    in_view = bot._mind.record.visible & (players.enemy_set if team == "enemy" else players.teammate_set)
    return _found(bot, players.nearest(in_view)[0]) if in_view else False


@sense
def see_flag_holder(bot: PlanBot, team: Whose) -> bool:
    """Whether a player of this team who carries a flag is in view."""
    flag = bot._mind.flag_of["enemy" if team == "our" else "our"]
    return (
        flag.visible and flag.state == "taken" and _found(bot, _side(bot, team).visible.with_flag.nearest())
    )


@sense
def enemy_distance(bot: PlanBot, news: float = RECENT) -> float:
    """Seconds of running straight to the nearest enemy seen, heard or reported in the last `news` seconds."""
    players = bot._mind.players
    found, least = players.nearest(players.enemy_set, bot.time - news)
    if found is not bot.subject:
        _found(bot, found)
    return least / bot.rules.movement.run_speed


@sense
def players_near(bot: PlanBot, team: Whose, seconds: float) -> int:
    """How many of a team are known to be within so many seconds of running."""
    return len(_side(bot, team).within(bot.running(seconds)))
