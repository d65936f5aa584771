"""Hold a place."""

from fireteam.bots.bot import Bot, Where

_MAX_STRAY = 1.0  # seconds of running that a guard may stray in a fight


def guard(bot: Bot, place: Where) -> bool:
    """Stand on a place, and strafe about it while there is an enemy to shoot. False if there is no way."""
    near = bot.distance_to(place) < _MAX_STRAY * bot.rules.movement.run_speed
    return bool(near and (enemy := bot.target) and bot.strafe(enemy)) or bot.go_to(place)
