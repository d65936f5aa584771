"""`neural-paper`: the weapon paper's test bot, choosing by the paper's networks."""

from fireteam.bots.skills.choosers import WeaponModel
from fireteam.teams.roamer import Roamer


class PaperRoamer(Roamer):
    weapon_preferences = WeaponModel("neural-paper")
