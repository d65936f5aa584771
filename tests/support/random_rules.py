"""Rules files with values from the very ends of their ranges, and a fight that puts all of them to use."""

import json
import math
import random
from pathlib import Path

from msgspec import inspect, structs

import fireteam as ft
from fireteam.worlds.arena.rules import load_rules
from fireteam.worlds.arena.rules_file import schema
from fireteam.worlds.arena.rules_file.fire_modes import KEYS

PIT = Path(__file__).with_name("pit.toml")


def value_of(kind, dice):
    match kind:
        case inspect.UnionType():
            return value_of(kind.types[0], dice)
        case inspect.FloatType(ge=low, le=high):
            return dice.choice([low, low, high, high, math.nextafter(low, high), dice.uniform(low, high)])
        case inspect.IntType(ge=low, le=high):
            return dice.choice([low, low + 1, high, dice.randint(low, high)])
        case inspect.BoolType():
            return dice.random() < 0.5
        case inspect.LiteralType():
            return dice.choice(kind.values)
        case inspect.TupleType():
            return [value_of(each, dice) for each in kind.item_types]
        case inspect.VarTupleType():
            return [value_of(kind.item_type, dice)]
    return None  # a name or a table


def lines_for(struct, prefix, dice, share, keys=None):
    fields = [each for each in inspect.type_info(struct).fields if keys is None or each.name in keys]
    values = {each.name: value_of(each.type, dice) for each in fields if dice.random() < share}
    return [f"{prefix}{key} = {json.dumps(value)}" for key, value in values.items() if value is not None]


def random_lines(dice, *, movement):
    """Each line is within its range, but some do not go together."""
    rules, share = load_rules()[0], dice.choice([0.1, 0.5, 1.0])
    top = structs.fields(schema.RulesFile)[1:]
    lines = lines_for(schema.RulesFile, "", dice, share, [each.name for each in top])
    lines += lines_for(schema.MovementChanges, "movement.", dice, share * movement)
    weapons = dice.sample(list(rules.weapons), 3)
    lines += [f"start_weapons = {json.dumps(weapons[: dice.choice([0, 1, 3, 3, 3, 3])])}"]
    lines += [f'remove = ["{dice.choice([*rules.items, "weapon", "ammo"])}"]']
    for name in weapons:
        lines += lines_for(schema.WeaponChanges, f"weapons.{name}.", dice, share / 3)
        for which, mode in zip(("primary", "secondary"), rules.weapons[name].modes, strict=True):
            prefix, kind = f"weapons.{name}.{which}.", dice.choice([mode.kind, mode.kind, *KEYS])
            lines += [f'{prefix}kind = "{kind}"', f'{prefix}ammo = "{dice.choice(["", *rules.max_ammo])}"']
            lines += lines_for(
                schema.ModeChanges, prefix, dice, share if kind == mode.kind else 1, KEYS[kind]
            )
    for name in dice.sample(list(rules.items), 8):
        lines += lines_for(schema.ItemChanges, f"items.{name}.", dice, share / 2)
    return lines + [
        f"max_ammo.{kind} = {dice.choice([1, 10_000])}" for kind in dice.sample(list(rules.max_ammo), 3)
    ]


class Berserker(ft.Bot):
    """Uses every weapon in both modes, at players and at walls."""

    def think(self):
        dice, me = self.random, self.me
        assert all(map(math.isfinite, (*me.position, *me.velocity, me.yaw))), me
        assert 0 < me.health <= self.rules.max_health and min(me.ammo.values()) >= 0, me
        assert all(math.isfinite(each.position.length) for each in self.percept.projectiles)
        if dice.random() < 0.3:
            self.use_weapon(dice.choice([*me.weapons, None]))
            how = {"secondary": dice.random() < 0.5, "charge": dice.choice([0, 0.5, 100])}
            enemy = self.enemies.visible.nearest()
            self.shoot(enemy, **how) if enemy and dice.random() < 0.7 else self.shoot_ahead(**how)
        self.go_to(self.items.useful.nearest() or dice.choice(self.level.graph.nodes))
        dice.choice(
            [self.jump, self.evade, self.dodge_ahead, lambda: ft.leap(self), lambda: ft.sidestep(self)]
        )()


def brawl(rules, seconds, team="stock"):
    seed = random.Random(Path(rules).read_bytes()).randrange(1000)
    settings = {"map": PIT, "mode": "ctf", "size": 3, "spawn_protection": 0, "friendly_fire": 1, "seed": seed}
    return ft.play(Berserker, team, rules=rules, minutes=seconds / 60, **settings)
