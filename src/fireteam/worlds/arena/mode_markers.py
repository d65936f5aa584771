"""What a mode's zones and targets do."""

from fireteam.game.modes.markers import Marker
from fireteam.game.modes.mode import ModeState
from fireteam.geometry.vec import Vec
from fireteam.worlds.arena.mode_calls import ModeCalls
from fireteam.worlds.arena.state import Actor, ArenaState

_FASTEST = 4.0  # times the run speed; a player who got further in a tick did not run there


class ModeMarkers:
    def __init__(self, state: ArenaState, declared: ModeState, calls: ModeCalls) -> None:
        self._state, self._declared, self._calls = state, declared, calls
        self._targets: list[Marker] = []  # as the kernels number them
        self._starts: dict[int, Vec] = {}  # where the living were when the tick began

    def begin_tick(self) -> None:
        self._starts = {each.id: each.position for each in self._state.actors if each.body.present}
        self.lay_targets()

    def lay_targets(self) -> None:
        """Only while no report of the kernels' waits to be read."""
        arena, markers = self._state.arena, self._declared.markers.values()
        self._targets = [each for each in markers if each.kind == "target" and each.is_present]
        arena.target_count = len(self._targets)
        for record, target in zip(arena.targets, self._targets, strict=False):
            record.position[:] = target.position
            record.radius, record.half_height = target.radius, target.height

    def strike(self, attacker: Actor, index: int, cause: int, damage: int) -> None:
        target, calls = self._targets[index], self._calls
        if not (self._stands(target) and damage > 0 and target.side != attacker.side):
            return
        player, weapon = calls.players[attacker.id], self._state.name_cause(cause)
        target.health = max(target.health - damage, 0.0)
        calls.run(calls.mode.on_shot, player, target.name, damage, weapon)
        if self._stands(target) and not target.health:
            del self._declared.markers[target.name]
            calls.run(calls.mode.on_destroy, player, target.name)

    def touch_zones(self, seconds: float) -> None:
        """In the kernels' shuffled order, so that no side is always the first."""
        state, calls, starts = self._state, self._calls, self._starts
        zones = [each for each in self._declared.markers.values() if each.kind == "zone"]
        longest, self._starts = _FASTEST * state.rules.movement.run_speed * seconds, {}
        for id in state.arena.turns[: len(state.actors)] if zones and calls.has("on_touch") else ():
            player = calls.players[id]
            end = player.position
            start = starts[id] if id in starts and starts[id].distance(end) < longest else end
            for zone in zones:
                is_in_play = player.alive and self._stands(zone) and not self._declared.ended
                if is_in_play and zone.is_crossed(start, end):
                    calls.run(calls.mode.on_touch, player, zone.name)

    def _stands(self, marker: Marker) -> bool:
        return self._declared.markers.get(marker.name) is marker
