"""The words of one match, which records hold by their numbers."""

import typing
from collections.abc import Iterable, Sequence

from fireteam.common.errors import InputError
from fireteam.game.events import FlagChange
from fireteam.game.flat.records import MAX_AMMO_KINDS, MAX_PLAYERS, MAX_SPOTS, MAX_WEAPONS
from fireteam.game.percept import FlagState
from fireteam.game.rules import Rules
from fireteam.game.sides import SIDES
from fireteam.physics.state import NOTHING

MAX_ITEM_TYPES = 63  # so that a set of them is one number

FLAG_STATES: tuple[FlagState, ...] = typing.get_args(FlagState)
FLAG_CHANGES: tuple[FlagChange, ...] = typing.get_args(FlagChange)


class Words(list[str]):
    """It only grows, so a number keeps its meaning."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        super().__init__(dict.fromkeys(words))
        self.numbers = {word: number for number, word in enumerate(self)}

    def number(self, word: str | None) -> int:
        """A word that a real game springs on us is added."""
        if word is None:
            return NOTHING
        if word not in self.numbers:
            self.numbers[word] = len(self)
            self.append(word)
        return self.numbers[word]

    def word(self, number: int) -> str | None:
        return None if number == NOTHING else self[number]


class Names:
    """What the rules name comes first, in their order."""

    def __init__(self, rules: Rules, sides: Sequence[str], spot_count: int) -> None:
        """`sides` has that of each player."""
        sizes = {
            "players": (len(sides), MAX_PLAYERS),
            "items": (spot_count, MAX_SPOTS),
            "weapons": (len(rules.weapons), MAX_WEAPONS),
            "kinds of ammunition": (len(rules.max_ammo), MAX_AMMO_KINDS),
            "types of item": (len(rules.items), MAX_ITEM_TYPES),
        }
        for what, (count, most) in sizes.items():
            if count > most:
                raise InputError(f"the game has {count:,} {what}, and the limit is {most:,}")
        self.player_count, self.spot_count = len(sides), spot_count
        self.weapon_count, self.type_count = len(rules.weapons), len(rules.items)
        self.sides = Words((*SIDES, *sides))
        self.weapons, self.ammo, self.items = Words(rules.weapons), Words(rules.max_ammo), Words(rules.items)
        self.combos, self.causes, self.points = Words(rules.combos), Words(), Words()
        self._all = self.sides, self.weapons, self.ammo, self.items, self.combos, self.causes, self.points

    def count(self) -> int:
        """Of all the words, so it changes when one is added."""
        return sum(map(len, self._all))

    def take_up(self, original: "Names") -> None:
        """In a copy: add the words that the original has gained."""
        for own, theirs in zip(self._all, original._all, strict=True):
            for word in theirs[len(own) :]:
                own.number(word)
