"""`neural-paper`: the weapon paper's test bot, choosing by the paper's networks."""

import fireteam as ft
from fireteam.teams.roamer import Roamer


class PaperRoamer(Roamer):
    weapon_preferences = ft.WeaponModel("neural-paper")
