"""A bot that is run by POSH plans."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from fireteam.bots.bot import Bot
from fireteam.bots.memory.contacts import Contact
from fireteam.bots.skills.cover import Pathfinder
from fireteam.bots.skills.item_finder import ItemFinder
from fireteam.bots.skills.item_value import ItemValues
from fireteam.bots.team import Team
from fireteam.geometry.vec import Vec
from fireteam.posh.compile.program import Program
from fireteam.posh.run.engine import Engine


class PlanBot(Bot):
    """The context of every sense and action."""

    _reserved = Bot._reserved | {"target", "destination", "engine", "shopper"}  # the library needs them
    reports = False  # that is the radio plan's job
    engine: Engine
    shopper: ItemFinder

    def __init__(self, programs: Sequence[Program]) -> None:
        self._set(engine=Engine(programs, self, clock=lambda: self.time), shopper=ItemFinder(self))
        self.dealt_role = ""  # the one that it began with
        self.own_role = ""  # the one to go back to after standing in for a teammate
        self.subject: Contact | None = None  # whom the last sense about a player found
        self.objective: Vec | None = None  # where its commander wants it

    @cached_property
    def _item_values(self) -> ItemValues:
        return ItemValues(self)

    @cached_property
    def _pathfinder(self) -> Pathfinder:
        return Pathfinder(self)

    def on_start(self) -> None:
        self.dealt_role = self.own_role = self.role

    def on_spawn(self) -> None:
        self.subject = None
        self.engine.reset()

    def think(self) -> None:
        self.engine.tick()

    def take_up(self, programs: Sequence[Program]) -> None:
        """Between ticks, run these plans in place of the present ones. A recording notes the change."""
        self.engine._take_up(programs)

    def running(self, seconds: float) -> float:
        """Plans measure distance in seconds of running, which mean the same in every world."""
        return seconds * self.rules.movement.run_speed


class PlanTeam(Team):
    def __init__(self, programs: Sequence[Program], roles: Mapping[str, float]) -> None:
        self.programs, self.roles = programs, roles

    def create_bot(self, number: int, role: str) -> Bot:
        return PlanBot(self.programs)
