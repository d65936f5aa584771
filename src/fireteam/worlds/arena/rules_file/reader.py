"""Lay a rules file over the arena's own rules."""

import re
import typing
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from fireteam.common.errors import InputError, Place, choose, unknown
from fireteam.common.read_only import ReadOnlyDict
from fireteam.common.toml import TomlFile
from fireteam.game.flat.names import MAX_ITEM_TYPES
from fireteam.game.flat.records import MAX_AMMO_KINDS, MAX_WEAPONS
from fireteam.game.rules import Category, ItemType, Rules, Weapon
from fireteam.physics.movement import Movement
from fireteam.worlds.arena.rules import Detail, load_rules
from fireteam.worlds.arena.rules_file.fire_modes import NO_MODE, change_mode
from fireteam.worlds.arena.rules_file.schema import VERSION, ItemChanges, RulesFile, WeaponChanges

_NAME = re.compile(r"[a-z][a-z0-9_]{0,31}")
_CATEGORIES = typing.get_args(Category)
_CAUSES_OF_DEATH = ("fall", "hazard", "telefrag", "suicide", "mode", "unknown")
_TAKEN = {*_CATEGORIES, *_CAUSES_OF_DEATH}
_NEW_WEAPON = Weapon(modes=(NO_MODE[0],) * 2, raise_time=0.33, lower_time=0.33, ratings=((0.0, 0.7),))
_NEW_ITEM = ItemType(category="weapon", radius=32.0, half_height=30.0, desirability=0.7)
_CATEGORIES_OF_KEY = {
    "amount": ("health", "armor", "powerup", "adrenaline"),
    "cap": ("health", "armor"),
    "stacks": ("armor",),
    "ammo": ("weapon", "ammo"),
}


class ArenaRules(NamedTuple):
    rules: Rules
    detail: Detail
    swaps: Mapping[str, str | None] = ReadOnlyDict()  # for a map's type of item, what lies there instead
    file: str = ""


def arena_rules(file: str) -> ArenaRules:
    """The arena's own if no file is named."""
    return _Reader(TomlFile(Path(file))).read() if file else ArenaRules(*load_rules())


class _Reader:
    def __init__(self, file: TomlFile) -> None:
        file.check_version("rules file", VERSION)
        self.file, self.place, self.changes = file, file.place, file.read(RulesFile)
        if not file.text.strip():
            raise InputError("the file is empty", Place(file.name), "For the usual rules, name no file")
        self.rules, self.detail = load_rules()
        self.max_ammo, self.items = dict(self.rules.max_ammo), dict(self.rules.items)
        self.weapons, self.details = dict(self.rules.weapons), dict(self.detail.modes)

    def read(self) -> ArenaRules:
        changes = self.changes
        plain = ("start_health", "max_health", "max_armor", "sight_range", "hearing_range")
        rules = replace(self.rules, **{key: value for key, value in changes.given().items() if key in plain})
        if rules.start_health > rules.max_health:
            cause = (
                f"start_health is {rules.start_health}, which is above the max_health of {rules.max_health}"
            )
            raise InputError(cause, self.place("start_health" if changes.start_health else "max_health"))
        kinds = self._names("max_ammo", self.max_ammo, "kinds of ammunition", MAX_AMMO_KINDS)
        for key, name in kinds.items():
            self.max_ammo[name] = changes.max_ammo[key]
        for key, name in self._names("weapons", self.weapons, "weapons", MAX_WEAPONS).items():
            self._change_weapon(key, name, changes.weapons[key])
        self._refuse_unaffordable_shots()
        caps = {"health": rules.max_health, "armor": rules.max_armor}
        for key, name in self._names("items", self.items, "types of item", MAX_ITEM_TYPES).items():
            self._change_item(key, name, changes.items[key], caps)
        items = {
            name: replace(item, cap=min(item.cap, caps.get(item.category, item.cap)))
            for name, item in self.items.items()
        }
        rules = replace(
            rules,
            name=Path(self.file.name).stem,
            movement=self._movement(),
            start_weapons=self._start_weapons(),
            weapons=ReadOnlyDict(self.weapons),
            max_ammo=ReadOnlyDict(self.max_ammo),
            items=ReadOnlyDict(items),
        )
        return ArenaRules(rules, replace(self.detail, modes=self.details), self._swaps(), self.file.name)

    def _names(self, table: str, known: Collection[str], what: str, most: int) -> dict[str, str]:
        """The name that each key of a table stands for."""
        names: dict[str, str] = {}
        count = len(known)
        for key in getattr(self.changes, table):
            name, place = key.lower(), self.place(table, key)
            if name in names.values():
                raise InputError(f"{name!r} is given twice, the second time as {key!r}", place)
            if not _NAME.fullmatch(name):
                cure = "Use up to 32 letters, digits and underscores, beginning with a letter"
                raise InputError(f"{key[:40]!r} cannot be a name", place, cure)
            is_another_item = table == "weapons" and name in self.items
            if name not in known and (is_another_item or (name in _TAKEN and table != "max_ammo")):
                raise InputError(f"the name {name!r} already means something else", place)
            if (count := count + (name not in known)) > most:
                raise InputError(f"more {what} than the limit of {most}, with the arena's own", place)
            names[key] = name
        return names

    def _model(self, table: str, key: str, like: str | None, known: Collection[str]) -> str:
        """The weapon or item that one starts as. It is not among the `known` if that starts afresh."""
        if like is None:
            return key.lower()
        if key.lower() in known:
            raise InputError(
                f"{key} exists already, so it cannot be `like` another", self.place(table, key, "like")
            )
        return choose(table[:-1], like, known, self.place(table, key, "like"))

    def _change_weapon(self, key: str, name: str, changes: WeaponChanges) -> None:
        place = partial(self.place, "weapons", key)
        model = self._model("weapons", key, changes.like, self.weapons)
        if model not in self.weapons and not changes.primary.kind:
            error = unknown("weapon", key, self.weapons)
            raise InputError(error.cause, place(), f"{error.cure}. To add one, give `like` or primary.kind")
        old = self.weapons.get(model, _NEW_WEAPON)
        olds = zip(old.modes, self.details.get(model, (NO_MODE[1],) * 2), strict=True)
        (first, first_detail), (second, second_detail) = (
            change_mode(
                mode,
                getattr(changes, which),
                self.max_ammo,
                self.detail.recharging_ammo,
                partial(place, which),
            )
            for which, mode in zip(("primary", "secondary"), olds, strict=True)
        )
        if first.kind in ("shield", "zoom"):
            raise InputError(f"only a secondary mode can be a {first.kind}", place("primary", "kind"))
        if first_detail.fragments:
            cause = "only a secondary mode can have fragments, since they are shots of the primary"
            raise InputError(cause, place("primary", "fragments"))
        if second_detail.fragments and first.kind != "projectile":
            cause = "the secondary mode's fragments are shots of the primary, which is no projectile"
            blamed = place("secondary", "fragments") if changes.secondary.fragments else place("primary")
            raise InputError(cause, blamed, "Set secondary.fragments to 0")
        weapon = replace(old, modes=(first, second), **changes.given("like", "primary", "secondary"))
        distances = [distance for distance, _ in weapon.ratings]
        if distances != sorted(set(distances)):
            raise InputError("the distances of ratings must rise", place("ratings"))
        self.weapons[name], self.details[name] = weapon, (first_detail, second_detail)
        item, kinds = self.items.get(model, _NEW_ITEM), [mode.ammo for mode in weapon.modes if mode.ammo]
        ammo = {kind: item.ammo.get(kind, -(-self.max_ammo[kind] // 2)) for kind in kinds}
        self.items[name] = replace(item, ammo=ReadOnlyDict(ammo))

    def _refuse_unaffordable_shots(self) -> None:
        """Of the weapons that the file does not mention."""
        for name, weapon in self.weapons.items():
            for mode in weapon.modes:
                if mode.ammo and mode.ammo_cost > self.max_ammo[mode.ammo]:
                    cause = f"a shot of the {name} costs {mode.ammo_cost}, which is more than can be carried"
                    raise InputError(cause, self.place("max_ammo", mode.ammo))

    def _change_item(self, key: str, name: str, changes: ItemChanges, caps: Mapping[str, int]) -> None:
        place, given = partial(self.place, "items", key), changes.given("like")
        old = self.items.get(self._model("items", key, changes.like, self.items))
        if old is None and changes.category:
            old = replace(_NEW_ITEM, category=changes.category, cap=caps.get(changes.category, 0))
            if (needed := "ammo" if changes.category == "ammo" else "amount") not in given:
                raise InputError(f"a new item of the category {changes.category} needs its {needed}", place())
        elif old is None:
            error = unknown("item", key, self.items)
            raise InputError(error.cause, place(), f"{error.cure}. To add one, give `like` or a category")
        elif old.category == "weapon" and name not in self.weapons:
            raise InputError("a weapon is not added among the items", place("like"), f"Use [weapons.{name}]")
        elif changes.category not in (None, old.category):
            raise InputError(
                f"the category stays {old.category}", place("category"), "Add a new item instead"
            )
        for each in given:
            if old.category not in _CATEGORIES_OF_KEY.get(each, _CATEGORIES):
                raise InputError(f"an item of the category {old.category} has no {each}", place(each))
        if changes.cap and changes.cap > caps[old.category]:
            raise InputError(
                f"the cap is above max_{old.category}, which is {caps[old.category]}", place("cap")
            )
        if changes.ammo is not None:
            given["ammo"] = ReadOnlyDict(
                (choose("ammunition", kind, self.max_ammo, place("ammo", kind)), rounds)
                for kind, rounds in changes.ammo.items()
            )
        self.items[name] = replace(old, **given)

    def _movement(self) -> Movement:
        changes = self.changes.movement
        movement = replace(self.rules.movement, **changes.given())
        if movement.eye_height > movement.half_height:
            cause = f"the eye_height of {movement.eye_height:g} is above the body's half_height"
            raise InputError(
                cause, self.place("movement", "eye_height" if changes.eye_height else "half_height")
            )
        return movement

    def _start_weapons(self) -> tuple[str, ...]:
        if self.changes.start_weapons is None:
            return self.rules.start_weapons
        names: list[str] = []
        for index, text in enumerate(self.changes.start_weapons):
            place = self.place("start_weapons", index)
            if (name := choose("weapon", text, self.weapons, place)) in names:
                raise InputError(f"{name!r} is given twice", place)
            names.append(name)
        return tuple(names)

    def _swaps(self) -> dict[str, str | None]:
        """What is said of a type goes before what is said of its category."""
        said: dict[str, str | None] = {}
        kinds, wishes = [*_CATEGORIES, *self.items], self.changes.replace
        for index, text in enumerate(self.changes.remove):
            said[choose("item or category", text, kinds, self.place("remove", index))] = None
        for text, instead in wishes.items():
            place = self.place("replace", text)
            if (kind := choose("item or category", text, kinds, place)) in said:
                raise InputError(f"{kind!r} is removed or replaced already", place)
            said[kind] = choose("item", instead, self.items, place)
        swaps = {name: said.get(name, said.get(item.category, name)) for name, item in self.items.items()}
        return {name: instead for name, instead in swaps.items() if instead != name}
