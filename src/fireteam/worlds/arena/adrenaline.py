"""Earning adrenaline, and the combos that spend it."""

from fireteam.worlds.arena.state import Match, Player

_CARRIER_DRAIN = 2.0  # times as fast with the flag


def reward(match: Match, player: Player, deed: str) -> None:
    if match.settings.adrenaline:
        total = player.adrenaline + match.detail.adrenaline[deed]
        player.adrenaline = min(max(total, 0.0), match.rules.max_adrenaline)


def start_combo(match: Match, player: Player, name: str) -> None:
    full = player.adrenaline >= match.rules.max_adrenaline
    if full and match.settings.adrenaline and player.combo is None and name in match.rules.combos:
        match.set_combo(player, name)
        player.next_heal = match.arena.time


def run_combo(match: Match, player: Player, name: str, seconds: float) -> None:
    """Play out the last `seconds` of a running combo."""
    rules, life = match.rules, player.life
    combo = rules.combos[name]
    while combo.heals and player.next_heal < match.arena.time:
        player.next_heal += combo.heal_interval
        if life.health < rules.max_health:
            life.health = min(rules.max_health, life.health + int(combo.heals))
        else:
            life.armor = min(rules.max_armor, life.armor + combo.heals)
    player.adrenaline -= (
        seconds * rules.max_adrenaline / combo.seconds * (_CARRIER_DRAIN if life.has_flag else 1.0)
    )
    if player.adrenaline <= 1e-6:
        player.adrenaline = 0.0
        match.set_combo(player, None)
