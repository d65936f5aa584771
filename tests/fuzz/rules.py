"""What the arena does with the rules that it has read."""

from fuzz import mutations
from support.random_rules import brawl, random_lines


def use_rules(path):
    brawl(path, seconds=2)


def mutate_rules(data, dice):
    """Often with one more key, at an end of its range."""
    if dice.random() < 0.6:
        return mutations.text(data, dice)
    return f"{dice.choice(random_lines(dice, movement=True))}\n".encode() + data
