"""`random-weapon`: the weapon paper's test bot, choosing its weapon by lot."""

import fireteam as ft
from fireteam.teams.roamer import Roamer


class RandomRoamer(Roamer):
    weapon_preferences = ft.RandomWeapon()
