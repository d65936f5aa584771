"""Earning adrenaline, and the combos that spend it."""

from fireteam.worlds.arena.state import Actor, ArenaState

_CARRIER_DRAIN = 2.0  # times as fast with the flag


def reward(state: ArenaState, actor: Actor, deed: str) -> None:
    if state.settings.adrenaline:
        total = actor.fighter.adrenaline + state.detail.adrenaline[deed]
        actor.fighter.adrenaline = min(max(total, 0.0), state.rules.max_adrenaline)


def start_combo(state: ArenaState, actor: Actor, name: str) -> None:
    full = actor.fighter.adrenaline >= state.rules.max_adrenaline
    if full and state.settings.adrenaline and actor.combo is None and name in state.rules.combos:
        state.set_combo(actor, name)
        actor.next_heal = state.arena.time


def run_combo(state: ArenaState, actor: Actor, name: str, seconds: float) -> None:
    """Play out the last `seconds` of a running combo."""
    rules, life = state.rules, actor.life
    combo = rules.combos[name]
    while combo.heals and actor.next_heal < state.arena.time:
        actor.next_heal += combo.heal_interval
        if life.health < rules.max_health:
            life.health = min(rules.max_health, life.health + int(combo.heals))
        else:
            life.armor = min(rules.max_armor, life.armor + combo.heals)
    actor.fighter.adrenaline -= (
        seconds * rules.max_adrenaline / combo.seconds * (_CARRIER_DRAIN if life.has_flag else 1.0)
    )
    if actor.fighter.adrenaline <= 1e-6:
        actor.fighter.adrenaline = 0.0
        state.set_combo(actor, None)
