"""Who sits in which of the server's slots. Bots keep theirs; people come, go and change sides."""

from collections.abc import Callable, Sequence

from fireteam.game.world import Seat
from fireteam.worlds.openarena.protocol.client import Client, parse_info
from fireteam.worlds.openarena.protocol.codes import FREE, PLAYER_INFO, SLOTS, SPECTATOR, TEAMS


class Seating:
    def __init__(
        self, roster: Sequence[Seat], clients: Sequence[Client], tell_server: Callable[[str], object]
    ) -> None:
        """`clients` are by id. That of a person's seat is a spectator, who follows whoever sits there."""
        self._roster, self._clients, self._tell_server = roster, clients, tell_server
        self.slots = [None if seat.driver == "person" else seat.id for seat in roster]  # by id
        self.ids = {slot: slot for slot in self.slots if slot is not None}  # by slot
        self._bots = len(self.ids)

    def notice(self, index: int, text: str) -> None:
        """Take in a configstring. A person for whom no seat is left is made to watch."""
        slot = index - PLAYER_INFO
        if not self._bots <= slot < SLOTS:
            return
        team = int(parse_info(text).get("t", SPECTATOR))
        seats = [seat.id for seat in self._roster[self._bots :] if team in (FREE, TEAMS[seat.side])]
        if self.ids.get(slot) in seats:
            return
        if slot in self.ids:
            self._clients[self.ids[slot]].command("follow")  # nobody
            self.slots[self.ids.pop(slot)] = None
        if free := [id for id in seats if self.slots[id] is None]:
            self.slots[free[0]], self.ids[slot] = slot, free[0]
            self._clients[free[0]].command("follow", str(slot))
        elif team != SPECTATOR:
            self._tell_server(f"forceteam {slot} spectator")
