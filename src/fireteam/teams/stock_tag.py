"""How `stock` plays Tag."""

import numpy as np

import fireteam as ft

# In seconds of running.
_LEAD = 1.0  # the most by which a chaser anticipates its quarry
_LUNGE = 0.7  # within which either of the two dodges
_STRIDE = 2.0  # the furthest that a runner looks for its next place
_SAFE = 6.0  # beyond which more distance from the chaser is worth nothing

_ROOMY = 10  # links from a node
_RETHINK = 0.4  # seconds between a runner's choices of place


class TagPlay:
    def __init__(self, bot: ft.Bot) -> None:
        self._bot, self._explorer, self._second = bot, ft.Explorer(bot), bot.rules.movement.run_speed
        self._routes = bot.level.routes(bot.rules.skills[bot.skill].speed)
        self._outward = self._routes.reversed()
        self._nodes = bot.level.graph.nodes
        # Few links meet in a corner, where a runner gets caught.
        ways = [len(bot.level.graph.edges_from(node)) for node in range(len(self._nodes))]
        self._room = np.minimum(np.array(ways) / _ROOMY, 1.0)
        self._next_choice = 0.0

    def think(self) -> None:
        bot, told = self._bot, self._bot.published
        if told["it"] == bot.id:
            self._chase(bot.enemies.where(lambda enemy: enemy.id != told["immune"]))
        else:
            self._run_from(
                bot.enemies.where(lambda enemy: enemy.id == told["it"]).nearest() or bot.enemies.nearest()
            )

    def react(self) -> bool:
        return False

    def _chase(self, enemies: list[ft.Contact]) -> None:
        bot = self._bot
        bot.face(None)
        self._explorer.look(bot)
        quarry = min(enemies, key=self._remoteness, default=None)
        if quarry is None:
            self._explorer.search(bot)
            return
        seconds = bot.distance_to(quarry) / self._second
        ahead = quarry.position + quarry.velocity.flat() * min(seconds / 2, _LEAD)
        bot.go_to(ahead if bot.level.can_walk(quarry.position, ahead) else quarry)
        if quarry.visible and seconds < _LUNGE:
            bot.dodge_towards(ahead)

    def _remoteness(self, enemy: ft.Contact) -> float:
        return self._bot.distance_to(enemy) + (self._bot.time - enemy.known_at) * self._second

    def _run_from(self, threat: ft.Contact | None) -> None:
        bot = self._bot
        if threat is None:
            bot.turn_by(1.0)
            return
        bot.face(threat)
        if bot.time >= self._next_choice or bot.destination is None:
            self._next_choice = bot.time + _RETHINK
            bot.go_to(self._refuge(threat.position))
        if bot.destination and bot.distance_to(threat) < _LUNGE * self._second:
            bot.dodge_ahead()

    def _refuge(self, threat: ft.Vec) -> ft.Vec:
        """A roomy place, far from the threat, that the bot gets to first."""
        ours, theirs = self._seconds_from(self._bot.position), self._seconds_from(threat)
        worth = np.minimum(theirs, _SAFE) - 0.3 * ours + 1.5 * self._room
        worth[(ours > _STRIDE) | (ours > theirs)] = -np.inf
        return self._nodes[int(np.argmax(worth))] if worth.max() > -np.inf else self._bot.position

    def _seconds_from(self, place: ft.Vec) -> "np.ndarray":
        node = self._bot.level.anchor(place).node
        return (self._outward.distances_to(node) + place.distance(self._nodes[node])) / self._second
