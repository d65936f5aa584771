"""A UT99 Gamebots server as a `World`."""

import functools
from collections.abc import Collection

from msgspec.structs import replace

from fireteam.common.errors import InputError
from fireteam.common.progress import explain_wait
from fireteam.game.modes.lookup import require_mode
from fireteam.game.rules import Rules
from fireteam.game.settings import Settings
from fireteam.worlds.arena.rules import load_rules
from fireteam.worlds.catalogue import WORLDS
from fireteam.worlds.gamebots.client import joining, opening
from fireteam.worlds.gamebots.client.avatar import Avatar
from fireteam.worlds.gamebots.client.connection.handshake import Handshake, is_map
from fireteam.worlds.gamebots.client.connection.link import Link
from fireteam.worlds.gamebots.client.ut99.avatar import Avatar99
from fireteam.worlds.gamebots.client.ut99.chart import Chart, cache_name, keep_chart, recall_chart
from fireteam.worlds.gamebots.client.ut99.flags import FlagWatch
from fireteam.worlds.gamebots.client.ut99.survey import survey
from fireteam.worlds.gamebots.client.ut99.translator import BATCH_SECONDS
from fireteam.worlds.gamebots.client.world import GameBotsWorld
from fireteam.worlds.gamebots.protocol.ut99 import lines
from fireteam.worlds.gamebots.protocol.ut99.classes import GAME_TYPES, mode_of
from fireteam.worlds.gamebots.protocol.values import Message, clean_text


class _OutdatedChart(Exception):
    """The cached chart is of another level with the same name."""


class Gamebots99World(GameBotsWorld):
    capabilities = WORLDS["gamebots99"].capabilities

    def __init__(self, settings: Settings, native_sides: Collection[str] = ()) -> None:
        self._is_outdated = False
        try:
            super().__init__(settings, native_sides)
        except _OutdatedChart:
            super().__init__(settings, native_sides)

    def drill(self, player: int) -> None:
        raise InputError("a UT99 server cannot arm a bot for weapon practice", cure="Choose another world")

    def close(self) -> None:
        """The cache gets the items that the scouts missed, or forgets a chart that has proved wrong."""
        super().close()
        keep_chart(self._cache_name, Chart() if self._is_outdated else self._chart)

    def _settle(self, settings: Settings) -> Settings:
        require_mode("UT99", settings.mode, GAME_TYPES)
        opening.refuse_hosting(settings)
        tick = round(max(1, round(settings.tick / BATCH_SECONDS)) * BATCH_SECONDS, 3)
        return replace(settings, tick=tick, realtime=True, adrenaline=False, weapon_throwing=False)

    def _reach(self, settings: Settings, natives: Collection[str]) -> tuple[Link, Handshake, None]:
        if any(settings.size(side) for side in natives):
            cure = "Add them on the server, and give their side the size 0"
            raise InputError("a client cannot add native bots to a UT99 server", cure=cure)
        link = Link(self._hub, self._address.port, "bot", "bot").open()
        handshake = Handshake(link.handshake)
        opening.check_mode(handshake, settings, link, GAME_TYPES, mode_of)
        game, level = handshake.game, clean_text(handshake.game.level or "its map")
        if settings.map and not is_map(settings.map, game.level or ""):
            cause = f"the server plays {level}, and a client cannot change that"
            raise InputError(cause, link.place, "Leave out the map, or start the server on it")
        self._cache_name = cache_name(self._address.host, game)
        cached = None if self._address.new_chart or self._is_outdated else recall_chart(self._cache_name)
        self._is_outdated, self._is_cached = False, bool(cached)
        if not cached:
            explain_wait(f"Charting {level} by walking it, which takes a few minutes. The chart is kept.")
        self._chart = chart = cached or survey(self._hub, link, self._rules(handshake).movement)
        if not (connected := chart.connected()):
            cure = "Check that the map has paths for bots"
            raise InputError("the scouts found no linked navigation points", link.place, cure)
        if not cached:
            if not settings.traits.objectives or max(len(chart.bases), len(chart.dom_points)) > 1:
                keep_chart(self._cache_name, chart)
            link = Link(self._hub, self._address.port, "bot", "bot").open()
            if handshake.contradicts(Handshake(link.handshake)):
                raise InputError("the server went on to another map after charting", link.place, "Try again")
        ids = [*chart.dom_points, *sorted(connected.difference(chart.dom_points))]
        return link, chart.as_handshake(game, ids), None

    def _rules(self, handshake: Handshake) -> Rules:
        """The arena's, without what no command can do, or no message tells of."""
        rules = load_rules()[0]
        items = {
            name: replace(
                item, ammo={kind: amount for kind, amount in item.ammo.items() if kind != "grenades"}
            )
            for name, item in rules.items.items()
        }
        movement = replace(rules.movement, double_jump_speed=0.0, dodge_speed=0.0)
        return replace(rules, items=items, movement=movement, combos={})

    def _join(self) -> list[Avatar]:
        flags = FlagWatch(self._game.rules.flag_return_seconds)
        make = functools.partial(Avatar99, self._game, self._referee, flags, self._note)
        avatars = joining.join(self._hub, self._first, None, self._game, make)
        if self._is_outdated and self._is_cached:
            raise _OutdatedChart
        return avatars

    def _note(self, line: Message) -> None:
        if isinstance(line, lines.NAV):
            self._is_outdated |= self._chart.contradicts(line)
        elif isinstance(line, lines.INV) and line.id not in self._game.map.spot_of:
            self._chart.add_item(line)
        elif isinstance(line, lines.GAM) and set(line.dom_points or ()).difference(self._chart.dom_points):
            explain_wait(
                "The chart lacks a point of Domination, which the bots will ignore. "
                "Add ?chart=new to the address to chart the level again."
            )
