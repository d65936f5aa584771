"""What the arena does with the rules that it has read."""

from support.random_rules import brawl


def use_rules(path):
    brawl(path, seconds=2)
