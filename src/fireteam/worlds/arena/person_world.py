"""The arena with a person in one seat. Bots keep their ticks, and the person acts in every step."""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from fireteam.common.errors import InputError
from fireteam.game.flat.reading import PerceptReader
from fireteam.game.flat.records import TeamRecords
from fireteam.game.overview import Happening
from fireteam.game.settings import Settings
from fireteam.game.world import PERSON, Seat
from fireteam.worlds.arena.overview import build_overview
from fireteam.worlds.arena.person_body import PersonBody
from fireteam.worlds.arena.person_senses import PersonSenses, PersonView
from fireteam.worlds.arena.world import ArenaWorld
from fireteam.worlds.catalogue import world_name

_FULL_SPEED = 7  # a skill, which gives a person nothing but its speed


class PersonArena(ArenaWorld):
    capabilities = ArenaWorld.capabilities._replace(repeatable=False)

    def __init__(self, settings: Settings, native_sides: Collection[str], side: str) -> None:
        """The person takes the side's last seat."""
        self._side = side
        if world_name(settings.world) != "arena" or settings.log_wire:
            cure = "To join OpenArena, use `fireteam match --world openarena --realtime`"
            raise InputError("a person can play in the browser only in the arena", cure=cure)
        if not settings.size(side):
            raise InputError(f"{side} has no seat for a person", cure="Raise its size, which counts you")
        super().__init__(settings, native_sides)
        state = self._state
        state.arena.watched = True
        self.seat = next(each for each in self.briefing.roster if each.driver == "person")
        self._person = person = state.actors[self.seat.id]
        self.body = PersonBody(state, person, lambda orders: self._obey({person.id: orders}))
        self.on_step: Callable[[], None] = lambda: None  # before each, and it may wait
        self._senses, self._records = PersonSenses(state, person), TeamRecords([person.id])
        self._reader = PerceptReader(self._records.percepts[0], self.names)
        self._begun = -1  # step
        self._told: tuple[Sequence[Happening], int] = (), 0  # a tick's happenings, and how many of them

    @property
    def now(self) -> float:
        """As `time`, but between ticks too."""
        return self._state.now

    def view(self) -> PersonView:
        """Its events and happenings are those since the last call, if that was in this tick."""
        state, person, senses = self._state, self._person, self._senses
        self.body.notice_turn()
        senses.aim_view()
        self._sense(person.id)
        self._write_percepts(self._records.shared_percepts, state.now)
        percept = self._reader.read() if person.alive else None
        truth = build_overview(state, self._selves(), self._pickups, self._host)
        (told, count), self._told = self._told, (truth.happenings, len(truth.happenings))
        truth = replace(truth, happenings=truth.happenings[count if told is truth.happenings else 0 :])
        events, person.events, burst = person.events, [], senses.burst(truth)
        known = replace(senses.known(truth, percept), published=[truth.published[person.id]])
        weapon = state.weapon_names[person.life.next_weapon]
        return PersonView(known, percept, events, burst, self.body.turned, weapon, self.body.charge)

    def _seats(self, settings: Settings) -> Sequence[Seat]:
        seats = list(super()._seats(settings))
        last = max(each.id for each in seats if each.side == self._side)
        seats[last] = Seat(last, PERSON, self._side, _FULL_SPEED, "person")
        return seats

    def _advance(self, until_step: int) -> None:
        step = self._state.arena.step
        if step != self._begun:  # a suicide holds a step up
            self._begun = step
            self.on_step()
            self.body.before_step()
        super()._advance(step + 1)
        self.body.after_step()
