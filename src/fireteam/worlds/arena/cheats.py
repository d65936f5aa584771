"""Setting a scene in the arena."""

from collections.abc import Callable, Mapping

from fireteam.common.errors import InputError, choose
from fireteam.game.events import PointTaken
from fireteam.game.modes.capture_the_flag import CaptureTheFlag
from fireteam.game.modes.domination import PointMode
from fireteam.game.modes.mode import GameMode
from fireteam.game.world import Cheats
from fireteam.geometry.vec import Vec
from fireteam.worlds.arena.lives import Lives


class ArenaCheats(Cheats):
    def __init__(self, lives: Lives, mode: GameMode, changed: Callable[[], None]) -> None:
        self._lives, self._state, self._changed = lives, lives.state, changed
        self._mode = mode

    def place(self, player: int, position: Vec, yaw: float | None = None) -> None:
        actor = self._state.actors[player]
        if not actor.body.present:
            self._lives.spawn(actor, position, 0.0)
        self._lives.move(actor, position, yaw)
        self._changed()

    def give(self, player: int, item_type: str) -> None:
        self._lives.pickups.give(
            self._state.actors[player], choose("item", item_type, self._state.rules.items)
        )
        self._changed()

    def set_vitals(self, player: int, health: int | None, armor: int | None, adrenaline: int | None) -> None:
        actor = self._state.actors[player]
        if health is not None:
            actor.life.health = health
        if armor is not None:
            actor.life.armor, actor.life.small_armor = armor, 0.0
        if adrenaline is not None:
            actor.fighter.adrenaline = adrenaline
        self._changed()

    def place_flag(self, side: str, where: Vec | int | None) -> None:
        if not isinstance(mode := self._mode, CaptureTheFlag):
            raise InputError(f"the mode {self._state.settings.mode} has no flags", cure="Choose the mode ctf")
        if where is None:
            mode.send_home(side)
        elif isinstance(where, Vec):
            mode.drop(side, where)
        elif (holder := self._state.actors[where]).side == side or not holder.alive:
            raise InputError(f"{holder.seat.name} cannot carry the {side} flag", cure="Choose a living enemy")
        else:
            mode.hand_to(side, mode.players[holder.id])
        self._changed()

    def point_places(self) -> Mapping[str, Vec]:
        return self._mode.points_in_play(self._mode.level)

    def set_point(self, name: str, side: str | None) -> None:
        if not isinstance(mode := self._mode, PointMode):
            cause = f"the mode {self._state.settings.mode} has no points"
            raise InputError(cause, cure="Choose the mode dom")
        name = choose("point", name, mode.host.points)
        mode.hand_to(name, side)
        if side:
            self._state.scoreboard.announce(PointTaken(name, side))
        self._changed()

    def place_item(self, item_type: str, position: Vec) -> None:
        self._mode.host.place_item(item_type, position)
        self._changed()

    def mode(self) -> GameMode:
        self._changed()  # by whoever asks, most likely
        return self._mode
