"""Which seat each of the server's players has.

A team is told the roster once, so it holds spare seats for players who are yet to come.
"""

from collections.abc import Collection, Iterable

from fireteam.game.settings import SIDES, Settings
from fireteam.game.sides import FURTHER_SIDES
from fireteam.game.world import Seat, make_roster
from fireteam.worlds.gamebots.protocol.messages import JOIN, PLR
from fireteam.worlds.gamebots.protocol.units import NO_TEAM, SIDE_OF_TEAM, TEAMS
from fireteam.worlds.gamebots.protocol.values import clean_text

_LONGEST_NAME = 40
_MOST_KNOWN = 4096  # players, in one match


class Seating:
    def __init__(
        self, settings: Settings, natives: Collection[str], present: Iterable[PLR], spare: int
    ) -> None:
        self._settings = settings
        self.roster = list(make_roster(settings, natives))
        self.expected: dict[str, int] = {}  # by name, the seats of our players who are joining
        self._seats: dict[str, int] = {}  # by the server's id, also of those who have left
        self._ids: dict[int, str] = {}  # by seat, while it is taken
        self._names: dict[str, str] = {}
        self._had: set[int] = set()  # the spare seats that have been taken
        present = list(present)
        if settings.traits.free_for_all:
            free = [side for side in SIDES + FURTHER_SIDES if all(s.side != side for s in self.roster)]
            sides = free[: len(present) + spare]
        else:
            sides = [SIDE_OF_TEAM[each.team] for each in present if each.team in SIDE_OF_TEAM]
            sides += SIDES * spare
        for side in sides:
            number = sum(seat.side == side and seat.driver == "person" for seat in self.roster) + 1
            self.roster.append(Seat(len(self.roster), f"{side}-guest-{number}", side, 0, "person"))
        for player in present:
            self.notice(player)

    def seat_of(self, id: str | None) -> int | None:
        return self._seats.get(id) if id else None

    def id_of(self, seat: int) -> str | None:
        return self._ids.get(seat)

    def is_here(self, id: str | None) -> bool:
        return (seat := self.seat_of(id)) is not None and self._ids.get(seat) == id

    def are_foes(self, one: int, other: int) -> bool:
        return self.roster[one].side != self.roster[other].side

    def claim(self, id: str, seat: int) -> None:
        if (other := self._seats.get(id)) not in (None, seat):
            self.leave(id)
            self._had.discard(other)  # it was taken for a stranger
        self._seats[id], self._ids[seat] = seat, id
        self.expected.pop(self.roster[seat].name, None)

    def notice(self, player: PLR | JOIN) -> None:
        """Seat a stranger as soon as its side is known, and again if that changes."""
        if not player.id or (isinstance(player, PLR) and player.spectator):
            return
        seat, no_teams = self._seats.get(player.id), self._settings.traits.free_for_all
        side = SIDE_OF_TEAM.get(player.team) if isinstance(player, PLR) and player.team is not None else None
        if seat is not None:
            ours = self.roster[seat].driver != "person"
            if ours or no_teams or side in (None, self.roster[seat].side):
                return
            self.leave(player.id)
        elif len(self._names) > _MOST_KNOWN:
            return
        name = self._names[player.id] = player.name or self._names.get(player.id, "")
        if (awaited := self.expected.get(name)) is not None:
            if self.roster[awaited].driver == "native":  # one of our own bots is told its id
                self.claim(player.id, awaited)
        elif side or no_teams:
            self._seat_guest(player.id, clean_text(name)[:_LONGEST_NAME], None if no_teams else side)

    def team_of(self, seat: Seat) -> int:
        """The one to ask the server for."""
        return NO_TEAM if self._settings.traits.free_for_all else TEAMS[seat.side]

    def leave(self, id: str | None) -> None:
        if self.is_here(id):
            del self._ids[self._seats[id or ""]]

    def played(self) -> tuple[Seat, ...]:
        """The roster without the unused seats at its end, or sides that are not the match's."""
        last = max((seat.id for seat in self.roster if seat.driver != "person"), default=-1)
        seats = self.roster[: max([last, *self._had]) + 1]
        return tuple(seat for seat in seats if seat.side in self._settings.sides)

    def unused(self) -> set[int]:
        """The spare seats that no stranger has had."""
        return {seat.id for seat in self.roster if seat.driver == "person"} - self._had

    def _seat_guest(self, id: str, name: str, side: str | None) -> None:
        vacant = (seat for seat in self.roster if seat.driver == "person" and seat.id not in self._ids)
        free = [seat for seat in vacant if side in (None, seat.side)]
        taken_before = set(self._seats.values())
        if seat := min(free, key=lambda s: (s.name != name, s.id in taken_before), default=None):
            if name and all(each.name != name for each in self.roster):
                self.roster[seat.id] = seat._replace(name=name)
            self._seats[id], self._ids[seat.id] = seat.id, id
            self._had.add(seat.id)
