"""A person's place on a team's radio."""

from typing import Annotated

from msgspec import Meta, Struct

from fireteam.bots.bot import mind_of
from fireteam.bots.memory.radio import EnemiesSeen, FlagSeen, Whereabouts
from fireteam.bots.mind import Mind
from fireteam.game.flat.records import MAX_PLAYERS
from fireteam.game.orders import Say
from fireteam.game.percept import Player
from fireteam.game.sides import other_side
from fireteam.match.sides.local import LocalSide
from fireteam.recording.capture.plain import xyz
from fireteam.recording.head import Xyz

Word = Annotated[str, Meta(max_length=20)]


class Reports(Struct):
    """What the teammates told on one tick."""

    players: Annotated[dict[int, Xyz], Meta(max_length=MAX_PLAYERS)] = {}  # themselves, and enemies
    flags: Annotated[dict[Word, Xyz], Meta(max_length=2)] = {}  # by side
    orders: Annotated[dict[int, Word], Meta(max_length=MAX_PLAYERS)] = {}  # that they are under


class PersonRadio:
    """It is in the team's process."""

    def __init__(self, team: LocalSide, person: int) -> None:
        self._bots, self._radio, self._person = team.squad.bots, team.squad.radio, person
        self._inbox = self._radio.inboxes[person] = []
        self._radio.has_listeners = True

    def exchange(self, time: float, me: Player | None, said: list[Say]) -> Reports:
        """Between ticks. A living person reports its own position, and nothing that it sees."""
        for bot in self._bots:
            if me:
                self._report(time, me, mind_of(bot))
            self._radio.inboxes[bot.id] += [
                (self._person, say.message) for say in said if say.to in (None, bot.id)
            ]
        reports = Reports()
        for sender, message in self._inbox:
            if type(message) is Whereabouts:
                reports.players[sender] = xyz(message.player.position)
            elif type(message) is EnemiesSeen:
                reports.players |= {each.id: xyz(each.position) for each in message.enemies}
            elif type(message) is FlagSeen and message.flag.position:
                reports.flags[message.flag.side] = xyz(message.flag.position)
        self._inbox.clear()
        for bot in self._bots:
            if (order := mind_of(bot).radio_order) and bot.obeys_radio:
                reports.orders[bot.id] = order.kind
        return reports

    def _report(self, time: float, me: Player, mind: Mind) -> None:
        contact = mind.players.all[me.id]
        contact.position, contact.known_at = me.position, time
        if me.has_flag and (flag := mind.flags[other_side(me.side)]).state == "taken":
            flag.position, flag.known_at, flag.holder = me.position, time, me.id
        self._radio.inboxes[mind.id].append((me.id, Whereabouts(time, me, "")))
