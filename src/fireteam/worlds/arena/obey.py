"""Take a team's orders. A kernel does so, but for the two rare ones that are dealt with here."""

from fireteam.common.kernel import entry_point
from fireteam.game.flat.records import MAX_ORDERS, THROW, TeamRecords
from fireteam.worlds.arena.adrenaline import start_combo
from fireteam.worlds.arena.kernels import orders
from fireteam.worlds.arena.pickups import Pickups
from fireteam.worlds.arena.state import Actor, ArenaState


def obey(state: ArenaState, pickups: Pickups, team: TeamRecords) -> None:
    count, go_on = -1, entry_point(orders.obey)
    while (count := go_on(state.shared, team.shared_orders, count + 1)) >= 0:
        given = team.orders[count // MAX_ORDERS]
        actor, order = state.actors[given.player], given.orders[count % MAX_ORDERS]
        if order.kind == THROW:
            if state.settings.weapon_throwing:
                _throw(state, pickups, actor)
        elif 0 <= order.name < len(state.names.combos):
            start_combo(state, actor, state.names.combos[order.name])


def _throw(state: ArenaState, pickups: Pickups, actor: Actor) -> None:
    life = actor.life
    pickups.drop_weapon(actor, thrown=True)
    if actor.weapons and state.weapon_names[life.weapon] not in actor.weapons:
        life.weapon = life.next_weapon = state.weapon_names.index(actor.weapons[-1])
        life.lowering = life.trigger_down = False
        life.ready_at = state.arena.time + state.rules.weapons[actor.weapons[-1]].raise_time
