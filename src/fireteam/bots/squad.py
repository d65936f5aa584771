"""One team in one match: it runs the bots on their percepts, and carries the radio."""

import functools
import inspect
import random
from collections.abc import Container
from typing import TYPE_CHECKING, NamedTuple

from fireteam.bots.bot import Bot
from fireteam.bots.combat.gunner import PickerMaker
from fireteam.bots.combat.weapons import Chooser
from fireteam.bots.driver import Driver
from fireteam.bots.kernels import tick
from fireteam.bots.kernels.state import MindRecord
from fireteam.bots.knowledge import Knowledge
from fireteam.bots.memory.radio import Radio
from fireteam.bots.mind import Mind
from fireteam.bots.team import Team, deal_roles
from fireteam.common.blame import blame
from fireteam.common.errors import InputError, UserCodeError, nearest
from fireteam.common.hooks import misspelt_hooks
from fireteam.common.kernel import bind
from fireteam.common.records import allocate, share
from fireteam.game.flat.names import Names
from fireteam.game.flat.records import TeamRecords
from fireteam.game.orders import Say
from fireteam.game.world import Briefing
from fireteam.physics.state import NOTHING

if TYPE_CHECKING:
    from fireteam.bots.commander.commander import Commander, Strategy


EVERYBODY = -1  # as a set of a squad's bots, which has a bit for the number of each
_HOOKS = ["think", "react", "choose_weapon", *(name for name in vars(Bot) if name.startswith("on_"))]


class Lineup(NamedTuple):
    """All that a side fields."""

    team: Team
    strategy: "Strategy | None" = None  # of its commander
    chooser: Chooser | PickerMaker | None = None  # in place of however its bots choose weapons


class Squad:
    def __init__(
        self,
        lineup: Lineup,
        side: str,
        briefing: Briefing,
        names: Names,
        guests: Container[str] = (),
        radio: Radio | None = None,
    ) -> None:
        """The seats named in `guests` are driven from outside. They share the radio, but not the lineup."""
        team, self.radio = lineup.team, radio or Radio()
        seats = [seat for seat in briefing.roster if seat.side == side and seat.driver == "team"]
        self.records, minds = TeamRecords([seat.id for seat in seats]), allocate(MindRecord, len(seats))
        self.shared_minds = share(minds)  # for kernels
        self._take_in = bind(tick.take_in, self.shared_minds)
        self._give_orders = bind(tick.give_orders, self.shared_minds)
        self.bots: list[Bot] = []
        roles = _roles_of(team, len(seats))
        for number, (seat, role) in enumerate(zip(seats, roles, strict=True)):
            records = minds[number], self.records.percepts[number], self.records.orders[number]
            mind = Mind(records, seat, briefing, names, self.radio)
            mind.team_records, mind.number = self.records, number
            try:
                bot = Bot() if seat.name in guests else _checked(team.create_bot(number, role), type(team))
                _attach(bot, number, role, mind)
            except (Exception, SystemExit) as error:
                raise blame(f"{seat.name} could not be created", error, _too_early(error)) from error
            self.bots.append(bot)
        own = [bot for bot in self.bots if bot.name not in guests]
        kinds = dict.fromkeys(map(type, own))
        self.warnings = list(dict.fromkeys(text for kind in kinds for text in misspelt_hooks(kind, _HOOKS)))
        for bot in own:
            if lineup.chooser:
                usual = functools.partial(Bot.choose_weapon, bot)  # whatever its class makes of it
                bot._set(weapon_preferences=lineup.chooser, choose_weapon=usual)
            # A model for another game is refused now. A property may need the match begun, so none is run.
            bot._mind.gunner.picker_for(inspect.getattr_static(bot, "weapon_preferences"))
        self.commander: Commander | None = None
        if lineup.strategy and own:
            from fireteam.bots.commander import commander  # only now, since it loads the planner

            self.commander = commander.Commander(lineup.strategy, own)
        duties = self.commander.duties if self.commander else {}
        self._drivers = [
            Driver(bot, duties[bot.name].act if bot.name in duties else None) for bot in self.bots
        ]
        # Bots take their turn together. A commander's go one by one, since its orders look at teammates.
        self.runs_bots = bool(own)
        for record in minds:
            record.always_reports = not own
        runs = list(zip(self._drivers, self.records.percepts, strict=True)) if own else []
        self._turns = [(1 << at, [run]) for at, run in enumerate(runs)] if duties else [(EVERYBODY, runs)]
        self.deciding: int | None = None  # the player whose code is running, for observers

    def take_in(self, chosen: int = EVERYBODY) -> None:
        """Bring these bots' beliefs up to date with their percepts. `decide` does so for the rest."""
        if missed := self._take_in(chosen):
            for number, driver in enumerate(self._drivers):
                if missed >> number & 1:
                    driver.mind.look_for_flags()

    def refresh(self, chosen: int) -> None:
        """For Python code that reads bots which run none of their own."""
        for number, driver in enumerate(self._drivers):
            if chosen >> number & 1 and driver.mind.now.record.alive:
                driver.refresh()

    def dismiss(self, player: int) -> None:
        """Its bot gets no percept from now on, whoever takes its seat."""
        for percept in self.records.percepts:
            if percept.player == player:
                percept.player = NOTHING
                self.radio.inboxes.pop(player)

    def decide(self) -> None:
        """Turn the percepts in `records` into the orders there."""
        self.think()
        self.radio.carry()
        if self.commander:
            self.commander.command({each.player for each in self.records.percepts if each.alive})

    def think(self) -> None:
        """`decide` without ending the tick, for squads that share a radio."""
        try:
            for chosen, runs in self._turns:
                self.take_in(chosen)
                for driver, percept in runs:
                    if percept.alive:
                        self.deciding = driver.mind.id
                        driver.run()
                while (number := self._give_orders(chosen)) >= 0:
                    driver = self._drivers[number]
                    self.deciding = driver.mind.id
                    if not runs:
                        driver.mind.now.refresh()
                    driver.mind.answer(driver.bot.choose_weapon)
        except (Exception, SystemExit) as error:
            mind = driver.mind
            raise blame(f"{mind.seat.name} failed at {mind.now.time:.2f} s of game time", error) from error
        finally:
            self.deciding = None
        if self.radio.has_listeners:
            for mind in (driver.mind for driver in self._drivers if driver.mind.now.record.alive):
                self.radio.sent += [(mind.id, Say(message)) for message in (*mind.sightings(), *mind.news())]


def _roles_of(team: Team, size: int) -> list[str]:
    try:
        return deal_roles(team.roles, size)
    except InputError as error:
        raise InputError(f"in the team {type(team).__name__}, {error.cause}", cure=error.cure) from None
    except (Exception, SystemExit) as error:  # `roles` may be a property
        raise blame(f"the roles of {type(team).__name__} could not be read", error) from error


def _checked(bot: object, team: type[Team]) -> Bot:
    """Catch the slips that would leave a bot standing still for a whole match."""
    if not isinstance(bot, Bot):
        raise UserCodeError(f"create_bot must return a Bot, not {bot!r}")
    kind = type(bot)
    if hasattr(bot, "_mind"):
        raise UserCodeError("create_bot must make a new bot each time")
    if inspect.isgeneratorfunction(kind.think) or inspect.iscoroutinefunction(kind.think):
        raise UserCodeError(f"{kind.__name__}.think must be a plain method: it is called anew on each tick")
    if kind is Bot and team is not Team and team.create_bot is Team.create_bot:
        raise UserCodeError("the team names no bot. Set its `bot`, or define create_bot")
    if kind.think is Bot.think and (slip := nearest("think", vars(kind).keys() - dir(Bot))):
        raise UserCodeError(f"{kind.__name__} has no think method. Is {slip!r} meant to be it?")
    return bot


def _too_early(error: BaseException) -> str:
    """The cure for an `__init__` that reads what only `_attach` or the first tick sets."""
    name = error.name if isinstance(error, AttributeError) and isinstance(error.obj, Bot) else None
    cure = "A bot knows nothing until the match begins, so set up in on_start"
    return cure if name in Knowledge.__annotations__ else ""


def _attach(bot: Bot, number: int, role: str, mind: Mind) -> None:
    seat = mind.seat
    bot._set(
        id=seat.id, number=number, name=seat.name, side=seat.side, skill=seat.skill, role=role or bot.role
    )
    bot._set(settings=mind.settings, rules=mind.rules, level=mind.level, _mind=mind)
    bot._set(random=random.Random(f"bot {mind.settings.seed} {seat.name}"))
