"""Weapon practice. The game's `god` would hide the hits, so a drilled bot is mended after each instead."""

from fireteam.game.rules import Rules
from fireteam.worlds.openarena.protocol import fields as f
from fireteam.worlds.openarena.protocol.client import Client
from fireteam.worlds.openarena.rules import GameConstants
from fireteam.worlds.openarena.tracking.player_state import PlayerTracker

POWERUPS = ("quad", "enviro", "haste", "invis", "regen", "flight")

_HEALTH, _ARMOR = 100.0, 200.0  # that `give all` leaves


class Drill:
    def __init__(self, rules: Rules, game: GameConstants, tracker: PlayerTracker, client: Client) -> None:
        self._tracker, self._client = tracker, client
        self._weapons = sum(1 << number for number in game.weapon_numbers.values())
        self._ammo = {
            f.AMMO + number: rules.max_ammo.get(rules.weapons[name].modes[0].ammo, 1)
            for name, number in game.weapon_numbers.items()
        }

    def mend(self) -> None:
        """After each frame. The server obeys before the next, so the bot is shown as it will then be."""
        state = self._tracker.state
        if not self._tracker.alive:
            return
        in_use = f.AMMO + int(state[f.WEAPON])
        whole = (state[f.HEALTH], state[f.ARMOR], state[f.WEAPONS]) == (_HEALTH, _ARMOR, self._weapons)
        if not whole or state[in_use] < self._ammo.get(in_use, 0):
            self._client.command("give", "all")
        state[f.HEALTH], state[f.ARMOR], state[f.WEAPONS] = _HEALTH, _ARMOR, self._weapons
        for index, most in self._ammo.items():
            state[index] = most
