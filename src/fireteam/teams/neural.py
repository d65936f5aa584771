"""`neural`: the weapon paper's test bot, choosing by expected damage a second."""

from fireteam.bots.skills.choosers import WeaponModel
from fireteam.teams.roamer import Roamer


class NeuralRoamer(Roamer):
    weapon_preferences = WeaponModel("neural")
