"""`neural`: the weapon paper's test bot, choosing by expected damage a second."""

import fireteam as ft
from fireteam.teams.roamer import Roamer


class NeuralRoamer(Roamer):
    weapon_preferences = ft.WeaponModel("neural")
