"""How `stock` plays hide-and-seek."""

import functools
import math
from typing import Any

import fireteam as ft

_VIEWERS = 40  # places from which a hiding place is judged
_BEST_SHARE = 0.3  # of the places within reach, the least exposed, among which a runner draws lots
_SPARE = 2.0  # seconds of the hiding time that a runner leaves unused
_MARGIN = 0.5  # seconds by which a runner must expect to win the race before it leaves cover
_FRESH = 1.0  # seconds for which news of the seeker is trusted


@functools.lru_cache(maxsize=8)
def _hiding_places(level: ft.Level, base: ft.Vec, reach: float) -> list[ft.Vec]:
    nodes = level.graph.nodes
    viewers = nodes[:: max(1, len(nodes) // _VIEWERS)]
    near = [node for node in nodes if level.distance(base, node) < reach] or [base]
    hidden = [node for node in near if not level.can_see(base, node)] or [max(near, key=base.distance)]
    hidden.sort(key=lambda node: sum(bool(level.can_see(viewer, node)) for viewer in viewers))
    return hidden[: math.ceil(len(hidden) * _BEST_SHARE)]


class HideAndSeekPlay:
    def __init__(self, bot: ft.Bot) -> None:
        self._bot, self._base, self._round = bot, bot.published["base"], 0
        self._second = bot.rules.movement.run_speed * bot.rules.skills[bot.skill].speed
        traits: Any = bot.settings.traits
        reach = (traits.hiding_ends - _SPARE) * self._second
        self._places = _hiding_places(bot.level, self._base, reach)

    def think(self) -> None:
        bot, told = self._bot, self._bot.published
        if told["round"] != self._round:
            self._round, self._is_racing = told["round"], False
            self._place = bot.random.choice(self._places)
            self._explorer = ft.Explorer(bot)
        self._seek() if told["seeker"] == bot.id else self._run()

    def react(self) -> bool:
        return False

    def _seek(self) -> None:
        """Search, keep whoever is in view there until it counts as spotted, and then run to the base."""
        bot, status = self._bot, self._bot.published["status"]
        in_view = [
            each
            for each in (*bot.enemies.visible, *bot.teammates.visible)
            if status.get(each.name) == "hidden"
        ]
        bot.face(min(in_view, key=bot.distance_to, default=None))
        self._explorer.look(bot)
        if "spotted" in status.values():
            bot.go_to(self._base)
        elif in_view:
            bot.stop()
        else:
            self._explorer.search(bot)

    def _run(self) -> None:
        """Lie low until spotted, or until the seeker is known to have the longer way to the base."""
        bot, told = self._bot, self._bot.published
        seeker = next((each for each in (*bot.enemies, *bot.teammates) if each.id == told["seeker"]), None)
        if told["phase"] == "seeking" and not self._is_racing:
            self._is_racing = told["status"][bot.name] == "spotted" or (
                seeker is not None and self._outruns(seeker)
            )
        bot.go_to(self._base if self._is_racing else self._place)
        bot.face(None if bot.destination else seeker or self._base)

    def _outruns(self, seeker: ft.Contact) -> bool:
        bot = self._bot
        lead = (bot.level.distance(seeker.position, self._base) - bot.route_length(self._base)) / self._second
        return bot.time - seeker.known_at < _FRESH and lead > _MARGIN
