"""`GameMode`: the class that a mode's author subclasses."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from fireteam.game.limits import MAX_TARGETS
from fireteam.game.modes.markers import MAX_MARKERS, Kind, Marker, as_text, within
from fireteam.game.modes.participant import Participant as Participant
from fireteam.game.modes.publishing import Publications
from fireteam.game.overview import Announced
from fireteam.geometry.places import FAR, as_point
from fireteam.geometry.vec import Triple, Vec
from fireteam.levels.variant import Objectives, Variant

if TYPE_CHECKING:  # settings import the modes, and must not wait for numba
    import random

    from fireteam.game.modes.host import Host
    from fireteam.game.rules import Rules
    from fireteam.levels.layout import Mark, Spawn
    from fireteam.levels.level import Level

SOON = 1e-6  # seconds; sums of steps are not exact
DRAW = "draw"


class ModeState:
    """What a mode has declared, for its world to act on. It is apart from the author's own attributes."""

    def __init__(self, host: Host) -> None:
        self.host, self.publications = host, Publications(host.players)
        self.markers: dict[str, Marker] = {}
        self.fractions: dict[object, float] = defaultdict(float)  # of a point, by side or player
        self.round, self.round_began, self.wants_round = 1, 0.0, False
        self.ended = False
        self.winner: str | None = None  # a side or DRAW; None leaves it to the score


class GameMode:
    """The rules of a game in the arena. Set the traits and write the hooks that you need: all are optional.

    Bots can read the traits, and any other class attribute that is plain data, as `settings.traits`.
    """

    title: ClassVar[str] = ""
    defaults: ClassVar[Mapping[str, Any]] = {}  # settings, such as `size` and `minutes`, where none are given
    default_map: ClassVar[str] = "crucible"  # a name, or a file beside the mode's
    usual_teams: ClassVar[tuple[str, str]] = ("stock", "stock")  # red and blue, where none are given
    free_for_all: ClassVar[bool] = False  # each player is a side
    further_sides: ClassVar[bool] = False  # single players may join the two teams, as sides of their own
    own_spawns: ClassVar[bool] = False  # each side spawns only at its own spawns
    lives: ClassVar[int | None] = None  # of each player in each round; None is endless
    equipment: ClassVar[tuple[str, ...] | None] = None  # item types, in place of the usual start weapons
    pickups: ClassVar[tuple[str, ...] | None] = None  # the categories of items that appear; None is all
    plays_like: ClassVar[str] = ""  # such as "tag": the further mode whose tactics built-in teams should use
    objectives: ClassVar[Objectives] = None  # "flags" or "points" in the modes that are built on those

    _declared: ModeState

    @classmethod
    def variant(cls) -> Variant:
        return Variant(cls.objectives, cls.free_for_all)

    @classmethod
    def points_in_play(cls, level: Level) -> Mapping[str, Vec]:
        return level.points if cls.objectives == "points" else {}

    @classmethod
    def fault_of(cls, level: Level) -> str | None:
        """Why the mode cannot be played on a level, in words that follow "the map has"."""
        present = level.bases if cls.objectives == "flags" else level.points
        return f"no {cls.objectives}" if cls.objectives and not present else None

    # What it knows, from `on_start` on.

    host: Host
    level: Level
    rules: Rules
    random: random.Random  # seeded by the match
    players: Sequence[Participant]  # by id, alive or not

    @property
    def settings(self) -> Any:
        """The match's `Settings`."""
        return self._declared.host.settings

    @property
    def time(self) -> float:
        """Game seconds since the match began."""
        return self._declared.host.now

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(self._declared.host.scoreboard.scores)

    @property
    def scores(self) -> dict[str, int]:
        """A copy, by side."""
        return dict(self._declared.host.scoreboard.scores)

    @property
    def round(self) -> int:
        """Counted from 1."""
        return self._declared.round

    @property
    def round_time(self) -> float:
        """Game seconds since the round began."""
        return round(self.time - self._declared.round_began, 6)

    @property
    def markers(self) -> dict[str, Marker]:
        """The zones, targets and markers, by name."""
        return dict(self._declared.markers)

    def living(self, side: str | None = None) -> list[Participant]:
        """The living players of a side, or of all sides."""
        return [each for each in self._audience(side) if each.alive]

    # Hooks.

    def on_start(self) -> None:
        """Called once, before anybody has spawned."""

    def on_round(self) -> None:
        """Called at the start of each round, the first too, before anybody has spawned."""

    def on_tick(self, seconds: float) -> None:
        """Called at the end of each tick, which lasted `seconds`."""

    def may_spawn(self, player: Participant) -> bool:
        """Asked on each tick for a player who is due to spawn. False holds it back."""
        return True

    def spawn_places(self, player: Participant) -> Sequence[Triple | Spawn | Mark] | None:
        """Where a player may spawn; None for the map's spawns. It gets the safest free one, or else waits."""
        return None

    def on_spawn(self, player: Participant) -> None:
        """A player has a new body, with its equipment."""

    def on_damage(self, victim: Participant, attacker: Participant | None, amount: int) -> None:
        """A player has lost health. The attacker may be the victim, and is None for a fall."""

    def on_kill(self, victim: Participant, killer: Participant | None) -> None:
        """Any death. The killer may be the victim, and is None for a fall that nobody caused."""

    def on_pickup(self, player: Participant, item_type: str, spot: int | None) -> None:
        """A player took an item. `spot` is an index of `level.spots`, or None for a loose item."""

    def on_touch(self, player: Participant, name: str, /) -> None:
        """Called on each tick, before `on_tick`, for each player who is in a zone or ran through it."""

    def on_shot(self, player: Participant, name: str, damage: int, weapon: str) -> None:
        """A player hit a target, whose health is already lower."""

    def on_destroy(self, player: Participant, name: str) -> None:
        """A player took the last of a target's health, and the target is gone."""

    def on_leave(self, player: Participant) -> None:
        """A client of a served match gave up its seat."""

    def on_end(self) -> None:
        """Called once, however the match ends. It may still score, and name the winner with `end`."""

    # What it does.

    def score(self, whom: str | Participant, amount: float) -> None:
        """Add to a side's score, or to a player's and its side's. Fractions add up to whole points."""
        side, amount = self._side_of(whom), within(amount, "the amount", -FAR, FAR)
        if not isinstance(whom, str):
            whom.score += self._whole(whom, amount)
        self._declared.host.scoreboard.score(side, self._whole(side, amount))

    def publish(
        self, to: str | Participant | Iterable[str | Participant] | None = None, **values: Any
    ) -> None:
        """Tell values to all bots, or to some sides or players. A player becomes its id."""
        self._declared.publications.publish(self._audience(to), values)

    def announce(self, text: str) -> None:
        """Tell spectators. It is kept in a recording, and bots do not get it."""
        self._declared.host.scoreboard.happenings.append(
            Announced(self.time, as_text(text, "an announcement"))
        )

    def next_round(self) -> None:
        """At the end of this tick, take everybody off the map, reset items and lives, and call `on_round`."""
        self._declared.wants_round = True

    def end(self, winner: str | Participant | None = None) -> None:
        """End the match. Name a side, a player or "draw", or else the highest score wins."""
        if winner is not None:
            self._declared.winner = DRAW if winner == DRAW else self._side_of(winner)
        self._declared.ended = True

    def add_zone(
        self,
        name: str,
        position: Triple,
        radius: float,
        side: str | None = None,
        label: str = "",
        height: float = 100.0,
    ) -> Marker:
        """An area that is drawn, and for which `on_touch` is called."""
        return self._add(
            name, "zone", position=position, radius=radius, side=side, label=label, height=height
        )

    def add_target(
        self,
        name: str,
        position: Triple,
        health: float,
        radius: float = 40.0,
        side: str | None = None,
        label: str = "",
    ) -> Marker:
        """A thing that stops shots, and that all but `side` can harm. Players walk through it."""
        size = {"radius": radius, "height": radius, "health": within(health, "health", 1.0, FAR)}
        return self._add(name, "target", position=position, side=side, label=label, **size)

    def add_marker(
        self, name: str, position: Triple | Participant, side: str | None = None, label: str = ""
    ) -> Marker:
        """A sign that is only drawn. On a player, it follows the player."""
        return self._add(name, "marker", position=position, side=side, label=label)

    def remove_marker(self, name: str) -> None:
        """Remove a zone, a target or a marker, if there is one. Adding one of the same name does so too."""
        self._declared.markers.pop(as_text(name, "a marker's name"), None)

    def place_item(self, item_type: str, position: Triple) -> None:
        """Lay down an item that stays until it is taken, or the round ends."""
        self._declared.host.place_item(item_type, as_point(position))

    def remove_item(self, spot: int) -> None:
        """Empty one of `level.spots`, given by its index, for the rest of the round."""
        if not 0 <= operator.index(spot) < len(self._declared.host.level.spots):
            raise IndexError(f"the map has no item spot {spot}")
        self._declared.host.remove_item(spot)

    def _whole(self, owner: object, amount: float) -> int:
        fractions = self._declared.fractions
        whole = int((total := fractions[owner] + amount) + (SOON if total > 0 else -SOON))
        fractions[owner] = total - whole
        return whole

    def _side_of(self, whom: str | Participant) -> str:
        host = self._declared.host
        if isinstance(whom, str) and whom in host.scoreboard.scores:
            return whom
        if isinstance(whom, str) or whom not in host.players:
            raise ValueError(
                f"{whom!r} is neither a player nor a side. The sides are {', '.join(self.sides)}"
            )
        return whom.side

    def _audience(self, to: Any) -> Sequence[Participant]:
        players = self._declared.host.players
        if to is None:
            return players
        named = list(to) if isinstance(to, Iterable) and not isinstance(to, str) else [to]
        for whom in named:
            self._side_of(whom)
        return [each for each in players if each in named or each.side in named]

    def _add(self, name: str, kind: Kind, **fields: Any) -> Marker:
        markers, marker = self._declared.markers, Marker(name, kind, self._declared.host.players, self.sides)
        for key, value in fields.items():
            setattr(marker, key, value)
        others = [each.kind for each in markers.values() if each.name != name]
        if len(others) >= MAX_MARKERS or (kind == "target" and others.count(kind) >= MAX_TARGETS):
            raise ValueError(f"a mode may have {MAX_MARKERS} markers, of which {MAX_TARGETS} may be targets")
        markers[name] = marker
        return marker


def attach(mode: GameMode, host: Host) -> ModeState:
    """Give a new mode its match. This is no member, so that it takes no name from a mode's author."""
    mode.host, mode.level, mode.rules = host, host.level, host.rules
    mode.random, mode.players = host.random, host.players
    mode._declared = ModeState(host)
    return mode._declared
