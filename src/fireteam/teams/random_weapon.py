"""`random-weapon`: the weapon paper's test bot, choosing its weapon by lot."""

from fireteam.bots.skills.choosers import RandomWeapon
from fireteam.teams.roamer import Roamer


class RandomRoamer(Roamer):
    weapon_preferences = RandomWeapon()
